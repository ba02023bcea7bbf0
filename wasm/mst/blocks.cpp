#include "mst/blocks.hpp"

#include "base/prefetch.hpp"
#include "spatial/nearest.hpp"

#include <optional>

namespace coppice {
namespace {

/// Longer shortlists cost more memory than they save time.
constexpr Index longest_kept = 15;

Nearest nearest_for(const Search& search, Index min_samples) {
  const Index k = std::min(min_samples, search.points().size()) - 1;
  // Entries past the core distance lift the floor above it, and so settle most points.
  return {search, k, Nearest::Tied::any, std::max(search.shortlist_length(), k + 2)};
}

/// Larger blocks leave less to join. But each thread should get several, and progress is reported
/// only between them.
Index leaves_of_block(const Search& search, Index min_samples) {
  const Index quick =
      search.prunes_by_boxes() ? std::bit_floor(4 * search.grain() / (1 + min_samples / 32)) : 1;
  return std::clamp<Index>(quick, 1,
                           std::max<Index>(std::bit_floor(search.tree().leaves() / 24), 32));
}

/// One thread's room for work on a block.
class Grower {
public:
  Grower(const Search& search, Index min_samples, Blocks& blocks)
      : search_(&search), blocks_(&blocks), min_samples_(min_samples),
        nearest_(nearest_for(search, min_samples)),
        listed_(std::min(nearest_.length(), search.points().size() - 1)),
        forest_(std::min(blocks.leaves_each * leaf_size, search.tree().slots()),
                std::min(listed_, longest_kept)) {}

  Block grow(Index first_leaf, Index last_leaf) {
    const Index first = first_leaf * leaf_size;
    const Index count = std::min(last_leaf * leaf_size, search_->points().size()) - first;
    const Matrix& rows = search_->points().coordinates;
    prefetch(std::span(rows.values.data() + rows.start(first),
                       rows.values.data() + rows.start(first + count)));
    forest_.start(first, count);
    for (Index leaf = first_leaf; leaf < last_leaf; ++leaf) {
      nearest_.find(leaf);
      for_slots(search_->tree().members(leaf),
                [&](Index slot) { list(leaf * leaf_size + slot, slot); });
    }
    if (min_samples_ > 1) {
      forest_.raise_to_cores(blocks_->cores);
    }
    return forest_.grow(&blocks_->components[first]);
  }

private:
  void list(Index point, Index slot) {
    const std::span<const Index> others = nearest_.points(slot);
    const std::span<const double> keys = nearest_.keys(slot);
    double floor = listed_ > longest_kept ? std::min(nearest_.floor(slot), keys[longest_kept])
                                          : nearest_.floor(slot);
    if (min_samples_ > 1) {
      const std::vector<Index>& multiplicity = search_->points().multiplicity;
      double core = 0;
      for (Index i = 0, rows = multiplicity[point]; rows < min_samples_ && i < listed_; ++i) {
        core = keys[i];
        rows += multiplicity[others[i]];
      }
      blocks_->cores[point] = core;
      floor = std::max(floor, core);
    }
    blocks_->floors[point] = floor;
    forest_.list(point, others.data(), keys.data(), floor);
  }

  const Search* search_;
  Blocks* blocks_;
  Index min_samples_;
  Nearest nearest_;
  Index listed_;
  BlockForest forest_;
};

} // namespace

Blocks grow_in_blocks(const Search& search, Index min_samples, Run& run) {
  run.stage("Finding neighbours");
  const LeafTree& tree = search.tree();
  const Index leaves_each = leaves_of_block(search, min_samples);
  Blocks blocks{leaves_each, std::vector<Block>((tree.leaves() + leaves_each - 1) / leaves_each),
                Buffer<Index>(tree.slots()), Buffer<double>(tree.slots()),
                std::vector<double>(min_samples > 1 ? search.points().size() : 0)};
  std::vector<std::optional<Grower>> growers(run.threads());
  run.for_chunks(tree.leaves(), leaves_each, [&](Index begin, Index end, unsigned worker) {
    if (!growers[worker]) {
      growers[worker].emplace(search, min_samples, blocks);
    }
    blocks.list[begin / leaves_each] = growers[worker]->grow(begin, end);
  });
  // The spare slots of the last leaf go with the last point, and never search.
  const Index last = search.points().size() - 1;
  std::fill(&blocks.components[last], blocks.components.end(), Index{blocks.components[last]});
  std::fill(&blocks.floors[last] + 1, blocks.floors.end(), infinity);

  run.stage("Growing the tree");
  run.part(0, 0);
  // Only now are the cores at the far ends of all links known.
  run.for_each(min_samples > 1 ? blocks.list.size() : 0, 1, [&](std::size_t block) {
    for (Edge& link : blocks.list[block].links) {
      link.weight = simd::max(link.weight, blocks.cores[link.b]);
    }
  });
  return blocks;
}

} // namespace coppice
