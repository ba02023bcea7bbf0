#include "cluster/rock/judge.hpp"
#include "cluster/rock/latent_classes.hpp"

namespace coppice::rock {
namespace {

/// Short rows say little each, so more of them are heard: this many items in all.
std::size_t rows_to_hear(const Items& items) {
  constexpr double wanted_items = 40'000;
  return static_cast<std::size_t>(
      std::clamp(wanted_items / (items.row_length() + 1), 512.0, 8192.0));
}

class ItemJudge final : public Judge {
public:
  ItemJudge(const Similarity& similarity, const Items& items)
      : sample_(&similarity.sample()), items_(&items), sample_rows_(items.rows_of(*sample_)),
        heard_rows_(items.rows_of(sample_rows(similarity.points(), rows_to_hear(items)))) {}

  double score(const Cut& cut, Threshold /*threshold*/) const override {
    constexpr unsigned steps = 8;
    if (!LatentClasses::can_hold(*items_, cut.count)) {
      return std::numeric_limits<double>::lowest();
    }
    Run alone;
    LatentClasses classes(*items_, *sample_, sample_rows_, cut);
    classes.fit(heard_rows_, steps, alone);
    return classes.evidence();
  }

  std::vector<double> clarity(std::span<const double> scores) const override {
    std::vector<double> gains(scores.size());
    const double whole = std::ranges::max(scores) - scores[0];
    for (std::size_t i = 1; i < scores.size(); ++i) {
      gains[i] = scores[i] - scores[0] - 0.02 * whole * static_cast<double>(i);
    }
    return gains;
  }

  bool has_seen_enough(std::span<const double> scores) const override {
    constexpr std::ptrdiff_t patience = 3;
    return scores.end() - std::ranges::max_element(scores) > patience;
  }

private:
  const Sample* sample_;
  const Items* items_;
  ItemRows sample_rows_, heard_rows_;
};

} // namespace

std::unique_ptr<Judge> judge_by_items(const Similarity& similarity, const Items& items) {
  return std::make_unique<ItemJudge>(similarity, items);
}

} // namespace coppice::rock
