#include "cluster/fit.hpp"

#include "base/sort.hpp"

#include <array>
#include <numeric>
#include <string_view>

namespace coppice {
namespace {

std::unique_ptr<Algorithm> make_algorithm(Dataset& dataset, std::string_view name) {
  using Entry = std::pair<std::string_view, std::unique_ptr<Algorithm> (*)(Dataset&)>;
  constexpr std::array<Entry, 6> algorithms{{
      {"mst", make_mst},
      {"hybrid", make_hybrid},
      {"rock", make_rock},
      {"genie", make_genie},
      {"lumbermark", make_lumbermark},
      {"hdbscan", make_hdbscan},
  }};
  const auto found = std::ranges::find(algorithms, name, &Entry::first);
  if (found == algorithms.end()) {
    throw std::invalid_argument("no such algorithm");
  }
  return found->second(dataset);
}

template <class T>
std::vector<std::uint8_t> cut_edges(const RowTree& edges, const std::vector<T>& labels, Run& run) {
  std::vector<std::uint8_t> marks(edges.size());
  // Through plain pointers the loop is so short that many cache misses overlap.
  run.for_each(edges.size(), Run::light,
               [cut = marks.data(), of = labels.data(), source = edges.source.data(),
                target = edges.target.data()](std::size_t edge) {
                 cut[edge] = of[source[edge]] != of[target[edge]] ? 1 : 0;
               });
  return marks;
}

} // namespace

Fit::Fit(Dataset& dataset, const std::string& algorithm)
    : dataset_(&dataset), algorithm_(make_algorithm(dataset, algorithm)) {}

Result Fit::cluster(const Parameters& parameters, Run& run) {
  Result result{algorithm_->cluster(parameters, run), {}, {}, {}};
  run.stage("Labelling rows");
  if (result.tree != tree_) {
    edges_ = std::make_shared<const RowTree>(row_tree(dataset_->points(), *result.tree, run));
    tree_ = result.tree;
  }
  result.edges = edges_;
  settle_labels(dataset_->points(), result, run);
  return result;
}

void settle_labels(const Points& points, Result& result, Run& run) {
  struct Cluster {
    Index size = 0;
    Index first_point = no_index;
  };
  std::vector<Label>& labels = result.labels;
  std::vector<Cluster> clusters(static_cast<std::size_t>(std::ranges::max(labels)) + 1);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    Cluster& cluster = clusters[labels[row]];
    ++cluster.size;
    cluster.first_point = std::min(cluster.first_point, points.point_of_row[row]);
  }
  std::vector<Keyed> by_size;
  for (Index label = 1; label < clusters.size(); ++label) {
    if (const auto [size, first_point] = clusters[label]; size > 0) {
      by_size.push_back({std::uint64_t{~size} << 32U | first_point, label});
    }
  }
  sort_keyed(by_size, run);

  std::vector<Label> renamed(clusters.size());
  result.sizes = {clusters[0].size};
  for (const Keyed& cluster : by_size) {
    renamed[cluster.index] = static_cast<Label>(result.sizes.size());
    result.sizes.push_back(clusters[cluster.index].size);
  }
  run.for_each(labels.size(), Run::light,
               [&](std::size_t row) { labels[row] = renamed[labels[row]]; });

  // As bytes, four times as many labels fit in the cache.
  result.cut =
      result.cluster_count() <= 0xff
          ? cut_edges(*result.edges, std::vector<std::uint8_t>(labels.begin(), labels.end()), run)
          : cut_edges(*result.edges, labels, run);
}

} // namespace coppice
