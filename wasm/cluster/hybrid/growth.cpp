#include "cluster/hybrid/growth.hpp"

#include "base/sort.hpp"
#include "cluster/hybrid/evidence.hpp"

#include <cmath>

namespace coppice::hybrid {
namespace {

/// Below this, evidence is too faint to set the order of the merges.
constexpr float faint = -7;
/// The scale whose links tell which points are close, and the one that tells dense from sparse.
constexpr std::size_t near_scale = 1;
constexpr std::size_t wide_scale = 3;

std::size_t fitting(std::size_t scale, const Network& network) {
  return std::min(scale, network.scales() - 1);
}

float attraction(const Network& network, const Border& border, const Growth& growth) {
  return std::log(border.weight[fitting(growth.link_scale, network)] + 1e-6F) -
         growth.density_first * border.pass[fitting(growth.density_scale, network)];
}

/// Small regions go first, so that regions grow evenly and their widths can be read off the merges.
float even_attraction(const Network& network, const Border& border, const Growth& growth) {
  // With many columns most borders have links only at the widest scales. They can wait.
  if (border.weight[fitting(growth.link_scale, network)] == 0) {
    return std::numeric_limits<float>::lowest();
  }
  const auto [small, large] =
      std::minmax(network.region(border.a).size, network.region(border.b).size);
  return attraction(network, border, growth) - std::log(small) - 0.8F * std::log(large);
}

} // namespace

std::vector<Index> group_close_points(const Spheres& spheres) {
  Run run;
  std::vector<Index> alone(spheres.size());
  std::iota(alone.begin(), alone.end(), Index{0});
  Network network(spheres, alone, scale_neighbours[near_scale], run);
  const std::size_t scale = fitting(near_scale, network);
  network.merge(
      [&](const Border& border) {
        return border.weight[scale] /
               (network.region(border.a).size * network.region(border.b).size);
      },
      [](const Border&) { return true; }, std::clamp<Index>(spheres.size() / 6, 100, 1200));
  return network.partition();
}

Ladder::Ladder(Network network, const Growth& growth) {
  network.merge([&](const Border& border) { return even_attraction(network, border, growth); },
                [&](const Border& border) { return evidence(network, border) < faint; });
  groups_ = network.partition();
  // A trial run finds the strongest border, by which the others are then judged.
  merges_ = climb(network, 0);
  if (!merges_.empty() && merges_.back().threshold > 0) {
    merges_ = climb(std::move(network), merges_.back().threshold);
  }
}

std::vector<Ladder::Merge> Ladder::climb(Network network, float strongest) const {
  std::vector<Merge> merges;
  float threshold = faint;
  network.merge([&](const Border& border) { return -evidence(network, border, strongest); },
                [&](const Border& border) {
                  threshold = std::max(threshold, evidence(network, border, strongest));
                  merges.push_back({groups_[border.a], groups_[border.b], threshold});
                  return true;
                });
  return merges;
}

Index Ladder::clusters_at(float threshold) const {
  return 1 + (merges_.end() - std::ranges::upper_bound(merges_, threshold, {}, &Merge::threshold));
}

float Ladder::lifetime(Index clusters) const {
  const Index done = most_clusters() - clusters;
  if (done == merges_.size()) {
    return 0;
  }
  const auto squeezed = [](float threshold) { return threshold / (std::abs(threshold) + 3); };
  return squeezed(merges_[done].threshold) -
         squeezed(done == 0 ? faint : merges_[done - 1].threshold);
}

std::vector<Label> Ladder::labels(Index clusters) const {
  UnionFind sets(most_clusters());
  for (const Merge& merge : std::span(merges_).first(most_clusters() - clusters)) {
    sets.unite(merge.a, merge.b);
  }
  const std::vector<Index> cluster_of = std::move(sets).into_sets();
  std::vector<Label> labels(groups_.size());
  std::ranges::transform(groups_, labels.begin(),
                         [&](Index group) { return static_cast<Label>(cluster_of[group] + 1); });
  return labels;
}

std::vector<Label> dense_halves(const Network& network, std::vector<Label> labels, Run& run) {
  std::vector<float> room(labels.size() + 1);
  std::vector<Keyed> by_level(labels.size());
  for (Index id = 0; id < labels.size(); ++id) {
    room[labels[id]] += network.region(id).size / 2;
    by_level[id] = {ordered_bits(network.region(id).peak[fitting(wide_scale, network)]), id};
  }
  sort_keyed(by_level, run);
  for (const auto [level, id, extra] : by_level) {
    if (room[labels[id]] > 0) {
      room[labels[id]] -= network.region(id).size;
    } else {
      labels[id] = 0;
    }
  }
  return labels;
}

std::vector<Label> flood(Network network, std::vector<Label> labels) {
  network.merge(
      [&](const Border& border) {
        return attraction(network, border, {near_scale, wide_scale, 10});
      },
      [&](const Border& border) {
        Label& a = labels[border.a];
        Label& b = labels[border.b];
        if (a == 0 || b == 0) {
          a = b = a + b;
        }
        return a == b;
      });
  // A region's first member is the one that has kept its label up to date.
  std::vector<Label> of_region;
  const std::vector<Index> regions = network.partition();
  for (Index id = 0; id < labels.size(); ++id) {
    if (regions[id] == of_region.size()) {
      of_region.push_back(labels[id]);
    }
    labels[id] = of_region[regions[id]];
  }
  return labels;
}

void smooth(const Spheres& spheres, std::vector<Label>& labels, Run& run) {
  const Index reach = std::min({Index{10}, spheres.neighbours.k, spheres.size() / 4});
  for (int round = 0; round < 3; ++round) {
    const std::vector<Label> before = labels;
    run.for_each(labels.size(), 1024, [&](std::size_t point) {
      const auto others = spheres.neighbours.of(point).first(reach);
      const auto votes = [&](Label label) {
        Index sum = label == before[point] ? reach : 0;
        for (Index rank = 0; rank < reach; ++rank) {
          sum += before[others[rank]] == label ? reach - rank : 0;
        }
        return sum;
      };
      for (const Index other : others) {
        if (before[other] != labels[point] && votes(before[other]) > votes(labels[point])) {
          labels[point] = before[other];
        }
      }
    });
  }
}

} // namespace coppice::hybrid
