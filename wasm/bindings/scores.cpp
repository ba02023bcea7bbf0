#include "analysis/adjusted_rand.hpp"
#include "analysis/dbcv.hpp"
#include "analysis/moments.hpp"
#include "analysis/silhouette.hpp"
#include "bindings/convert.hpp"
#include "cluster/algorithm.hpp"
#include "hierarchy/dendrogram.hpp"

namespace coppice::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(ScoreObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(MomentsObject)

template <Score (*score)(const Points&, std::span<const Label>, Run&)>
ScoreObject scored(Run& run, const Dataset& dataset, const Int32Array& labels) {
  const auto [value, sampled] = score(dataset.points(), from_js<Label>(labels), run);
  return ScoreObject(
      object({{"value", value ? val(*value) : val::null()}, {"sampled", val(sampled)}}));
}

double agreement(const Int32Array& a, const Int32Array& b) {
  return adjusted_rand(from_js<Label>(a), from_js<Label>(b));
}

MomentsObject moments_of(const Float64Array& values, const Int32Array& row_labels,
                         bool are_longitudes) {
  Matrix column{from_js<double>(values), 1};
  const std::vector<Label> labels = from_js<Label>(row_labels);
  if (are_longitudes) {
    unwrap_longitudes(column.values, labels);
  }
  const Moments moments = cluster_moments(column, labels);
  return MomentsObject(object({{"centres", to_js(moments.centres.values)},
                               {"deviations", to_js(moments.deviations.values)}}));
}

/// The children of each merge, in pairs, with the rows for leaves.
Int32Array merges_of(const Result& result) {
  const RowTree& tree = *result.edges;
  std::vector<Edge> edges(tree.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i] = {tree.weight[i], tree.source[i], tree.target[i]};
  }
  std::vector<Index> children;
  for (const auto [left, right] :
       make_dendrogram(edges, std::vector<Index>(result.labels.size(), 1)).merges) {
    children.insert(children.end(), {left, right});
  }
  return to_js(children);
}

} // namespace

EMSCRIPTEN_BINDINGS(scores) {
  using namespace emscripten;
  register_type<ScoreObject>("{ value: number | null, sampled: number }");
  register_type<MomentsObject>("{ centres: Float64Array, deviations: Float64Array }");

  function("silhouette(run, dataset, labels)", &scored<silhouette>);
  function("dbcv(run, dataset, labels)", &scored<dbcv>);
  function("adjustedRand(a, b)", &agreement);
  function("columnMoments(values, labels, areLongitudes)", &moments_of);
  function("dendrogramMerges(result)", &merges_of);
}

} // namespace coppice::bindings
