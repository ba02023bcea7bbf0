#pragma once

#include "mst/spanning_tree.hpp"
#include "spatial/search.hpp"

#include <atomic>

namespace coppice {

/// The components of a growing spanning tree, each named after one of its points. In a round,
/// threads `offer` keys, then `nominate` the edges that have the least, and then all components
/// `join` along those. An edge's weight is a key until `into_tree`.
class Forest {
public:
  Forest(const Search& search, Run& run);

  Index component_count() const { return count_; }
  const Groups& components() const { return components_; }
  Index component(Index point) const { return components_.of_slot[point]; }

  /// The least key that a component has been offered in this round.
  double least_key(Index component) const {
    return std::bit_cast<double>(std::atomic_ref(exits_[component].key).load(relaxed));
  }
  void offer(Index component, double key) {
    // Keys are not negative, so their bits order as they do.
    const auto bits = std::bit_cast<std::uint64_t>(key);
    if (is_unjoined()) {
      exits_[component].key = std::min(exits_[component].key, bits);
      return;
    }
    const std::atomic_ref least(exits_[component].key);
    for (auto old = least.load(relaxed);
         bits < old && !least.compare_exchange_weak(old, bits, relaxed);) {
    }
  }

  /// Puts forward the edge from `point` to `partners[point]`, which has its component's least key.
  void nominate(Index point, const Buffer<Index>& partners);
  void join(const Buffer<Index>& partners, Run& run);

  SpanningTree into_tree(Run& run) &&;

private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  /// A component's shortest edge out. It stays once the component has been absorbed along it.
  struct Exit {
    std::uint64_t key;
    Index from;
    Index to;
  };
  static constexpr Exit no_exit{std::bit_cast<std::uint64_t>(infinity), no_index, no_index};

  /// Then each point is a component, which only one thread attends to.
  bool is_unjoined() const { return round_ == 0; }
  template <class Body> void for_components(Run& run, Body body);
  Index root_of(Index component);
  void relabel(Run& run);

  const Search* search_;
  LeafTree tree_;
  Index count_;
  std::uint8_t round_ = 0;
  Groups components_;
  /// For each leaf, the slots that name a component.
  Buffer<Mask> names_;
  Buffer<Exit> exits_;
  Buffer<Index> parents_;
  Buffer<std::uint8_t> rounds_;
};

} // namespace coppice
