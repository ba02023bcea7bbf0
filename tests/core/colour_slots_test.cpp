#include "analysis/colour_slots.hpp"
#include "base/hash.hpp"

#include <gtest/gtest.h>

#include <set>

namespace coppice {
namespace {

using Labels = std::vector<Label>;
using Slots = std::vector<Slot>;

TEST(ColourSlots, GoToTheLargerPartOfASplitAndComeFromTheLargerPartOfAMerge) {
  const Labels two{1, 1, 1, 1, 1, 2, 2, 2, 2};
  const Labels three{2, 2, 2, 3, 3, 1, 1, 1, 1};
  EXPECT_EQ(colour_slots(three, 3, {two, Slots{no_slot, 0, 4}}, {}), (Slots{no_slot, 4, 0, 1}));
  EXPECT_EQ(colour_slots(two, 2, {three, Slots{no_slot, 4, 7, 1}}, {}), (Slots{no_slot, 7, 4}));
}

TEST(ColourSlots, OfTwoAlikeTheSmallerChangesUnlessItIsNamed) {
  const Labels labels{1, 1, 2};
  const Slots alike{no_slot, 0, 9};
  EXPECT_EQ(colour_slots(labels, 2, {labels, alike}, {}), (Slots{no_slot, 0, 1}));
  EXPECT_EQ(colour_slots(labels, 2, {labels, alike}, std::vector<Anchor>{{2, 9}}),
            (Slots{no_slot, 1, 9}));
}

std::size_t different(std::span<const Slot> slots, Index period) {
  std::set<Index> looks;
  for (const Slot slot : slots) {
    looks.insert(static_cast<Index>(slot) % period);
  }
  return looks.size();
}

TEST(ColourSlots, StayApartAndHoldStillThroughAnyCuts) {
  Labels former;
  Slots slots;
  for (std::uint64_t cut = 0; cut < 200; ++cut) {
    const auto count = static_cast<Index>(1 + mix(cut) % (cut % 2 == 0 ? 12 : 150));
    Labels labels(400);
    for (Index row = 0; row < labels.size(); ++row) {
      labels[row] = static_cast<Label>(1 + (row < count ? row : mix(cut << 16U | row) % count));
    }
    slots = colour_slots(labels, count, {former, slots}, {});
    former = labels;
    const auto own = std::span(slots).subspan(1);
    const Index looks = count <= palette_colours ? palette_colours : palette_marks;
    EXPECT_EQ(different(own, no_index), count);
    EXPECT_EQ(different(own.first(std::min(count, looks)), looks), std::min(count, looks));
    EXPECT_EQ(colour_slots(labels, count, {former, slots}, {}), slots);
  }
}

} // namespace
} // namespace coppice
