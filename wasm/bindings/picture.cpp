#include "analysis/column_plane.hpp"
#include "analysis/projection.hpp"
#include "analysis/tree_layout.hpp"
#include "bindings/convert.hpp"
#include "cluster/algorithm.hpp"

namespace coppice::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(PlacementObject)

val axis_object(const PlacedAxis& axis) {
  return object({{"origin", val(axis.origin)},
                 {"unit", val(axis.unit)},
                 {"low", val(axis.low)},
                 {"high", val(axis.high)}});
}

PlacementObject placement_object(Run& run, const Plane& rows, const Projection& projection = {}) {
  const Placement placement = place_rows(rows, run);
  return PlacementObject(
      object({{"positions", to_js(placement.positions)},
              {"copies", to_js(placement.copies)},
              {"x", axis_object(placement.axes[0])},
              {"y", axis_object(placement.axes[1])},
              {"shares", list_of(projection.shares, [](double share) { return share; })},
              {"landmarks", val(projection.landmarks)}}));
}

PlacementObject place_columns(Run& run, const Dataset& dataset, const Float64Array& x,
                              unsigned x_reading, const Float64Array& y, unsigned y_reading) {
  return placement_object(
      run, column_plane(dataset.points(), {from_js<double>(x), from_js<double>(y)},
                        {static_cast<Reading>(x_reading), static_cast<Reading>(y_reading)}, run));
}

PlacementObject place_projection(Run& run, const Dataset& dataset) {
  const Points& points = dataset.points();
  const Projection projection =
      points.has_positions() ? principal_components(points, run) : classical_scaling(points, run);
  return placement_object(run, by_row(points, projection.plane, run), projection);
}

PlacementObject place_tree(Run& run, const Dataset& dataset, const Result& result) {
  const Points& points = dataset.points();
  return placement_object(
      run, by_row(points, lay_out_tree(result.tree->edges, points.multiplicity, run), run));
}

double span_of(const Dataset& dataset, std::size_t column) {
  return column_span(dataset.points(), column);
}

} // namespace

EMSCRIPTEN_BINDINGS(picture) {
  using namespace emscripten;
  register_type<PlacementObject>("import('../../model/picture.js').Placement");
  function("placeColumns(run, dataset, x, xReading, y, yReading)", &place_columns);
  function("placeProjection(run, dataset)", &place_projection);
  function("placeTree(run, dataset, result)", &place_tree);
  function("columnSpan(dataset, column)", &span_of);
}

} // namespace coppice::bindings
