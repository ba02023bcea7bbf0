#include "analysis/colour_slots.hpp"
#include "bindings/convert.hpp"
#include "cluster/algorithm.hpp"

namespace coppice::bindings {
namespace {

/// `anchor_pairs` holds a row and a slot for each anchor.
Int32Array slots_of(const Result& result, const Int32Array& former_labels,
                    const Int32Array& former_slots, const Int32Array& anchor_pairs) {
  const auto pairs = from_js<Slot>(anchor_pairs);
  std::vector<Anchor> anchors(pairs.size() / 2);
  for (std::size_t i = 0; i < anchors.size(); ++i) {
    anchors[i] = {static_cast<Index>(pairs[2 * i]), pairs[(2 * i) + 1]};
  }
  const auto labels = from_js<Label>(former_labels);
  const auto slots = from_js<Slot>(former_slots);
  return to_js(colour_slots(result.labels, result.cluster_count(), {labels, slots}, anchors));
}

} // namespace

EMSCRIPTEN_BINDINGS(continuity) {
  emscripten::function("colourSlots(result, formerLabels, formerSlots, anchorPairs)", &slots_of);
}

} // namespace coppice::bindings
