#include "hierarchy/pieces.hpp"

#include "base/union_find.hpp"

#include <array>

namespace coppice {

std::vector<Label> label_pieces(Index count, std::span<const Edge> edges, Run& run) {
  UnionFind sets(count);
  // Each thread joins within a run of numbers, and so writes to no other's part of the sets.
  const std::size_t share = std::max<std::size_t>(count / run.threads() + 1, Run::light);
  std::vector<std::vector<Edge>> crossing(count / share + 1);
  run.for_chunks(count, share, [&](Index begin, Index end, unsigned) {
    std::array<const Edge*, 512> own;
    for (auto rest = edges; !rest.empty();) {
      const auto some = rest.first(std::min(rest.size(), own.size()));
      rest = rest.subspan(some.size());
      // Whose an edge is cannot be predicted, so they are picked out without a branch.
      std::size_t picked = 0;
      for (const Edge& edge : some) {
        own[picked] = &edge;
        picked += static_cast<std::size_t>(edge.a - begin < end - begin);
      }
      for (const Edge* edge : std::span(own).first(picked)) {
        if (edge->b < end) {
          sets.unite(edge->a, edge->b);
        } else {
          crossing[begin / share].push_back(*edge);
        }
      }
    }
  });
  for (const std::vector<Edge>& part : crossing) {
    for (const Edge& edge : part) {
      sets.unite(edge.a, edge.b);
    }
  }
  const std::vector<Index> pieces = std::move(sets).into_sets();
  std::vector<Label> labels(count);
  std::ranges::transform(pieces, labels.begin(), [](Index piece) { return piece + 1; });
  return labels;
}

} // namespace coppice
