#include "cluster/hybrid/network.hpp"

#include <queue>

namespace coppice::hybrid {
namespace {

constexpr float highest = std::numeric_limits<float>::infinity();

Index across(const Border& border, Index from) { return border.a + border.b - from; }

void absorb(Border& border, const Border& other) {
  for (std::size_t scale = 0; scale < border.weight.size(); ++scale) {
    border.weight[scale] += other.weight[scale];
    border.pass[scale] = std::min(border.pass[scale], other.pass[scale]);
  }
}

/// The link from `point` to its neighbour of a given rank, as a border between the two.
Border link(const Spheres& spheres, Index point, Index other, double distance, Index rank) {
  const Spheres::Sphere& from = spheres.of[point];
  const Spheres::Sphere& to = spheres.of[other];
  const float length = spheres.level_of(distance);
  Border border{point, other};
  for (std::size_t scale = 0; scale < scale_neighbours.size(); ++scale) {
    const Index held = scale_neighbours[scale];
    border.weight[scale] = static_cast<float>(2 * (held - std::min(rank, held))) /
                           static_cast<float>(held * (held + 1));
    border.pass[scale] = std::max({from.level[scale], to.level[scale],
                                   length - std::min(from.crowding[scale], to.crowding[scale])});
  }
  return border;
}

/// Adds borders to a list that holds at most one for each far side `b`.
class BorderList {
public:
  explicit BorderList(Index regions) : places_(regions, no_index) {}

  void add(const Border& border) {
    if (Index& place = places_[border.b]; place == no_index) {
      place = static_cast<Index>(list_.size());
      list_.push_back(border);
    } else {
      absorb(list_[place], border);
    }
  }

