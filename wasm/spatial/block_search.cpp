// The first sweep of a leaf may have to meet every other. It notes how near each part of the tree
// came, so later sweeps pass over nearly all of them, under any distance.
#include "spatial/search.hpp"

namespace coppice {
namespace {

constexpr float far = std::numeric_limits<float>::max();

/// Only the top of the tree is remembered, which keeps the memory linear.
constexpr Index most_remembered = 2048;

float least_of(const PerSlot<float>& keys) {
  simd::F32 least = four(keys, 0);
  unrolled<leaf_size / 4 - 1>(
      [&](std::size_t i) { least = simd::min(least, four(keys, 4 * i + 4)); });
  least = simd::min(least, __builtin_shufflevector(least, least, 2, 3, 0, 1));
  return simd::min(least, __builtin_shufflevector(least, least, 1, 0, 3, 2))[0];
}

class BlockSearch final : public Search {
public:
  BlockSearch(Layout layout, std::unique_ptr<Kernel> kernel)
      : Search(std::move(layout)), kernel_(std::move(kernel)),
        remembered_(std::min(tree().nodes(), most_remembered)),
        nearest_(std::size_t{remembered_} * tree().leaves()) {}

  void sweep(Seeker& seeker) const override {
    Sweep sweep{&seeker, std::span(nearest_).subspan(seeker.leaf * remembered_, remembered_),
                seeker.groups == nullptr && seeker.queries == tree().members(seeker.leaf)};
    float clearance = far;
    climb(seeker.leaf, [&](Index node) { clearance = std::min(clearance, visit(node, sweep)); });
    seeker.clearance.fill(clearance);
  }

  const Tolerance& tolerance() const override { return kernel_->tolerance; }
  Index shortlist_length() const override { return 15; }
  std::size_t grain() const override { return 1; }

private:
  struct Sweep {
    Seeker* seeker;
    std::span<float> nearest;
    /// Whether what it finds holds for the whole leaf.
    bool is_whole;
    std::vector<double> gaps = {};
  };

  /// Returns a bound: no rough key from a query to a stranger in the node is below it.
  float visit(Index node, Sweep& sweep) const {
    Seeker& seeker = *sweep.seeker;
    const Mask strangers = tree().is_empty(node) ? 0 : seeker.strangers_to(node);
    if (strangers == 0) {
      return far;
    }
    const auto reaching = [&](float key) {
      return strangers & slots_where([&](std::size_t i) { return key < four(seeker.reach, i); });
    };
    const Boxes* boxes = layout().boxes.get();
    const Index home = tree().node_of(seeker.leaf);
    float bound = node < remembered_ ? sweep.nearest[node] : 0;
    if (boxes != nullptr && reaching(bound) != 0) {
      bound = std::max(bound, tolerance().rough(boxes->key_between(home, node, sweep.gaps)));
    }
    if (const Mask slots = reaching(bound); slots != 0 && tree().is_leaf(node)) {
      const float least = scan(tree().leaf_of(node), slots, seeker);
      bound = slots == strangers ? least : std::min(bound, least);
    } else if (slots != 0) {
      const Index nearer = boxes != nullptr ? boxes->nearer_child(node, home) : 2 * node;
      const float first = visit(nearer, sweep);
      bound = std::max(bound, std::min(first, visit(nearer ^ 1U, sweep)));
    }
    if (sweep.is_whole && node < remembered_ && node != home) {
      sweep.nearest[node] = bound;
    }
    return bound;
  }

  float scan(Index other, Mask slots, Seeker& seeker) const {
    kernel_->to_leaf(seeker.leaf, slots, other, seeker.tile);
    float least = far;
    Mask finders = 0;
    for_slots(slots, [&](Index slot) {
      const float own = least_of(seeker.tile[slot]);
      least = std::min(least, own);
      finders |= static_cast<Mask>(own < seeker.reach[slot]) << slot;
    });
    if (finders != 0) {
      seeker.take(other, finders);
    }
    return least;
  }

  std::unique_ptr<Kernel> kernel_;
  Index remembered_;
  /// For each leaf and node, the bound that the last whole sweep found.
  mutable std::vector<float> nearest_;
};

} // namespace

std::unique_ptr<Search> make_block_search(Layout layout, std::unique_ptr<Kernel> kernel) {
  return std::make_unique<BlockSearch>(std::move(layout), std::move(kernel));
}

} // namespace coppice
