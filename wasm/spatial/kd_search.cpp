#include "spatial/search.hpp"

namespace coppice {
namespace {

class KdSearch final : public Search {
public:
  KdSearch(Layout layout, std::unique_ptr<BoxKernel> kernel)
      : Search(std::move(layout)), kernel_(std::move(kernel)) {}

  void sweep(Seeker& seeker) const override {
    constexpr float far = std::numeric_limits<float>::max();
    const Index home = tree().node_of(seeker.leaf);
    // For each step of the climb. Most of the way up, the whole leaf is far from the other side.
    std::array<float, 32> gaps{};
    kernel_->to_siblings(home, std::span(gaps).subspan(1, std::bit_width(home) - 1));
    seeker.clearance.fill(far);
    float farthest = far;
    float passed = far;
    climb(home, [&, gap = gaps.begin()](Index node) mutable {
      if (*gap < farthest) {
        visit(node, seeker);
        farthest = greatest_of(seeker.reach);
      } else {
        passed = simd::min(simd::splat(passed), simd::splat(*gap))[0];
      }
      ++gap;
    });
    for (float& clearance : seeker.clearance) {
      clearance = simd::min(clearance, passed);
    }
  }

  const Tolerance& tolerance() const override { return kernel_->tolerance; }
  bool prunes_by_boxes() const override { return true; }
  Index shortlist_length() const override { return is_flat() ? 7 : 5; }
  std::size_t grain() const override { return is_flat() ? 64 : 8; }

private:
  /// In so few columns a sweep is quick, and a longer list costs little more.
  bool is_flat() const { return layout().columns() <= 3; }

  void visit(Index node, Seeker& seeker) const {
    Mask slots = tree().is_empty(node) ? 0 : seeker.strangers_to(node);
    if (slots == 0) {
      return;
    }
    alignas(16) PerSlot<float> keys;
    kernel_->to_box(seeker.leaf, node, keys);
    slots &= slots_where([&](std::size_t i) { return four(keys, i) < four(seeker.reach, i); });
    if (slots != 0 && !tree().is_leaf(node)) {
      const Index nearer = boxes().nearer_child(node, tree().node_of(seeker.leaf));
      visit(nearer, seeker);
      visit(nearer ^ 1U, seeker);
      return;
    }
    if (seeker.groups != nullptr) {
      unrolled<leaf_size / 4>([&](std::size_t i) {
        simd::store(&seeker.clearance[4 * i],
                    simd::min(four(seeker.clearance, 4 * i), four(keys, 4 * i)));
      });
    }
    if (slots != 0) {
      kernel_->to_leaf(seeker.leaf, slots, tree().leaf_of(node), seeker.tile);
      seeker.take(tree().leaf_of(node), slots);
    }
  }

  std::unique_ptr<BoxKernel> kernel_;
};

} // namespace

std::unique_ptr<Search> make_kd_search(Layout layout, std::unique_ptr<BoxKernel> kernel) {
  return std::make_unique<KdSearch>(std::move(layout), std::move(kernel));
}

} // namespace coppice
