#include "cluster/hybrid/network.hpp"

#include "analysis/cluster_range.hpp"
#include "base/simd.hpp"

#include <queue>

namespace coppice::hybrid {
namespace {

constexpr float highest = std::numeric_limits<float>::infinity();

Index across(const Border& border, Index from) { return border.a + border.b - from; }

/// `combine` of the values at each scale, on vectors: the least of two floats would be a branch.
template <class Combine, class... Values>
ByScale at_each_scale(Combine combine, const Values&... values) {
  static_assert(scale_neighbours.size() == 5);
  const simd::F32 first = combine(simd::load<simd::F32>(values.data())...);
  const simd::F32 last = combine(simd::splat(values.back())...);
  ByScale combined{};
  simd::store(combined.data(), first);
  combined.back() = last[0];
  return combined;
}

constexpr auto least = [](simd::F32 a, simd::F32 b) { return simd::min(a, b); };
constexpr auto greatest = [](simd::F32 a, simd::F32 b) { return simd::max(a, b); };

void absorb(Border& border, const Border& other) {
  border.weight = at_each_scale(std::plus{}, border.weight, other.weight);
  border.pass = at_each_scale(least, border.pass, other.pass);
}

void absorb(Region& region, const Region& other) {
  region = {region.size + other.size,
            at_each_scale(least, region.peak, other.peak),
            at_each_scale(std::plus{}, region.levels, other.levels),
            at_each_scale(std::plus{}, region.level_squares, other.level_squares),
            at_each_scale(std::plus{}, region.thinness, other.thinness),
            at_each_scale(greatest, region.width, other.width)};
}

/// The weight of a link to the neighbour of each rank.
constexpr auto link_weights = [] {
  std::array<ByScale, scale_neighbours.back()> weights{};
  for (std::size_t scale = 0; scale < scale_neighbours.size(); ++scale) {
    const Index held = scale_neighbours[scale];
    for (Index rank = 0; rank < held; ++rank) {
      weights[rank][scale] =
          static_cast<float>(2 * (held - rank)) / static_cast<float>(held * (held + 1));
    }
  }
  return weights;
}();

/// The level at which a link between two points can be crossed, given that of its length.
ByScale pass_between(const Spheres::Sphere& from, const Spheres::Sphere& to, float length) {
  const auto crossing = [=](simd::F32 level, simd::F32 crowding) {
    return simd::max(level, length - crowding);
  };
  return at_each_scale(crossing, at_each_scale(greatest, from.level, to.level),
                       at_each_scale(least, from.crowding, to.crowding));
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

  /// Empties the list. What it returns lasts until the next call.
  std::span<const Border> take() {
    for (const Border& border : list_) {
      places_[border.b] = no_index;
    }
    taken_.clear();
    taken_.swap(list_);
    return taken_;
  }

private:
  std::vector<Index> places_;
  std::vector<Border> list_, taken_;
};

Region measure_region(const Spheres& spheres, std::span<const Index> members) {
  Region region;
  region.peak.fill(highest);
  for (const Index point : members) {
    const auto& [level, crowding, thinness] = spheres.of[point];
    absorb(region, {1, level, level, at_each_scale(std::multiplies{}, level, level), thinness});
  }
  return region;
}

} // namespace

Network::Network(const Spheres& spheres, std::span<const Index> regions, Index reach, Run& run)
    : regions_(std::ranges::max(regions) + 1), around_(regions_.size()),
      border_to_(regions_.size(), no_index), sets_(regions_.size()), count_(regions_.size()),
      points_(spheres.size()), scales_(spheres.scales) {
  const Members members(regions, {0, count_});
  const Index k = spheres.neighbours.k;
  std::vector<std::vector<Border>> outward(count_);
  std::vector<BorderList> lists(run.threads(), BorderList(count_));
  run.for_chunks(count_, 32, [&](std::size_t begin, std::size_t end, unsigned worker) {
    for (Index id = begin; id < end; ++id) {
      regions_[id] = measure_region(spheres, members.of(id));
      for (const Index point : members.of(id)) {
        for (Index rank = 0; rank < std::min(reach, k); ++rank) {
          const Index other = spheres.neighbours.of(point)[rank];
          lists[worker].add({id, regions[other], link_weights[rank],
                             pass_between(spheres.of[point], spheres.of[other],
                                          spheres.link_levels[point * k + rank])});
        }
      }
      const std::span<const Border> found = lists[worker].take();
      // With room for most of those that are handed over below.
      outward[id].reserve(2 * found.size());
      outward[id].assign(found.begin(), found.end());
      around_[id].reserve(2 * found.size());
    }
  });
  for (const auto [distance, a, b] : spheres.tree->edges) {
    if (regions[a] != regions[b]) {
      outward[regions[a]].push_back(
          {regions[a],
           regions[b],
           {},
           pass_between(spheres.of[a], spheres.of[b], spheres.level_of(distance))});
    }
  }
  gather_borders(std::move(outward));
}

/// Each border is gathered, from both directions, at its lower-numbered side.
void Network::gather_borders(std::vector<std::vector<Border>> outward) {
  BorderList list(count_);
  for (Index id = count_; id-- > 0;) {
    for (Border border : std::exchange(outward[id], {})) {
      if (border.b > id) {
        list.add(border);
      } else if (border.b < id) {
        std::swap(border.a, border.b);
        outward[border.a].push_back(border);
      } else {
        // A first region is so small that its width is a fixed share of its inner links.
        std::ranges::transform(border.weight, regions_[id].width.begin(),
                               [](float inner) { return inner / 4; });
      }
    }
    for (const Border& border : list.take()) {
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
  absorb(regions_[kept], regions_[lost]);
  regions_[kept].width = at_each_scale(greatest, regions_[kept].width, borders_[border].weight);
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

void Network::merge(FunctionRef<float(const Border&)> priority,
                    FunctionRef<bool(const Border&)> accept, Index fewest) {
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
