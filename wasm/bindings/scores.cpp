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
EMSCRIPTEN_DECLARE_VAL_TYPE(ModesObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(JoinsObject)

template <Score (*score)(const Points&, std::span<const Label>, Run&)>
ScoreObject scored(Run& run, const Dataset& dataset, const Result& result) {
  const auto [value, sampled] = score(dataset.points(), result.labels, run);
  return ScoreObject(
      object({{"value", value ? val(*value) : val::null()}, {"sampled", val(sampled)}}));
}

double agreement(const Result& result, const Int32Array& groups) {
  return adjusted_rand(result.labels, from_js<Label>(groups));
}

double agreement_between(const Int32Array& a, const Int32Array& b) {
  return adjusted_rand(from_js<Label>(a), from_js<Label>(b));
}

MomentsObject moments_of(const Result& result, const Float64Array& values, bool are_longitudes) {
  Matrix column{from_js<double>(values), 1};
  if (are_longitudes) {
    unwrap_longitudes(column.values, result.labels);
  }
  const Moments moments = cluster_moments(column, result.labels);
  return MomentsObject(object({{"centres", to_js(moments.centres.values)},
                               {"deviations", to_js(moments.deviations.values)}}));
}

ModesObject modes_of(const Result& result, const Int32Array& codes) {
  const Modes modes = cluster_modes(from_js<std::int32_t>(codes), result.labels);
  return ModesObject(object({{"codes", to_js(modes.codes)}, {"shares", to_js(modes.shares)}}));
}

/// The children of each join, in pairs, with the rows for leaves.
JoinsObject joins_of(const Dataset& dataset, const Result& result) {
  const RowTree& tree = *result.edges;
  std::vector<Edge> edges(tree.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    edges[i] = Edge::between(tree.source[i], tree.target[i], tree.weight[i]);
  }
  const Dendrogram dendrogram = make_dendrogram(edges, std::vector<Index>(result.labels.size(), 1));
  std::vector<Index> children;
  for (const auto [left, right] : dendrogram.merges) {
    children.insert(children.end(), {left, right});
  }
  const Index root = edges.empty() ? dataset.points().first_row[0] : dendrogram.root();
  return JoinsObject(object({{"children", to_js(children)}, {"root", val(root)}}));
}

} // namespace

EMSCRIPTEN_BINDINGS(scores) {
  using namespace emscripten;
  register_type<ScoreObject>("{ value: number | null, sampled: number }");
  register_type<MomentsObject>("{ centres: Float64Array, deviations: Float64Array }");
  register_type<ModesObject>("{ codes: Int32Array, shares: Float64Array }");
  register_type<JoinsObject>("{ children: Int32Array, root: number }");

  function("silhouette(run, dataset, result)", &scored<silhouette>);
  function("dbcv(run, dataset, result)", &scored<dbcv>);
  function("agreement(result, groups)", &agreement);
  function("adjustedRand(a, b)", &agreement_between);
  function("columnMoments(result, values, areLongitudes)", &moments_of);
  function("columnModes(result, codes)", &modes_of);
  function("rowDendrogram(dataset, result)", &joins_of);
}

} // namespace coppice::bindings
