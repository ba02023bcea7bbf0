// Edges come by length, so their ends are all over memory. They are first filed by zone, a run of
// points that fits in the cache; each zone is then joined by one thread.
#include "hierarchy/pieces.hpp"

#include "base/buffer.hpp"
#include "base/union_find.hpp"

namespace coppice {
namespace {

struct Ends {
  Index a, b;
};

constexpr unsigned zone_bits = 17;
constexpr std::size_t chunk_size = 1U << 16U;

} // namespace

std::vector<Label> label_pieces(Index count, std::span<const Edge> edges, Run& run) {
  // The edges between zones are filed under one more.
  const Index zones = (count >> zone_bits) + 1;
  const auto zone_of = [zones](const Edge& edge) {
    return (edge.a ^ edge.b) >> zone_bits == 0 ? edge.a >> zone_bits : zones;
  };
  const Buffer<Ends> filed(edges.size());
  // For each chunk of edges, where each zone's share of it starts, and where the last ends.
  std::vector<std::vector<Index>> starts((edges.size() + chunk_size - 1) / chunk_size);
  run.for_chunks(edges.size(), chunk_size, [&](std::size_t begin, std::size_t end, unsigned) {
    const std::span<const Edge> chunk = edges.subspan(begin, end - begin);
    std::vector<Index> places(zones + 2);
    for (const Edge& edge : chunk) {
      ++places[zone_of(edge)];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), static_cast<Index>(begin));
    starts[begin / chunk_size] = places;
    for (const Edge& edge : chunk) {
      filed[places[zone_of(edge)]++] = {edge.a, edge.b};
    }
  });

  UnionFind sets(count);
  const auto join = [&](Index zone) {
    for (const std::vector<Index>& own : starts) {
      for (const auto [a, b] : std::span(filed.data() + own[zone], filed.data() + own[zone + 1])) {
        sets.unite(a, b);
      }
    }
  };
  run.for_each(zones, 1, join);
  join(zones);
  const std::vector<Index> pieces = std::move(sets).into_sets();
  std::vector<Label> labels(count);
  std::ranges::transform(pieces, labels.begin(), [](Index piece) { return piece + 1; });
  return labels;
}

} // namespace coppice
