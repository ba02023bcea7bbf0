#include "cluster/rock/links.hpp"

#include "cluster/rock/marks.hpp"

namespace coppice::rock {
namespace {

/// Sets the bits of `row` that `seen` lacks, in `seen` and alone in `fresh`.
void take_unseen(std::span<const Word> row, std::span<Word> seen, std::span<Word> fresh) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    fresh[i] = row[i] & ~seen[i];
    seen[i] |= row[i];
  }
}

/// Counts the links within one group. A member's links are the overlap of its neighbours with
/// everyone else's, which Marks counts for a tile of members at a time.
class LinkCounter {
public:
  LinkCounter(const BitRows& neighbours, const LinkedGroup& members)
      : neighbours_(&neighbours), members_(&members), around_(neighbours.width()),
        items_before_(neighbours.width()), degrees_(tiles() * Marks::tile), links_(members.size()) {
    for (const Index member : members) {
      std::ranges::transform(around_, neighbours.row(member), around_.begin(), std::bit_or{});
    }
    for (std::size_t word = 0; word < around_.size(); ++word) {
      items_before_[word] = item_count_;
      item_count_ += std::popcount(around_[word]);
    }
    marks_ = Marks(item_count_, members.size());
  }

  std::size_t tiles() const { return (members_->size() + Marks::tile - 1) / Marks::tile; }

  void mark_tile(std::size_t tile) {
    for (std::size_t place = tile * Marks::tile; place < end_of(tile); ++place) {
      const auto row = neighbours_->row((*members_)[place]);
      for_each_bit(row, [&](Index neighbour) { marks_.mark(item_of(neighbour), place); });
      degrees_[place] = static_cast<std::uint16_t>(count_bits(row));
      links_[place].resize((members_->size() + 7) / 8 * 8);
    }
  }

  /// The links between the members of `tile` and those of the tiles up to it, both ways.
  void count_tile(std::size_t tile) {
    const std::size_t begin = tile * Marks::tile;
    std::vector<Recipe> recipes;
    std::vector<Index> items;
    for (std::size_t place = begin; place < end_of(tile); ++place) {
      recipes.push_back(shortest_recipe(place, items));
    }
    std::vector<Sums> block(Marks::tile + 2);
    for (std::size_t first = 0; first <= begin; first += Marks::tile) {
      const std::size_t width = end_of(first / Marks::tile) - first;
      std::copy_n(&degrees_[first], Marks::tile, block[everyone].begin());
      for (std::size_t i = 0; i < recipes.size(); ++i) {
        const auto [start, added, removed, end] = recipes[i];
        Sums sums = block[start];
        apply({items.data() + added, items.data() + removed}, first, sums, std::plus{});
        apply({items.data() + removed, items.data() + end}, first, sums, std::minus{});
        block[i] = sums;
        std::copy_n(sums.begin(), width, &links_[begin + i][first]);
      }
      for (std::size_t j = 0; j < width && first < begin; ++j) {
        std::ranges::transform(std::span(block).first(recipes.size()), &links_[first + j][begin],
                               [j](const Sums& sums) { return sums[j]; });
      }
    }
  }

  Links take() && { return std::move(links_); }

private:
  using Sums = std::array<std::uint16_t, Marks::tile>;

  /// A member's neighbours, as changes to a set whose links are known: that of an earlier member of
  /// its tile, or one of these two.
  static constexpr std::size_t nobody = Marks::tile;
  static constexpr std::size_t everyone = Marks::tile + 1;
  struct Recipe {
    std::size_t start;
    /// Where the items to add begin in a list, where those to remove do, and where they end.
    std::size_t added, removed, end;
  };

  std::size_t end_of(std::size_t tile) const {
    return std::min(members_->size(), (tile + 1) * Marks::tile);
  }

  Index item_of(Index neighbour) const {
    const Word below = (Word{1} << neighbour % word_bits) - 1;
    return items_before_[neighbour / word_bits] +
           std::popcount(around_[neighbour / word_bits] & below);
  }

  /// Returns the new length of `items`.
  std::size_t append_items(std::span<const Word> set, std::span<const Word> but_not,
                           std::vector<Index>& items) const {
    for (std::size_t word = 0; word < set.size(); ++word) {
      for (Word bits = set[word] & ~but_not[word]; bits != 0; bits &= bits - 1) {
        items.push_back(item_of(word * word_bits + std::countr_zero(bits)));
      }
    }
    return items.size();
  }

