#include "analysis/colour_slots.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace coppice {
namespace {

/// Slots below this differ in colour. A higher one is handed on only among as many clusters, so
/// that the few that are left of very many do not look alike.
constexpr Index distinct_slots = 9;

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

} // namespace

std::vector<Slot> colour_slots(std::span<const Label> labels, Index cluster_count,
                               const Colouring& former, std::span<const Anchor> anchors) {
  const auto is_anchored = [&](Slot slot) {
    return std::ranges::find(anchors, slot, &Anchor::slot) != anchors.end();
  };
  const auto limit = static_cast<Slot>(std::max(cluster_count, distinct_slots));
  std::vector<Slot> slots(cluster_count + 1, no_slot);
  std::vector<Index> inherited_rows(slots.size());
  const std::vector<Share> shares = heirs(labels, cluster_count, former);
  for (std::size_t old = 1; old < shares.size(); ++old) {
    const auto [label, rows] = shares[old];
    const Slot slot = former.slots[old];
    if (rows > inherited_rows[label] && (slot < limit || is_anchored(slot))) {
      slots[label] = slot;
      inherited_rows[label] = rows;
    }
  }

  for (const auto [row, slot] : anchors) {
    const Label label = row < labels.size() ? labels[row] : 0;
    if (label != 0 && slots[label] == no_slot && std::ranges::find(slots, slot) == slots.end()) {
      slots[label] = slot;
    }
  }

  std::vector<std::uint8_t> taken(slots.size() + anchors.size());
  const auto take = [&](Slot slot) {
    if (static_cast<Index>(slot) < taken.size()) {
      taken[slot] = 1;
    }
  };
  std::ranges::for_each(slots, take);
  std::ranges::for_each(anchors, take, &Anchor::slot);
  Slot lowest = 0;
  for (Slot& slot : std::span(slots).subspan(1)) {
    while (slot == no_slot) {
      slot = taken[lowest] != 0 ? no_slot : lowest;
      ++lowest;
    }
  }
  return slots;
}

} // namespace coppice
