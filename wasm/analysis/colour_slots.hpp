#pragma once

#include "base/index.hpp"

#include <span>
#include <vector>

namespace coppice {

/// A cluster's place in the palette, from 0. It is also what a cluster's name is tied to.
using Slot = std::int32_t;
inline constexpr Slot no_slot = -1;

/// Colours come round again after so many slots, and pairs of colour and shape after so many, as
/// web/views/palette.ts has them.
inline constexpr Index palette_colours = 9;
inline constexpr Index palette_marks = 45;

/// A slot that is kept for whichever cluster holds `row`, as a named cluster's is.
struct Anchor {
  Index row;
  Slot slot;
};

/// An earlier result: a label for each row, and a slot for each label. It may be empty.
struct Colouring {
  std::span<const Label> labels;
  std::span<const Slot> slots;
};

/// A different slot for each of the labels 1..`cluster_count`, and `no_slot` for label 0. A former
/// cluster hands its slot to the cluster that has most of its rows; one that is offered several
/// takes that of its largest part. The rest take an anchor's slot or else the lowest free one.
/// But up to 9 clusters all differ in colour, and of more the largest 45 differ in mark: of two
/// alike, the smaller gives up its slot unless that is anchored. Linear time.
std::vector<Slot> colour_slots(std::span<const Label> labels, Index cluster_count,
                               const Colouring& former, std::span<const Anchor> anchors);

} // namespace coppice
