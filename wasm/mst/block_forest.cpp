// Which entry or component wins cannot be predicted, so these loops select rather than branch.
#include "mst/block_forest.hpp"

#include "spatial/leaves.hpp"

#include <numeric>

namespace coppice {
namespace {

constexpr Index lanes = 8;

} // namespace

BlockForest::BlockForest(Index most_points, Index length)
    : length_(length), width_((length + lanes) / lanes * lanes), others_(most_points * width_),
      locals_(others_.size()), keys_(others_.size()), components_(most_points + 1),
      names_(most_points), targets_(most_points), ranks_(most_points + 1), entries_(most_points),
      edges_(others_.size()) {}

void BlockForest::start(Index first_point, Index count) {
  first_ = first_point;
  count_ = count;
  is_sorted_ = true;
}

void BlockForest::list(Index point, const Index* others, const double* keys, double floor) {
  const Index at = (point - first_) * width_;
  const Index first = first_;
  const simd::U32 outside = simd::U32{} + count_;
  Index* own_others = &others_[at];
  Local* own_locals = &locals_[at];
  double* own_keys = &keys_[at];
  for (const Index* const end = others + width_; others != end; others += lanes) {
    const auto local = [&](std::size_t i) {
      return simd::as<simd::U16>(simd::min(simd::load<simd::U32>(others + i) - first, outside));
    };
    simd::store(own_locals, __builtin_shufflevector(local(0), local(4), 0, 2, 4, 6, 8, 10, 12, 14));
    unrolled<lanes / 4>([&](std::size_t i) {
      simd::store(own_others + 4 * i, simd::load<simd::U32>(others + 4 * i));
    });
    unrolled<lanes / 2>(
        [&](std::size_t i) { simd::store(own_keys + 2 * i, simd::load<simd::F64>(keys + 2 * i)); });
    own_others += lanes;
    own_locals += lanes;
    own_keys += lanes;
    keys += lanes;
  }
  locals_[at + length_] = static_cast<Local>(count_);
  keys_[at + length_] = floor;
}

void BlockForest::raise_to_cores(std::span<const double> cores) {
  is_sorted_ = false;
  const double* const own = &cores[first_];
  for (Index point = 0; point < count_; ++point) {
    for (Index at = point * width_; at < point * width_ + length_; ++at) {
      const Index other = locals_[at] == count_ ? point : locals_[at];
      keys_[at] = std::bit_cast<double>(
          std::max({bits_of(keys_[at]), bits_of(own[point]), bits_of(own[other])}));
    }
  }
}

inline std::uint32_t BlockForest::places_outside(Index point) const {
  const Local* const components = components_.data();
  const Local* listed = &locals_[point * width_];
  std::uint32_t places = 0;
  Index first = 0;
  do {
    simd::U16 theirs;
    unrolled<lanes>([&](std::size_t i) { theirs[i] = components[listed[i]]; });
    places |= simd::bits(simd::as<simd::U16>(theirs != components[point])) << first;
    listed += lanes;
  } while ((first += lanes) < width_);
  return places & ~0U >> (31 - length_);
}

void BlockForest::choose_exits() {
  const Index count = count_;
  const Index width = width_;
  const Index length = length_;
  const double* const keys = keys_.data();
  const Local* const locals = locals_.data();
  const auto rank_of = [&](Index entry) {
    return 2 * bits_of(keys[entry]) + static_cast<std::uint64_t>(locals[entry] == count);
  };
  for (Index point = 0; point < count; ++point) {
    const Index own = components_[point];
    std::uint64_t least = ranks_[own];
    Index best = entries_[own];
    const auto offer = [&](Index place) {
      const std::uint64_t rank = rank_of(point * width + place);
      best = rank < least ? point * width + place : best;
      least = std::min(least, rank);
    };
    const std::uint32_t places = places_outside(point);
    if (is_sorted_) {
      offer(std::countr_zero(places));
      offer(length);
    } else {
      for_slots(places, offer);
    }
    ranks_[own] = least;
    entries_[own] = best;
  }
}

void BlockForest::take_exits(Index count) {
  const std::span<Local> names(names_.data(), count);
  Local* const components = components_.data();
  // A name's own label will say where it goes, so all targets are read first.
  Local* const targets = targets_.data();
  for (Index i = 0; i < count; ++i) {
    const Local target = components[locals_[entries_[names[i]]]];
    targets[i] = ranks_[names[i]] % 2 == 0 ? target : names[i];
  }
  Edge* edge = &edges_[count_ - count];
  for (Index i = 0; i < count; ++i) {
    const Local own = names[i];
    const Index entry = entries_[own];
    // Keys never rise along exits. Where they stay level, going only to lower names rules out
    // cycles.
    const bool joins =
        ((ranks_[targets[i]] ^ ranks_[own]) | static_cast<std::uint64_t>(targets[i] < own)) != 0;
    components[own] = joins ? targets[i] : own;
    *edge = {keys_[entry], first_ + entry / width_, first_ + locals_[entry]};
    edge += static_cast<std::size_t>(joins);
  }
}

Index BlockForest::rename(Index count) {
  const std::span<Local> names(names_.data(), count);
  Local* const components = components_.data();
  for (Index moved = 1; moved != 0;) {
    moved = 0;
    for (const Local own : names) {
      const Local above = components[components[own]];
      moved |= above ^ (components[own] = components[above]);
    }
  }
  for (Index point = 0; point < count_; ++point) {
    components[point] = components[components[point]];
  }
  Index kept = 0;
  for (const Local own : names) {
    names[kept] = own;
    kept += static_cast<Index>(components[own] == own);
    ranks_[own] = ~std::uint64_t{0};
  }
  return kept;
}

Block BlockForest::grow(Index* components) {
  std::iota(components_.data(), &components_[count_] + 1, 0);
  std::iota(names_.data(), names_.data() + count_, 0);
  std::fill_n(ranks_.data(), count_ + 1, ~std::uint64_t{0});
  Index count = count_;
  for (bool is_worth_more = true; is_worth_more;) {
    choose_exits();
    take_exits(count);
    const Index before = std::exchange(count, rename(count));
    is_worth_more = before - count > count_ / 12;
  }

  Block block{{edges_.data(), edges_.data() + count_ - count}, {}, std::vector<Index>(count)};
  Local* const number_of_name = targets_.data();
  for (Index i = 0; i < count; ++i) {
    number_of_name[names_[i]] = static_cast<Local>(i);
  }
  Edge* link = edges_.data();
  for (Index point = 0; point < count_; ++point) {
    ++block.sizes[components[point] = number_of_name[components_[point]]];
    for_slots(places_outside(point) ^ bit(length_), [&](Index place) {
      *link++ = {keys_[point * width_ + place], first_ + point, others_[point * width_ + place]};
    });
  }
  block.links.assign(edges_.data(), link);
  return block;
}

} // namespace coppice
