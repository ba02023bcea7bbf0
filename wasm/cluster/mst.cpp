// Spanning-tree clustering (single linkage), after Guryanov and Kibitova: build the minimum
// spanning tree by Boruvka's algorithm and remove its longest edges. Their loop removes K edges; K
// clusters need K - 1.
#include "cluster/algorithm.hpp"
#include "cluster/trace_steps.hpp"
#include "hierarchy/pieces.hpp"

namespace coppice {
namespace {

/// How many edges lie below the greatest jump, as a ratio, from one length to the next. Only the
/// longer half is looked at: among the shortest edges of any sample, large ratios come by chance.
std::size_t count_below_clearest_gap(const std::vector<Edge>& edges) {
  const std::size_t lengths = edges.size() - count_up_to(edges, 0);
  std::size_t kept = edges.size();
  double clearest = 1 + 1e-9;
  for (std::size_t i = edges.size() - lengths / 2; i < edges.size(); ++i) {
    if (const double ratio = edges[i].weight / edges[i - 1].weight; ratio > clearest) {
      clearest = ratio;
      kept = i;
    }
  }
  return kept;
}

class Mst final : public Algorithm {
public:
  explicit Mst(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    const auto k = given<Index>(parameters, "k");
    if (k > points.size()) {
      throw Refusal("too-many-clusters", parameters.at("k"), points.size());
    }
    Clustering clustering{{}, dataset_->tree(run), parameters};
    const std::vector<Edge>& edges = clustering.tree->edges;

    std::size_t kept = 0;
    if (const auto threshold = given<double>(parameters, "threshold")) {
      kept = count_up_to(edges, *threshold);
    } else if (k) {
      kept = points.size() - *k;
      // Rows that differ only in what is missing are at distance 0, and stay together as copies do.
      if (const std::size_t zeros = count_up_to(edges, 0); kept < zeros) {
        throw Refusal("too-many-clusters", *k, points.size() - zeros);
      }
    } else {
      kept = count_below_clearest_gap(edges);
      clustering.resolved["k"] = static_cast<double>(points.size() - kept);
      clustering.notices = {kept == edges.size() ? message("no-gap")
                                                 : message("clearest-gap", edges[kept - 1].weight,
                                                           edges[kept].weight)};
    }

    clustering.labels =
        by_row(points, label_pieces(points.size(), std::span(edges).first(kept), run), run);
    return clustering;
  }

  Trace trace(const Result& result, Run& /*run*/) override {
    Trace trace = begin_trace(result);
    add_boruvka_rounds(trace, result);
    add_cuts(trace, result);
    add_colour_spread(trace, result);
    return trace;
  }

private:
  Dataset* dataset_;
};

} // namespace

std::unique_ptr<Algorithm> make_mst(Dataset& dataset) { return std::make_unique<Mst>(dataset); }

} // namespace coppice
