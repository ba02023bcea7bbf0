// Each cluster keeps its links to every member of its group, so a merge adds two rows and touches
// no other. A cluster offers its best merge to a heap. Every pair is covered by the offer of the
// younger cluster (of two single members, the first), so an offer whose partner has since changed
// is still an upper bound, and is renewed only when it comes to the top.
#include "cluster/rock/merging.hpp"

#include "base/simd.hpp"

#include <cmath>
#include <numeric>
#include <queue>

namespace coppice::rock {
namespace {

bool is_better(const Merge& x, const Merge& y) {
  return x.goodness != y.goodness ? x.goodness > y.goodness
                                  : std::tie(x.a, x.b) < std::tie(y.a, y.b);
}

struct Offer {
  Merge merge;
  Index owner;
  /// How many merges had been made before it.
  Index time;

  friend bool operator<(const Offer& x, const Offer& y) { return is_better(y.merge, x.merge); }
};

/// The first place from `begin` on where `row` is greatest under `mask`, or no_index if all are 0.
template <class Vector, class T>
Index greatest_masked(const std::vector<T>& row, const std::vector<T>& mask, std::size_t begin) {
  constexpr std::size_t lanes = sizeof(Vector) / sizeof(T);
  const auto masked = [&](std::size_t at) {
    return simd::load<Vector>(&row[at]) & simd::load<Vector>(&mask[at]);
  };
  T greatest = 0;
  std::size_t at = begin;
  for (; at % lanes != 0; ++at) {
    greatest = std::max<T>(greatest, row[at] & mask[at]);
  }
  Vector most{};
  for (; at < row.size(); at += lanes) {
    most = simd::max(most, masked(at));
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    greatest = std::max<T>(greatest, most[lane]);
  }
  if (greatest == 0) {
    return no_index;
  }
  for (at = begin; (row[at] & mask[at]) != greatest;) {
    ++at;
    while (at % lanes == 0 && simd::bits(simd::as<simd::U8>(masked(at) == greatest)) == 0) {
      at += lanes;
    }
  }
  return static_cast<Index>(at);
}

class GroupMerger {
public:
  GroupMerger(Links links, std::span<const double> powers, Run& run)
      : powers_(powers), single_rows_(std::move(links)), size_(single_rows_.size(), 1),
        merged_rows_(size_.size()), members_(size_.size()), changed_(size_.size()),
        is_single_(single_rows_[0].size(), 0xffffU), is_single_wide_(is_single_.size(), ~0U) {
    // The first offers are all that several threads can share.
    std::vector<Merge> first(size_.size());
    run.for_each(first.size(), 256, [&](Index member) { first[member] = best_for_single(member); });
    for (Index member = 0; member < first.size(); ++member) {
      offer(member, first[member]);
    }
  }

  /// Calls `made(merge)` for each merge in turn, with places in the group for members.
  template <class Made> void run(Made made) {
    while (!offers_.empty() && time_ + 1 < size_.size()) {
      const Offer top = offers_.top();
      offers_.pop();
      const auto [goodness, a, b] = top.merge;
      if (changed_[top.owner] > top.time) {
        continue;
      }
      if (std::max(changed_[a], changed_[b]) > top.time) {
        offer(top.owner,
              size_[top.owner] == 1 ? best_for_single(top.owner) : best_for_merged(top.owner));
        continue;
      }
      join(a, b);
      offer(a, best_for_merged(a));
      made(top.merge);
    }
  }

private:
  Merge merge_of(Index x, Index y, std::uint64_t links) const {
    const double expected = powers_[size_[x] + size_[y]] - (powers_[size_[x]] + powers_[size_[y]]);
    return {static_cast<double>(static_cast<std::int64_t>(links)) / expected, std::min(x, y),
            std::max(x, y)};
  }

  void offer(Index cluster, const Merge& best) {
    if (best.goodness > 0) {
      offers_.push({best, cluster, time_});
    }
  }

  // Single members are all of one size, so the best of them is the one with the most links.
  Merge best_for_single(Index member) const {
    const LinkRow& row = single_rows_[member];
    const Index other = greatest_masked<simd::U16>(row, is_single_, member + 1);
    return other == no_index ? Merge{} : merge_of(member, other, row[other]);
  }

  Merge best_for_merged(Index cluster) const {
    const std::vector<std::uint32_t>& row = merged_rows_[cluster];
    const Index single = greatest_masked<simd::U32>(row, is_single_wide_, 0);
    Merge best = single == no_index ? Merge{} : merge_of(cluster, single, row[single]);
    for (const Index other : merged_) {
      if (other == cluster) {
        break;
      }
      std::uint64_t links = 0;
      for (const std::uint16_t member : members_[other]) {
        links += row[member];
      }
      if (const Merge merge = merge_of(cluster, other, links); is_better(merge, best)) {
        best = merge;
      }
    }
    return best;
  }

