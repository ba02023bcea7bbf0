// The first sweep of a leaf may have to meet every other. It notes how near each part of the tree
// came, so later sweeps pass over nearly all of them, under any distance.
#include "spatial/search.hpp"

namespace coppice {
namespace {

constexpr float far = std::numeric_limits<float>::max();

/// Only the top of the tree is remembered, which keeps the memory linear.
constexpr Index most_remembered = 2048;

class BlockSearch final : public Search {
public:
  BlockSearch(Layout layout, std::unique_ptr<Kernel> kernel)
      : Search(std::move(layout)), kernel_(std::move(kernel)),
        remembered_(std::min(tree().nodes(), most_remembered)),
        nearest_(std::size_t{remembered_} * tree().leaves()) {}

  void sweep(Seeker& seeker) const override {
    Sweep sweep{&seeker, std::span(nearest_).subspan(seeker.leaf * remembered_, remembered_)};
    seeker.clearance.fill(0);
    climb(tree().node_of(seeker.leaf), [&](Index node) { visit(node, sweep); });
  }

  const Tolerance& tolerance() const override { return kernel_->tolerance; }
  bool prunes_by_boxes() const override { return false; }
  Index shortlist_length() const override { return 15; }
  std::size_t grain() const override { return 1; }

private:
  struct Sweep {
    Seeker* seeker;
    std::span<float> nearest;
    std::vector<double> gaps = {};
  };

  /// Returns a bound that no rough key from the seeker's leaf to the node is below.
  float visit(Index node, Sweep& sweep) const {
    if (tree().is_empty(node)) {
      return far;
    }
    Seeker& seeker = *sweep.seeker;
    const Boxes* boxes = layout().boxes.get();
    const Index home = tree().node_of(seeker.leaf);
    float bound = node < remembered_ ? sweep.nearest[node] : 0;
    Mask slots = seeker.strangers_to(node);
    const auto raise_to = [&](float key) {
      bound = std::max(bound, key);
      slots &= slots_where([&](std::size_t i) { return bound < four(seeker.reach, i); });
    };
    raise_to(0);
    if (slots != 0 && boxes != nullptr) {
      raise_to(tolerance().rough(boxes->key_between(home, node, sweep.gaps)));
    }
    if (std::popcount(slots) > 4 && tree().is_leaf(node)) {
      raise_to(kernel_->between(seeker.leaf, tree().leaf_of(node)));
    }
    if (slots != 0 && tree().is_leaf(node)) {
      raise_to(scan(tree().leaf_of(node), slots, seeker));
    } else if (slots != 0) {
      const Index nearer = boxes != nullptr ? boxes->nearer_child(node, home) : 2 * node;
      const float first = visit(nearer, sweep);
      raise_to(std::min(first, visit(nearer ^ 1U, sweep)));
    }
    if (node < remembered_ && node != home) {
      sweep.nearest[node] = bound;
    }
    return bound;
  }

  /// Returns the least rough key if it has measured from the whole leaf, and otherwise 0.
  float scan(Index other, Mask slots, Seeker& seeker) const {
    const Mask members = tree().members(seeker.leaf);
    // A few more rows now may spare all of them later.
    const Mask rows = std::popcount(members & ~slots) <= 6 ? members : slots;
    kernel_->to_leaf(seeker.leaf, rows, other, seeker.tile);
    float least = far;
    Mask finders = 0;
    for_slots(rows, [&](Index slot) {
      const float own = least_of(seeker.tile[slot]);
      least = std::min(least, own);
      finders |= static_cast<Mask>(own < seeker.reach[slot]) << slot;
    });
    if ((finders & slots) != 0) {
      seeker.take(other, finders & slots);
    }
    return rows == members ? least : 0;
  }

  std::unique_ptr<Kernel> kernel_;
  Index remembered_;
  /// For each leaf and node, the best bound that a sweep has found.
  mutable std::vector<float> nearest_;
};

} // namespace

std::unique_ptr<Search> make_block_search(Layout layout, std::unique_ptr<Kernel> kernel) {
  return std::make_unique<BlockSearch>(std::move(layout), std::move(kernel));
}

} // namespace coppice
