#include "cluster/rock/cuts.hpp"

#include "base/union_find.hpp"

#include <optional>

namespace coppice::rock {
namespace {

Index least_size(const Sample& sample, Index k) {
  constexpr Index parts = 10;
  return (sample.size() + parts * k - 1) / (parts * k);
}

struct Step {
  std::size_t merges;
  Index large_clusters;
};

std::optional<Step> last_step_with(const Sample& sample, std::span<const Merge> merges, Index k,
                                   Index least) {
  std::vector<Index> sizes = sample.weights;
  const auto is_large = [&](Index size) { return static_cast<Index>(size >= least); };
  auto large = static_cast<Index>(std::ranges::count_if(sizes, is_large));
  std::optional<Step> last;
  for (std::size_t step = 0;; ++step) {
    if (large >= k) {
      last = {step, large};
    }
    if (step == merges.size()) {
      return last;
    }
    const auto [goodness, a, b] = merges[step];
    large += is_large(sizes[a] + sizes[b]) - is_large(sizes[a]) - is_large(sizes[b]);
    sizes[a] += sizes[b];
  }
}

} // namespace

Cut plain_cut(Index members, std::span<const Merge> merges, std::size_t step) {
  UnionFind clusters(members);
  for (const Merge& merge : merges.first(step)) {
    clusters.unite(merge.a, merge.b);
  }
  return {step, static_cast<Index>(members - step), std::move(clusters).into_sets()};
}

Cut cut_without_strays(const Sample& sample, std::span<const Merge> merges, Index k) {
  Index least = least_size(sample, k);
  std::optional<Step> step = last_step_with(sample, merges, k, least);
  while (!step && least > 1) {
    least /= 2;
    step = last_step_with(sample, merges, k, least);
  }
  Step chosen = step.value_or(Step{});
  // Where links ran out, the even share is that of the clusters which remain.
  while (least_size(sample, std::max(chosen.large_clusters, k)) < least) {
    least = least_size(sample, chosen.large_clusters);
    chosen = last_step_with(sample, merges.first(chosen.merges), k, least).value_or(chosen);
  }

  Cut cut = plain_cut(sample.size(), merges, chosen.merges);
  std::vector<Index> sizes(cut.count);
  for (Index member = 0; member < sample.size(); ++member) {
    sizes[cut.cluster_of[member]] += sample.weights[member];
  }
  cut.count = 0;
  std::vector<Index> renamed(sizes.size());
  std::ranges::transform(sizes, renamed.begin(),
                         [&](Index size) { return size >= least ? cut.count++ : no_index; });
  for (Index member = 0; member < sample.size(); ++member) {
    cut.cluster_of[member] =
        sample.weights[member] > 0 ? renamed[cut.cluster_of[member]] : no_index;
  }
  return cut;
}

} // namespace coppice::rock
