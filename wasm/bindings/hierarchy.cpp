#include "analysis/main_branches.hpp"
#include "analysis/silhouette.hpp"
#include "bindings/convert.hpp"
#include "cluster/edits.hpp"

namespace coppice::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(EditList)
EMSCRIPTEN_DECLARE_VAL_TYPE(BranchList)

Result edited(Run& run, const Dataset& dataset, const Result& result, const EditList& list) {
  std::vector<EdgeEdit> edits;
  for (const val& edit : list) {
    const auto row = [&](const char* end) {
      const auto value = edit[end].as<double>();
      return value >= 0 && value < no_index ? static_cast<Index>(value) : no_index;
    };
    edits.push_back({row("source"), row("target"), edit["cut"].isTrue()});
  }
  return apply_edits(dataset.points(), result, edits, run);
}

BranchList branches_of(Run& run, const Dataset& dataset, const Result& result, Index most_tips) {
  const auto branches =
      main_branches(dataset.points(), *result.tree, *result.edges, most_tips, run);
  return BranchList(list_of(branches, [](const Branch& branch) {
    return object({{"size", val(branch.size)},
                   {"height", val(branch.height)},
                   {"larger", val(static_cast<int>(branch.larger))},
                   {"smaller", val(static_cast<int>(branch.smaller))},
                   {"edge", val(static_cast<int>(branch.edge))},
                   {"row", val(static_cast<int>(branch.row))}});
  }));
}

std::unique_ptr<SilhouetteSample> make_sample(Run& run, const Dataset& dataset, Index most) {
  run.stage("Scoring the clusters");
  return std::make_unique<SilhouetteSample>(dataset.points(), most, run);
}

double score_of(const SilhouetteSample& sample, const Dataset& dataset, const Result& result) {
  std::vector<Label> labels;
  for (const Index point : sample.points()) {
    labels.push_back(result.labels[dataset.points().first_row[point]]);
  }
  return sample.score(labels).value_or(std::numeric_limits<double>::quiet_NaN());
}

} // namespace

EMSCRIPTEN_BINDINGS(hierarchy) {
  using namespace emscripten;
  register_type<EditList>("readonly import('../../model/job.js').EdgeEdit[]");
  register_type<BranchList>("import('../../model/hierarchy.js').Branch[]");

  function("edited(run, dataset, result, edits)", &edited, return_value_policy::take_ownership());
  function("mainBranches(run, dataset, result, mostTips)", &branches_of);
  class_<SilhouetteSample>("SilhouetteSample")
      .constructor(&make_sample)
      .function("score(dataset, result)", &score_of);
}

} // namespace coppice::bindings
