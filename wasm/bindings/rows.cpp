#include "analysis/row_order.hpp"
#include "bindings/convert.hpp"
#include "cluster/algorithm.hpp"

namespace coppice::bindings {
namespace {

Int32Array labels_of(const Result& result) { return to_js(result.labels); }

Int32Array ordered(Run& run, const Float64Array& keys, const Int32Array& rows, bool descending) {
  return to_js(order_rows(from_js<double>(keys), from_js<Index>(rows), descending, run));
}

} // namespace

EMSCRIPTEN_BINDINGS(rows) {
  emscripten::function("clusterLabels(result)", &labels_of);
  emscripten::function("orderRows(run, keys, rows, descending)", &ordered);
}

} // namespace coppice::bindings
