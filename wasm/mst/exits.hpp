#pragma once

#include "base/edge.hpp"

#include <atomic>
#include <vector>

namespace coppice {

/// An edge from a component's own point, as two words that order as the edges do. Among equal keys
/// a link comes before an edge that a search found, so no search has to look for a link's ties.
struct Exit {
  std::uint64_t key_bits = bits_of(infinity);
  std::uint64_t ends = ~std::uint64_t{0};

  static Exit linked(const Edge& link) {
    return {bits_of(link.weight), std::uint64_t{link.a} << 32U | link.b};
  }
  static Exit found(double key, Index from, Index to) {
    return linked({key, from | found_bit, to});
  }

  double key() const { return std::bit_cast<double>(key_bits); }
  Index from() const { return static_cast<Index>(ends >> 32U) & ~found_bit; }
  Index to() const { return static_cast<Index>(ends); }

  /// Whether a search from `point` could beat this with an equal key.
  bool loses_ties_to(Index point) const { return found(0, point, 0).ends <= ends; }
  double key_below() const { return key_bits == 0 ? -1 : std::bit_cast<double>(key_bits - 1); }
  /// The greatest key at which a search from `point` could beat this.
  double limit_for(Index point) const { return loses_ties_to(point) ? key() : key_below(); }

  friend auto operator<=>(const Exit&, const Exit&) = default;

private:
  static constexpr Index found_bit = Index{1} << 31U;
};

/// The best exit that each component has been offered in one round, by any thread.
class Exits {
public:
  explicit Exits(Index components) : exits_(components), locks_(components) {}

  /// While other threads make offers, this may be worse than the best, but never better.
  Exit of(Index component) const {
    const Shared& exit = exits_[component];
    return {exit.key_bits.load(std::memory_order_acquire),
            exit.ends.load(std::memory_order_relaxed)};
  }
  void offer(Index component, Exit exit);
  /// Offers each link to the component of its first end, and drops those that do not leave it.
  /// `components` holds each point's.
  void offer_links(std::vector<Edge>& links, const Index* components);

private:
  struct Shared {
    std::atomic<std::uint64_t> key_bits = Exit{}.key_bits;
    std::atomic<std::uint64_t> ends = Exit{}.ends;
  };

  std::vector<Shared> exits_;
  std::vector<std::atomic<bool>> locks_;
};

} // namespace coppice
