#include "cluster/rock/links.hpp"

#include "metric/item_bits.hpp"

namespace coppice::rock {
namespace {

/// Sets the bits of `row` that `seen` lacks, in `seen` and alone in `fresh`.
void take_unseen(std::span<const Word> row, std::span<Word> seen, std::span<Word> fresh) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    fresh[i] = row[i] & ~seen[i];
    seen[i] |= row[i];
  }
}

/// Counts links in the cheaper of two ways for each group: by walking every path of two steps, or
/// by intersecting every two members' neighbours.
class LinkCounter {
public:
  LinkCounter(const BitRows& neighbours, const std::vector<LinkedGroup>& groups, Run& run)
      : neighbours_(&neighbours), groups_(&groups), group_of_(neighbours.size()),
        place_(neighbours.size()), listed_(neighbours.size()), walks_(groups.size()),
        links_(groups.size()) {
    for (Index group = 0; group < groups.size(); ++group) {
      links_[group].resize(groups[group].size());
      for (Index place = 0; place < groups[group].size(); ++place) {
        group_of_[groups[group][place]] = group;
        place_[groups[group][place]] = static_cast<std::uint16_t>(place);
      }
    }
    choose_ways(run);
  }

  std::vector<Links> count(Run& run) && {
    const Index size = neighbours_->size();
    run.for_each(size, 32, [&](std::size_t member) { fill_row(member); });
    run.for_each(size, 256, [&](std::size_t member) { mirror_row(member); });
    return std::move(links_);
  }

private:
  /// The group that holds all the neighbours of `member`, which it links to one another.
  Index group_around(std::size_t member) const {
    const auto row = neighbours_->row(member);
    const auto word = std::ranges::find_if(row, [](Word bits) { return bits != 0; });
    return word == row.end()
               ? group_of_[member]
               : group_of_[(word - row.begin()) * word_bits + std::countr_zero(*word)];
  }

  void choose_ways(Run& run) {
    std::vector<double> paths(groups_->size());
    for (Index member = 0; member < neighbours_->size(); ++member) {
      const double degree = count_bits(neighbours_->row(member));
      paths[group_around(member)] += degree * degree;
    }
    // A step along a path takes about as long as intersecting one word.
    for (std::size_t group = 0; group < paths.size(); ++group) {
      const auto size = static_cast<double>((*groups_)[group].size());
      walks_[group] = paths[group] < size * size / 2 * static_cast<double>(neighbours_->width());
    }
    run.for_each(neighbours_->size(), 256, [&](std::size_t member) {
      if (walks_[group_around(member)]) {
        const auto row = neighbours_->row(member);
        listed_[member].resize(count_bits(row));
        std::uint16_t* next = listed_[member].data();
        for_each_bit(row, [&](Index other) { *next++ = place_[other]; });
      }
    });
  }

  void fill_row(std::size_t member) {
    const Index group = group_of_[member];
    const LinkedGroup& members = (*groups_)[group];
    LinkRow& row = links_[group][place_[member]];
    row.resize((members.size() + 7) / 8 * 8);
    if (walks_[group]) {
      std::uint16_t* const counts = row.data();
      for_each_bit(neighbours_->row(member), [&](Index between) {
#pragma unroll 4
        for (const std::uint16_t place : listed_[between]) {
          ++counts[place];
        }
      });
      return;
    }
    const auto vectors = [&](std::size_t of) {
      return reinterpret_cast<const simd::U8*>(neighbours_->row(of).data());
    };
    for (std::size_t place = 0; place < place_[member]; ++place) {
      row[place] = static_cast<std::uint16_t>(
          common_bits(vectors(member), vectors(members[place]), neighbours_->width() / 2));
    }
  }

  void mirror_row(std::size_t member) {
    if (!walks_[group_of_[member]]) {
      Links& links = links_[group_of_[member]];
      const std::size_t place = place_[member];
      for (std::size_t later = place + 1; later < links.size(); ++later) {
        links[place][later] = links[later][place];
      }
    }
  }

  const BitRows* neighbours_;
  const std::vector<LinkedGroup>* groups_;
  std::vector<Index> group_of_;
  std::vector<std::uint16_t> place_;
  /// The places of a member's neighbours, where their group walks.
  std::vector<std::vector<std::uint16_t>> listed_;
  std::vector<bool> walks_;
  std::vector<Links> links_;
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
  return LinkCounter(neighbours, groups, run).count(run);
}

} // namespace coppice::rock
