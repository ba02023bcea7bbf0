// Boruvka's algorithm (1926): in each round, components take their shortest edges out. The first
// rounds stay within blocks of points and use only each point's nearest few. Those that follow join
// what is left, and search for the edges that no point has listed.
#include "mst/boruvka.hpp"

#include "base/sort.hpp"
#include "mst/forest.hpp"
#include "mst/scouts.hpp"

namespace coppice {
namespace {

/// Returns the edges that join the blocks' components.
std::vector<Edge> join_blocks(const Search& search, Blocks& blocks, Run& run) {
  Forest forest(search.tree(), blocks, run);
  Scouts scouts(search, forest, std::move(blocks.floors), blocks.cores);
  std::vector<Edge> edges;
  for (double progress = 0; forest.count() > 1;) {
    Exits exits(forest.count());
    run.for_each(blocks.list.size(), 1 + 64 / blocks.leaves_each, [&](std::size_t block) {
      exits.offer_links(blocks.list[block].links, forest.components().of_slot.data());
    });
    // A round leaves about a third of the components.
    const double next_progress = progress + (1 - progress) / (1 + std::log2(forest.count()) / 1.5);
    run.part(std::exchange(progress, next_progress), next_progress);
    scouts.complete(exits, run);
    run.part(progress, progress);
    forest.join(exits, edges, run);
  }
  return edges;
}

/// Turns keys into distances, and sorts by them.
std::vector<Edge> sorted_edges(std::vector<std::vector<Edge>> parts, const Points& points,
                               Run& run) {
  std::vector<std::size_t> starts{0};
  for (const std::vector<Edge>& part : parts) {
    starts.push_back(starts.back() + part.size());
  }
  const Buffer<Keyed> order(starts.back());
  run.for_each(parts.size(), 4, [&](std::size_t part) {
    with_measure(points, [&](const auto& measure) {
      std::ranges::transform(parts[part], order.data() + starts[part], [measure](const Edge& edge) {
        const auto [weight, a, b] = Edge::between(edge.a, edge.b, measure.distance(edge.weight));
        return Keyed{bits_of(weight), a, b};
      });
    });
  });
  parts = {};
  sort_keyed(order, run);
  std::vector<Edge> edges(order.size());
  run.for_each(order.size(), Run::light,
               [&](std::size_t i) { edges[i] = std::bit_cast<Edge>(order[i]); });
  return edges;
}

} // namespace

SpanningTree boruvka(const Search& search, Index min_samples, Run& run) {
  Blocks blocks = grow_in_blocks(search, min_samples, run);
  std::vector<Edge> joins = join_blocks(search, blocks, run);
  std::vector<std::vector<Edge>> parts;
  for (Block& block : std::exchange(blocks.list, {})) {
    parts.push_back(std::move(block.tree));
  }
  // Last among equal edges, so that a cut through ties parts large pieces.
  parts.push_back(std::move(joins));
  run.part(1, 1);
  SpanningTree tree{sorted_edges(std::move(parts), search.points(), run), std::move(blocks.cores)};
  run.for_each(tree.core_distances.size(), Run::light, [&](std::size_t point) {
    tree.core_distances[point] = search.keys().distance(tree.core_distances[point]);
  });
  run.part(0, 1);
  return tree;
}

} // namespace coppice
