#include "analysis/groups.hpp"

#include "base/hash.hpp"
#include "base/sort.hpp"
#include "metric/measures.hpp"

namespace coppice {
namespace {

double weight_of(std::span<const Member> members) {
  double weight = 0;
  for (const Member& member : members) {
    weight += member.weight;
  }
  return weight;
}

void add_weight(std::vector<Member>& members, Index point, double weight) {
  if (members.empty() || members.back().point != point) {
    members.push_back({point, 0});
  }
  members.back().weight += weight;
}

} // namespace

void Grouping::add(std::span<const Member> group) {
  members.insert(members.end(), group.begin(), group.end());
  starts.push_back(static_cast<Index>(members.size()));
  sizes.push_back(std::round(weight_of(group)));
}

Grouping group_by_label(std::span<const Label> labels, std::span<const Index> points,
                        std::span<const Index> weights, Run& run) {
  std::vector<Keyed> order;
  for (Index i = 0; i < labels.size(); ++i) {
    if (labels[i] > 0 && points[i] != no_index) {
      order.push_back({static_cast<std::uint64_t>(labels[i]) << 32U | points[i], i});
    }
  }
  sort_keyed(order, run);
  Grouping groups;
  std::vector<Member> group;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const auto [key, item, extra] = order[i];
    add_weight(group, static_cast<Index>(key), weights.empty() ? 1 : weights[item]);
    if (i + 1 == order.size() || order[i + 1].key >> 32U != key >> 32U) {
      groups.add(group);
      group.clear();
    }
  }
  return groups;
}

std::vector<Member> draw(std::span<const Member> members, std::size_t count) {
  if (members.size() <= count) {
    return {members.begin(), members.end()};
  }
  // One draw from each of `count` equal runs of rows.
  const double run = weight_of(members) / static_cast<double>(count);
  std::vector<Member> drawn;
  std::size_t at = 0;
  double passed = members[0].weight;
  for (std::size_t i = 0; i < count; ++i) {
    const double row = (static_cast<double>(i) + chance(i ^ members[0].point)) * run;
    while (passed <= row && at + 1 < members.size()) {
      passed += members[++at].weight;
    }
    add_weight(drawn, members[at].point, run);
  }
  return drawn;
}

Ruler::Ruler(const Points& points) : points_(&points) {
  if (points.metric == Metric::jaccard) {
    sets_ = pack_items(points.coordinates, points.item_count);
  }
}

void Ruler::from(Index point, std::span<const Member> members,
                 std::vector<double>& distances) const {
  distances.resize(members.size());
  if (sets_) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Index other = members[i].point;
      const double common = other == point ? sets_->sizes[point] : sets_->common(point, other);
      const double either = sets_->sizes[point] + sets_->sizes[other] - common;
      distances[i] = (either - common) / either;
    }
    return;
  }
  const Points& points = *points_;
  const Row from = points.coordinates.row(point);
  const double per_unit = 1 / points.unit;
  with_measure(points, [&](const auto& measure) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      distances[i] =
          measure.distance(measure.key(from, points.coordinates.row(members[i].point))) * per_unit;
    }
  });
}

std::size_t affordable_points(const Points& points) {
  const double columns =
      points.metric == Metric::precomputed
          ? 0
          : static_cast<double>(points.coordinates.values.size()) / points.size();
  // A pair costs about as much as 12 columns before it has any.
  return static_cast<std::size_t>(std::max(std::sqrt(6e8 / (columns + 12)), 1000.0));
}

} // namespace coppice
