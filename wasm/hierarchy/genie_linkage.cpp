#include "hierarchy/genie_linkage.hpp"

#include "hierarchy/size_inequality.hpp"

#include <utility>

namespace coppice {
namespace {

/// Disjoint sets whose roots hold their sizes, negated, so that one read from memory gives both.
class SizedSets {
public:
  explicit SizedSets(std::span<const Index> sizes) : links_(sizes.size()) {
    std::ranges::transform(sizes, links_.begin(), [](std::int32_t size) { return -size; });
  }

  Index find(Index member) {
    Index root = member;
    while (links_[root] >= 0) {
      root = links_[root];
    }
    while (member != root) {
      member = std::exchange(links_[member], root);
    }
    return root;
  }
  Index size(Index root) const { return -links_[root]; }
  void absorb(Index root, Index other) { links_[root] += std::exchange(links_[other], root); }

  /// Brings a member into the cache. WebAssembly has no instruction for that.
  void touch(Index member) const {
    [[maybe_unused]] const auto link = static_cast<const volatile std::int32_t&>(links_[member]);
  }

private:
  std::vector<std::int32_t> links_;
};

/// The edges that no merge has used yet, shortest first.
class OpenEdges {
public:
  struct Open {
    Index a;
    Index b;
    /// no_index once it is used.
    Index edge;
  };

  OpenEdges(std::span<const Edge> edges, SizedSets& sets, Run& run)
      : open_(edges.size()), sets_(&sets) {
    run.for_each(edges.size(), Run::light,
                 [&](Index edge) { open_[edge] = {edges[edge].a, edges[edge].b, edge}; });
  }

  Open& shortest() {
    while (open_[shortest_].edge == no_index) {
      advance(shortest_);
    }
    return open_[shortest_];
  }

  /// No new cluster has the smallest size, so the search goes on from where it stopped until that
  /// size rises. At most n / size edges are open then, so all the searches take O(n log n).
  Open& shortest_touching(Index smallest) {
    if (smallest != std::exchange(smallest_, smallest)) {
      std::erase_if(open_, [](const Open& edge) { return edge.edge == no_index; });
      shortest_ = searched_ = 0;
    }
    for (searched_ = std::max(searched_, shortest_);; advance(searched_)) {
      if (Open& edge = open_[searched_]; edge.edge != no_index) {
        edge = {sets_->find(edge.a), sets_->find(edge.b), edge.edge};
        if (std::min(sets_->size(edge.a), sets_->size(edge.b)) == smallest) {
          return edge;
        }
      }
    }
  }

private:
  /// The ends of a batch of edges are fetched side by side, where each would be waited for alone.
  void advance(std::size_t& place) const {
    constexpr std::size_t batch = 64;
    if (++place % batch == 0) {
      for (std::size_t i = place; i < std::min(place + batch, open_.size()); ++i) {
        sets_->touch(open_[i].a);
      }
    }
  }

  std::vector<Open> open_;
  SizedSets* sets_;
  std::size_t shortest_ = 0;
  std::size_t searched_ = 0;
  Index smallest_ = 0;
};

} // namespace

std::vector<Label> GenieLinkage::labels(Index k) const {
  const std::size_t merges = joins.size() - k;
  std::vector<Label> labels(joins.size());
  Label count = 0;
  for (std::size_t node = 0; node < joins.size(); ++node) {
    labels[node] = joins[node].merge < merges ? labels[joins[node].node] : ++count;
  }
  return labels;
}

GenieLinkage genie_linkage(std::span<const Edge> edges, std::span<const Index> node_sizes,
                           double gini_threshold, Run& run) {
  const Index zeros = count_up_to(edges, 0);
  SizedSets sets(node_sizes);
  SizeInequality inequality(node_sizes);
  run.part(0, 0);
  OpenEdges open(edges, sets, run);
  GenieLinkage linkage{std::vector<Index>(edges.size()), std::vector<std::uint8_t>(edges.size()),
                       std::vector<GenieLinkage::Join>(node_sizes.size(), {no_index, no_index})};
  std::vector<std::pair<Index, Index>> roots(edges.size());
  run.part(0, 1);
  for (Index merge = 0; merge < edges.size(); ++merge) {
    const bool is_unequal = merge >= zeros && inequality.gini() > gini_threshold;
    OpenEdges::Open& taken =
        is_unequal ? open.shortest_touching(inequality.smallest()) : open.shortest();
    const auto [low, high] = roots[merge] = std::minmax({sets.find(taken.a), sets.find(taken.b)});
    inequality.merge(sets.size(low), sets.size(high));
    sets.absorb(low, high);
    linkage.forced[merge] = &taken == &open.shortest() ? 0 : 1;
    linkage.edges[merge] = std::exchange(taken.edge, no_index);
    if (merge % Run::light == 0) {
      run.report(static_cast<double>(merge) / static_cast<double>(edges.size()));
    }
  }
  run.part(1, 1);
  run.for_each(edges.size(), Run::light, [&](Index merge) {
    linkage.joins[roots[merge].second] = {merge, roots[merge].first};
  });
  run.part(0, 1);
  return linkage;
}

} // namespace coppice