  std::vector<Border> take() {
    for (const Border& border : list_) {
      places_[border.b] = no_index;
    }
    return std::exchange(list_, {});
  }

private:
  std::vector<Index> places_;
  std::vector<Border> list_;
};

Region measure_region(const Spheres& spheres, std::span<const Index> members) {
  Region region{static_cast<float>(members.size())};
  region.peak.fill(highest);
  for (const Index point : members) {
    for (std::size_t scale = 0; scale < scale_neighbours.size(); ++scale) {
      region.peak[scale] = std::min(region.peak[scale], spheres.of[point].level[scale]);
      region.levels[scale] += spheres.of[point].level[scale];
      region.level_squares[scale] +=
          spheres.of[point].level[scale] * spheres.of[point].level[scale];
      region.thinness[scale] += spheres.of[point].thinness[scale];
    }
  }
  return region;
}

} // namespace

Network::Network(const Spheres& spheres, std::span<const Index> regions, Index reach, Run& run)
    : regions_(std::ranges::max(regions) + 1), around_(regions_.size()),
      border_to_(regions_.size(), no_index), sets_(regions_.size()), count_(regions_.size()),
      points_(spheres.size()), scales_(spheres.scales) {
  std::vector<std::vector<Index>> members(count_);
  for (Index point = 0; point < points_; ++point) {
    members[regions[point]].push_back(point);
  }
  std::vector<std::vector<Border>> outward(count_);
  std::vector<BorderList> lists(run.threads(), BorderList(count_));
  run.for_chunks(count_, 32, [&](std::size_t begin, std::size_t end, unsigned worker) {
    for (Index id = begin; id < end; ++id) {
      regions_[id] = measure_region(spheres, members[id]);
      for (const Index point : members[id]) {
        for (Index rank = 0; rank < std::min(reach, spheres.neighbours.k); ++rank) {
          Border border = link(spheres, point, spheres.neighbours.of(point)[rank],
                               spheres.neighbours.distances_of(point)[rank], rank);
          border.a = id;
          border.b = regions[border.b];
          lists[worker].add(border);
        }
      }
      outward[id] = lists[worker].take();
    }
  });
  for (const auto [distance, a, b] : spheres.tree->edges) {
    if (regions[a] != regions[b]) {
      Border& border = outward[regions[a]].emplace_back(link(spheres, a, b, distance, no_index));
      border.a = regions[a];
      border.b = regions[b];
    }
  }

  // Each border is gathered, from both directions, at its lower-numbered side.
  for (Index id = count_; id-- > 0;) {
    for (Border border : std::exchange(outward[id], {})) {
      if (border.b > id) {
        lists[0].add(border);
      } else if (border.b < id) {
        std::swap(border.a, border.b);
        outward[border.a].push_back(border);
      } else {
        // A first region is so small that its width is a fixed share of its inner links.
        std::ranges::transform(border.weight, regions_[id].width.begin(),
                               [](float inner) { return inner / 4; });
      }
    }
    for (const Border& border : lists[0].take()) {
      around_[border.a].push_back(borders_.size());
      around_[border.b].push_back(borders_.size());
      borders_.push_back(border);
    }
  }
  versions_.resize(borders_.size());
}

Index Network::merge_across(Index border) {
  const Index kept = std::min(borders_[border].a, borders_[border].b);
  const Index lost = across(borders_[border], kept);
  Region& region = regions_[kept];
  const Region& other = regions_[lost];
  region.size += other.size;
  for (std::size_t scale = 0; scale < scales_; ++scale) {
    region.peak[scale] = std::min(region.peak[scale], other.peak[scale]);
    region.levels[scale] += other.levels[scale];
    region.level_squares[scale] += other.level_squares[scale];
    region.thinness[scale] += other.thinness[scale];
    region.width[scale] =
        std::max({region.width[scale], other.width[scale], borders_[border].weight[scale]});
  }
  versions_[border] = no_index;
  sets_.unite(kept, lost);
  --count_;

  std::vector<Index>& around = around_[kept];
  std::erase_if(around, [&](Index id) { return versions_[id] == no_index; });
  for (const Index id : around) {
    border_to_[across(borders_[id], kept)] = id;
  }
  for (const Index id : std::exchange(around_[lost], {})) {
    if (versions_[id] == no_index) {
      continue;
    }
    if (const Index beyond = across(borders_[id], lost); border_to_[beyond] == no_index) {
      borders_[id].a = kept;
      borders_[id].b = beyond;
      around.push_back(id);
    } else {
      absorb(borders_[border_to_[beyond]], borders_[id]);
      versions_[id] = no_index;
    }
  }
  for (const Index id : around) {
    border_to_[across(borders_[id], kept)] = no_index;
    ++versions_[id];
  }
  return kept;
}

void Network::merge(const std::function<float(const Border&)>& priority,
                    const std::function<bool(const Border&)>& accept, Index fewest) {
  // Each region queues only its best border. When a border changes, the side that grew queues
  // anew, so the best of all is always there.
  struct Offer {
    float priority;
    Index region;
    Index border;
    Index version;
    auto operator<=>(const Offer&) const = default;
  };
  std::priority_queue<Offer> offers;
  std::vector<Index> refused(borders_.size(), no_index);
  std::vector<Offer> latest(regions_.size());
  const auto is_open = [&](Index id) {
    return versions_[id] != no_index && versions_[id] != refused[id];
  };
  const auto offer_best = [&](Index region) {
    Offer best{-highest, region, no_index, 0};
    for (const Index id : around_[region]) {
      if (is_open(id)) {
        if (const float value = priority(borders_[id]); value > best.priority) {
          best = {value, region, id, versions_[id]};
        }
      }
    }
    latest[region] = best;
    if (best.border != no_index) {
      offers.push(best);
    }
  };
  for (Index region = 0; region < regions_.size(); ++region) {
    offer_best(region);
  }
  while (!offers.empty() && count_ > fewest) {
    const Offer offer = offers.top();
    offers.pop();
    if (offer != latest[offer.region]) {
      continue;
    }
    if (versions_[offer.border] != offer.version || !is_open(offer.border)) {
      offer_best(offer.region);
    } else if (accept(borders_[offer.border])) {
      offer_best(merge_across(offer.border));
    } else {
      refused[offer.border] = offer.version;
      offer_best(offer.region);
    }
  }
}

} // namespace coppice::hybrid