  /// Like members come together, so one of the few before is often the closest start.
  Recipe shortest_recipe(std::size_t place, std::vector<Index>& items) const {
    constexpr std::size_t most_tried = 16;
    const auto row = neighbours_->row((*members_)[place]);
    const std::vector<Word> nothing(row.size());
    std::size_t start = 0;
    std::span<const Word> known;
    Index fewest = no_index;
    const auto try_start = [&](std::size_t other, std::span<const Word> set) {
      Index changes = 0;
      for (std::size_t word = 0; word < row.size(); ++word) {
        changes += std::popcount(row[word] ^ set[word]);
      }
      if (changes < fewest) {
        std::tie(fewest, start, known) = std::tuple(changes, other, set);
      }
    };
    try_start(nobody, nothing);
    try_start(everyone, around_);
    // A try reads a row, and a change takes a step in each tile.
    for (std::size_t back = 1;
         back <= std::min(place % Marks::tile, most_tried) && fewest * tiles() > back * row.size();
         ++back) {
      try_start(place % Marks::tile - back, neighbours_->row((*members_)[place - back]));
    }
    return {start, items.size(), append_items(row, known, items), append_items(known, row, items)};
  }

  /// Adds to `sums`, or takes from them, how many of `items` each member of the tile at `first`
  /// has.
  template <class Operation>
  void apply(std::span<const Index> items, std::size_t first, Sums& sums,
             Operation operation) const {
    for (std::size_t at = 0; at < items.size(); at += Marks::most_items) {
      const auto part = items.subspan(at, std::min(items.size() - at, Marks::most_items));
      const auto counts =
          simd::as<std::array<std::uint8_t, Marks::tile>>(marks_.count(part, first));
      std::ranges::transform(sums, counts, sums.begin(), operation);
    }
  }

  const BitRows* neighbours_;
  const LinkedGroup* members_;
  /// The neighbours of any member. They are the items of `marks_`, numbered in order.
  std::vector<Word> around_;
  std::vector<Index> items_before_;
  Index item_count_ = 0;
  Marks marks_;
  std::vector<std::uint16_t> degrees_;
  Links links_;
};

} // namespace

std::vector<LinkedGroup> linked_groups(const BitRows& neighbours) {
  std::vector<LinkedGroup> groups;
  const std::size_t width = neighbours.width();
  // A search in double steps, in which each member serves once as the common neighbour.
  std::vector<Word> grouped(width);
  std::vector<Word> served(width);
  std::vector<Word> between(width);
  std::vector<Word> linked(width);
  std::vector<Index> group_of(neighbours.size());
  std::vector<Index> waiting;
  for (Index first = 0; first < neighbours.size(); ++first) {
    if (!has_bit(grouped, first)) {
      set_bit(grouped, first);
      waiting = {first};
      groups.emplace_back();
    }
    while (!waiting.empty()) {
      const Index member = waiting.back();
      waiting.pop_back();
      group_of[member] = static_cast<Index>(groups.size() - 1);
      take_unseen(neighbours.row(member), served, between);
      for_each_bit(between, [&](Index common) {
        take_unseen(neighbours.row(common), grouped, linked);
        for_each_bit(linked, [&](Index other) { waiting.push_back(other); });
      });
    }
    groups[group_of[first]].push_back(first);
  }
  return groups;
}

std::vector<Links> count_links(const BitRows& neighbours, const std::vector<LinkedGroup>& groups,
                               Run& run) {
  run.stage("Counting links");
  std::vector<LinkCounter> counters;
  std::vector<std::pair<std::size_t, std::size_t>> tiles;
  for (const LinkedGroup& group : groups) {
    counters.emplace_back(neighbours, group);
    // The later a tile, the more work it is; the long ones go first.
    for (std::size_t tile = counters.back().tiles(); tile-- > 0;) {
      tiles.emplace_back(counters.size() - 1, tile);
    }
  }
  run.part(0, 0.1);
  run.for_each(tiles.size(), 1,
               [&](std::size_t i) { counters[tiles[i].first].mark_tile(tiles[i].second); });
  run.part(0.1, 1);
  run.for_each(tiles.size(), 1,
               [&](std::size_t i) { counters[tiles[i].first].count_tile(tiles[i].second); });
  std::vector<Links> links(counters.size());
  std::ranges::transform(counters, links.begin(),
                         [](LinkCounter& counter) { return std::move(counter).take(); });
  return links;
}

} // namespace coppice::rock
