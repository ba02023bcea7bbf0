#include "analysis/colour_slots.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

struct Share {
  Label label = 0;
  Index rows = 0;
};

/// For each former label, the present cluster that has most of its rows.
std::vector<Share> heirs(std::span<const Label> labels, Index cluster_count,
                         const Colouring& former) {
  const std::size_t rows = std::min(labels.size(), former.labels.size());
  std::vector<Index> next(former.slots.size() + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    ++next[former.labels[row] + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<Label> grouped(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    grouped[next[former.labels[row]]++] = labels[row];
  }

  std::vector<Share> best(former.slots.size());
  std::vector<Index> tally(cluster_count + 1);
  for (std::size_t old = 1; old < best.size(); ++old) {
    const auto group = std::span(grouped).subspan(next[old - 1], next[old] - next[old - 1]);
    for (const Label label : group) {
      ++tally[label];
    }
    for (const Label label : group) {
      const Index shared = std::exchange(tally[label], 0);
      const bool is_better =
          shared > best[old].rows || (shared == best[old].rows && label < best[old].label);
      if (label != 0 && is_better) {
        best[old] = {label, shared};
      }
    }
  }
  return best;
}

std::vector<Slot> inherited_slots(std::span<const Label> labels, Index cluster_count,
                                  const Colouring& former, std::span<const Anchor> anchors) {
  std::vector<Slot> slots(cluster_count + 1, no_slot);
  std::vector<Index> inherited_rows(slots.size());
  const std::vector<Share> shares = heirs(labels, cluster_count, former);
  for (std::size_t old = 1; old < shares.size(); ++old) {
    if (const auto [label, rows] = shares[old]; rows > inherited_rows[label]) {
      slots[label] = former.slots[old];
      inherited_rows[label] = rows;
    }
  }
  for (const auto [row, slot] : anchors) {
    const Label label = row < labels.size() ? labels[row] : 0;
    if (label != 0 && slots[label] == no_slot && std::ranges::find(slots, slot) == slots.end()) {
      slots[label] = slot;
    }
  }
  return slots;
}

/// Takes the slot from each of `leading` that looks like a larger or a named one, unless it is
/// named itself. Returns which of the `looks` are then in use.
std::vector<bool> drop_lookalikes(std::span<Slot> leading, Index looks,
                                  std::span<const Anchor> anchors) {
  std::vector<bool> in_use(looks);
  for (const bool named : {true, false}) {
    for (Slot& slot : leading) {
      if (slot == no_slot ||
          named != (std::ranges::find(anchors, slot, &Anchor::slot) != anchors.end())) {
        continue;
      }
      const Index look = static_cast<Index>(slot) % looks;
      slot = in_use[look] && !named ? no_slot : slot;
      in_use[look] = true;
    }
  }
  return in_use;
}

} // namespace

std::vector<Slot> colour_slots(std::span<const Label> labels, Index cluster_count,
                               const Colouring& former, std::span<const Anchor> anchors) {
  std::vector<Slot> slots = inherited_slots(labels, cluster_count, former, anchors);
  const Index looks = cluster_count <= palette_colours ? palette_colours : palette_marks;
  const auto leading = std::span(slots).subspan(1, std::min(cluster_count, looks));
  std::vector<bool> in_use = drop_lookalikes(leading, looks, anchors);

  // Within so many slots, every look has a free one.
  std::vector<bool> taken((slots.size() + anchors.size()) * looks);
  const auto take = [&](Slot slot) {
    if (static_cast<Index>(slot) < taken.size()) {
      taken[slot] = true;
    }
  };
  std::ranges::for_each(slots, take);
  std::ranges::for_each(anchors, take, &Anchor::slot);
  Index lowest = 0;
  for (Index label = 1; label <= cluster_count; ++label) {
    // The leading clusters pass over free slots, which the rest may then have.
    lowest = label == looks + 1 ? 0 : lowest;
    for (; slots[label] == no_slot; ++lowest) {
      if (!taken[lowest] && (label > looks || !in_use[lowest % looks])) {
        slots[label] = static_cast<Slot>(lowest);
        taken[lowest] = true;
        in_use[lowest % looks] = true;
      }
    }
  }
  return slots;
}

} // namespace coppice
