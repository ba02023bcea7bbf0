#include "mst/exits.hpp"

namespace coppice {

void Exits::offer(Index component, Exit exit) {
  if (exit >= of(component)) {
    return;
  }
  while (locks_[component].exchange(true, std::memory_order_acquire)) {
  }
  if (exit < of(component)) {
    // In this order, `of` never pairs a new key with old ends.
    exits_[component].ends.store(exit.ends, std::memory_order_relaxed);
    exits_[component].key_bits.store(exit.key_bits, std::memory_order_release);
  }
  locks_[component].store(false, std::memory_order_release);
}

void Exits::offer_links(std::vector<Edge>& links, const Index* components) {
  Edge* kept = links.data();
  for (const Edge link : links) {
    *kept = link;
    kept += static_cast<std::size_t>(components[link.a] != components[link.b]);
  }
  links.resize(kept - links.data());
  const Shared* const exits = exits_.data();
  for (const Edge& link : links) {
    const Index component = components[link.a];
    if (bits_of(link.weight) <= exits[component].key_bits.load(std::memory_order_relaxed)) {
      offer(component, Exit::linked(link));
    }
  }
}

} // namespace coppice