  /// Ends a cluster, adding its links to `row` and its members to `members`.
  void dissolve(Index cluster, std::vector<std::uint32_t>& row,
                std::vector<std::uint16_t>& members) {
    const auto add = [&](auto part) {
      if (row.empty()) {
        row.assign(part.begin(), part.end());
      } else {
        std::ranges::transform(row, part, row.begin(), std::plus{});
      }
    };
    if (size_[cluster] == 1) {
      add(std::move(single_rows_[cluster]));
      members.push_back(static_cast<std::uint16_t>(cluster));
      is_single_wide_[cluster] = is_single_[cluster] = 0;
    } else {
      if (row.empty()) {
        row = std::move(merged_rows_[cluster]);
      } else {
        add(std::move(merged_rows_[cluster]));
      }
      const std::vector<std::uint16_t> own = std::move(members_[cluster]);
      members.insert(members.end(), own.begin(), own.end());
      std::erase(merged_, cluster);
    }
    changed_[cluster] = time_;
  }

  void join(Index a, Index b) {
    ++time_;
    std::vector<std::uint32_t> row;
    std::vector<std::uint16_t> members;
    dissolve(size_[a] >= size_[b] ? a : b, row, members);
    dissolve(size_[a] >= size_[b] ? b : a, row, members);
    size_[a] += size_[b];
    merged_rows_[a] = std::move(row);
    members_[a] = std::move(members);
    merged_.push_back(a);
  }

  std::span<const double> powers_;
  Links single_rows_;
  std::vector<Index> size_;
  std::vector<std::vector<std::uint32_t>> merged_rows_;
  std::vector<std::vector<std::uint16_t>> members_;
  /// The clusters of two or more, oldest first.
  std::vector<Index> merged_;
  /// When each cluster last took part in a merge.
  std::vector<Index> changed_;
  std::vector<std::uint16_t> is_single_;
  std::vector<std::uint32_t> is_single_wide_;
  std::priority_queue<Offer> offers_;
  Index time_ = 0;
};

/// The order in which one heap over all the groups would have made their merges.
std::vector<Merge> interleave(const std::vector<std::vector<Merge>>& by_group) {
  std::priority_queue<Offer> heads;
  const auto push = [&](Index group, Index at) {
    if (at < by_group[group].size()) {
      heads.push({by_group[group][at], group, at});
    }
  };
  for (Index group = 0; group < by_group.size(); ++group) {
    push(group, 0);
  }
  std::vector<Merge> merges;
  while (!heads.empty()) {
    const Offer head = heads.top();
    heads.pop();
    merges.push_back(head.merge);
    push(head.owner, head.time + 1);
  }
  return merges;
}

} // namespace

std::vector<Merge> merge_by_goodness(const BitRows& neighbours, double f, Run& run) {
  std::vector<LinkedGroup> groups = linked_groups(neighbours);
  std::erase_if(groups, [](const LinkedGroup& group) { return group.size() == 1; });
  std::vector<Links> links = count_links(neighbours, groups, run);

  // n^e - n in place of n^e: the differences are the same, and stay accurate as f nears 0.
  std::vector<double> powers(neighbours.size() + 1);
  for (Index size = 1; size < powers.size(); ++size) {
    powers[size] = size * std::expm1(2 * f * std::log(size));
  }

  run.stage("Merging clusters");
  run.part(0, 0);
  std::vector<GroupMerger> mergers;
  mergers.reserve(groups.size());
  for (Links& own : links) {
    mergers.emplace_back(std::move(own), powers, run);
  }
  run.part(0, 1);
  std::vector<std::vector<Merge>> by_group(groups.size());
  run.for_chunks(groups.size(), 1, [&](std::size_t group, std::size_t, unsigned worker) {
    const LinkedGroup& members = groups[group];
    std::vector<Merge>& merges = by_group[group];
    mergers[group].run([&](const Merge& merge) {
      merges.push_back({merge.goodness, members[merge.a], members[merge.b]});
      if (worker == 0 && merges.size() % 256 == 0) {
        const double share =
            static_cast<double>(merges.size()) / static_cast<double>(members.size());
        run.report((static_cast<double>(group) + share) / static_cast<double>(groups.size()));
      }
    });
  });
  return interleave(by_group);
}

} // namespace coppice::rock
