#pragma once

// WebAssembly has no prefetch. Plain reads serve: in a loop that waits for none of them, many cache
// misses overlap, which they cannot do among branches that are hard to predict.

#include <span>

namespace coppice {

template <class T> void prefetch(std::span<const T> values) {
  constexpr std::size_t cache_line = 64;
  const std::span<const std::byte> bytes = std::as_bytes(values);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) {
    static_cast<void>(*static_cast<const volatile std::byte*>(&bytes[at]));
  }
}

} // namespace coppice
