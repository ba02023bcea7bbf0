#include "base/thread_pool.hpp"
#include "bindings/convert.hpp"
#include "cluster/fit.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

namespace coppice::bindings {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Listener)
EMSCRIPTEN_DECLARE_VAL_TYPE(TreeObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(CutObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(TraceObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(DetailsObject)
EMSCRIPTEN_DECLARE_VAL_TYPE(CurveList)

val messages(const std::vector<Message>& list) {
  return list_of(list, [](const Message& item) { return to_js(item); });
}

std::unique_ptr<Run> make_run(unsigned threads, const Listener& listener) {
  return std::make_unique<Run>(threads, [listener](const char* stage, double fraction) {
    return listener(val(stage), fraction).isTrue();
  });
}

std::unique_ptr<Dataset> make_dataset(Run& run, const Float64Array& values, std::size_t columns,
                                      const Uint32Array& offsets, const Uint8Array& categorical,
                                      unsigned metric, unsigned scale, double min_coverage) {
  const PointOptions options{static_cast<Metric>(metric), static_cast<Scale>(scale),
                             from_js<std::uint8_t>(categorical), min_coverage};
  return std::make_unique<Dataset>(
      make_points({from_js<double>(values), columns, from_js<Index>(offsets)}, options, run));
}

void start_threads(unsigned threads) {
  share_work(threads, [](unsigned) {});
}

std::size_t used_bytes() { return mallinfo().uordblks; }

Index distinct_rows(const Dataset& dataset) { return dataset.points().size(); }
Index placed_rows(const Dataset& dataset) { return dataset.points().placed_row_count(); }

Result cluster(Fit& fit, Run& run, const Numbers& parameters) {
  return fit.cluster(numbers_from_js(parameters), run);
}

bool same_tree(const Result& a, const Result& b) { return a.edges == b.edges; }

TreeObject tree_of(const Result& result) {
  const RowTree& edges = *result.edges;
  return TreeObject(object({{"source", to_js(edges.source)},
                            {"target", to_js(edges.target)},
                            {"weight", to_js(edges.weight)}}));
}

CutObject cut_of(const Result& result) {
  const val alternatives = list_of(result.alternatives, [](const Alternative& other) {
    return object(
        {{"description", to_js(other.description)}, {"parameters", to_js(other.parameters)}});
  });
  return CutObject(object({{"labels", to_js(result.labels)},
                           {"sizes", to_js(result.sizes)},
                           {"cut", to_js(result.cut)},
                           {"resolved", to_js(result.resolved)},
                           {"notices", messages(result.notices)},
                           {"facts", to_js(result.facts)},
                           {"alternatives", alternatives}}));
}

TraceObject trace_of(Fit& fit, Run& run, const Result& result) {
  const Trace trace = fit.trace(result, run);
  return TraceObject(object({{"captions", messages(trace.captions)},
                             {"edgeShown", to_js(trace.edge_shown)},
                             {"edgeCut", to_js(trace.edge_cut)},
                             {"rowColoured", to_js(trace.row_coloured)},
                             {"links", object({{"source", to_js(trace.links.source)},
                                               {"target", to_js(trace.links.target)},
                                               {"shown", to_js(trace.links.shown)},
                                               {"hidden", to_js(trace.links.hidden)}})},
                             {"spheres", object({{"row", to_js(trace.spheres.row)},
                                                 {"radius", to_js(trace.spheres.radius)},
                                                 {"shown", to_js(trace.spheres.shown)},
                                                 {"hidden", to_js(trace.spheres.hidden)}})},
                             {"centresShown", val(trace.centres_shown)}}));
}

DetailsObject details_of(Fit& fit, Run& run, const Result& result) {
  val details = val::object();
  for (const auto& [name, values] : fit.details(result, run)) {
    details.set(name, to_js(values));
  }
  return DetailsObject(details);
}

CurveList curves_of(Fit& fit, Run& run, const Result& result) {
  return CurveList(list_of(fit.curves(result, run), [](const Curve& curve) {
    return object({{"title", to_js(curve.title)},
                   {"parameter", val(curve.parameter)},
                   {"x", to_js(curve.x)},
                   {"y", to_js(curve.y)}});
  }));
}

} // namespace

EMSCRIPTEN_BINDINGS(clustering) {
  using namespace emscripten;
  register_type<Listener>("(stage: string, fraction: number) => boolean");
  register_type<TreeObject>("import('../../model/result.js').Tree");
  register_type<CutObject>("import('../native-values.js').NativeCut");
  register_type<TraceObject>("import('../native-values.js').NativeTrace");
  register_type<DetailsObject>("import('../../model/result.js').Details");
  register_type<CurveList>("import('../native-values.js').NativeCurve[]");

  function("startThreads(count)", &start_threads);
  function("heapBytes", &emscripten_get_heap_size);
  function("usedBytes", &used_bytes);
  class_<Run>("Run").constructor(&make_run);
  class_<Dataset>("Dataset")
      .constructor(&make_dataset)
      .function("distinctRows", &distinct_rows)
      .function("placedRows", &placed_rows);
  class_<Result>("Result")
      .function("sameTree(other)", &same_tree)
      .function("tree", &tree_of)
      .function("cut", &cut_of);
  class_<Fit>("Fit")
      .constructor<Dataset&, const std::string&>()
      .function("cluster(run, parameters)", &cluster, return_value_policy::take_ownership())
      .function("trace(run, result)", &trace_of)
      .function("details(run, result)", &details_of)
      .function("curves(run, result)", &curves_of);
}

} // namespace coppice::bindings
