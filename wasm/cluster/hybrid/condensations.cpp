#include "cluster/hybrid/condensations.hpp"

#include <atomic>

namespace coppice::hybrid {
namespace {

/// Disjoint sets that several threads may unite at once. A parent is always below its child, so
/// the roots do not depend on the order of the calls.
class SharedSets {
public:
  explicit SharedSets(Index size) : parent_(size) {
    for (Index member = 0; member < size; ++member) {
      parent_[member].store(member, relaxed);
    }
  }

  void unite(Index a, Index b) {
    while ((a = find(a)) != (b = find(b))) {
      Index higher = std::max(a, b);
      if (parent_[higher].compare_exchange_weak(higher, std::min(a, b), relaxed)) {
        return;
      }
    }
  }

  std::vector<Label> labels() const {
    std::vector<Label> labels(parent_.size());
    Label count = 0;
    for (Index member = 0; member < labels.size(); ++member) {
      const Index parent = parent_[member].load(relaxed);
      labels[member] = parent == member ? ++count : labels[parent];
    }
    return labels;
  }

private:
  static constexpr auto relaxed = std::memory_order_relaxed;

  Index find(Index member) {
    for (;;) {
      const Index parent = parent_[member].load(relaxed);
      const Index above = parent_[parent].load(relaxed);
      if (above == parent) {
        return parent;
      }
      parent_[member].store(above, relaxed);
      member = above;
    }
  }

  std::vector<std::atomic<Index>> parent_;
};

} // namespace

std::vector<double> nearest_distances(const SpanningTree& tree) {
  std::vector<double> nearest(tree.edges.size() + 1);
  for (std::size_t i = tree.edges.size(); i-- > 0;) {
    nearest[tree.edges[i].a] = nearest[tree.edges[i].b] = tree.edges[i].weight;
  }
  return nearest;
}

std::vector<Condensations> find_condensations(Dataset& dataset, std::span<const double> nearest,
                                              std::span<const double> factors, Prune prune,
                                              Run& run) {
  const Index size = dataset.points().size();
  // Sums are taken in this unit, so that they cannot overflow.
  const double unit = dataset.points().unit;
  std::vector<Condensations> all;
  for (const double factor : factors) {
    all.push_back({factor, prune, std::vector<double>(size)});
  }
  std::vector<double> radii(size);
  std::ranges::transform(nearest, radii.begin(), [&](double distance) {
    return distance * factors.back() * Condensations::rounding;
  });

  run.stage("Finding condensations");
  // A link is counted at the first factor that reaches it, and added to the later ones below.
  std::vector<Index> counts(size * all.size());
  dataset.within(run, radii, [&](Index point, Index, double distance) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (all[i].reaches(nearest[point], distance)) {
        all[i].means[point] += distance / unit;
        ++counts[point * all.size() + i];
        return;
      }
    }
  });
  for (Index point = 0; point < size; ++point) {
    double sum = 0;
    Index count = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      sum += all[i].means[point];
      count += counts[point * all.size() + i];
      all[i].means[point] = sum / std::max<Index>(count, 1) * unit;
      all[i].mean_of_means += all[i].means[point] / size;
    }
  }
  return all;
}

std::vector<std::vector<Label>> merge_condensations(Dataset& dataset,
                                                    std::span<const double> nearest,
                                                    std::span<const Condensations> condensations,
                                                    Run& run) {
  const Index size = dataset.points().size();
  std::vector<SharedSets> components;
  std::vector<double> radii(size, -1);
  for (const Condensations& each : condensations) {
    components.emplace_back(size);
    const double longest = each.prune == Prune::links ? each.mean_of_means : infinity;
    for (Index point = 0; point < size; ++point) {
      if (each.keeps(point, nearest[point])) {
        const double reach = std::min(each.factor * nearest[point], longest);
        radii[point] = std::max(radii[point], reach * Condensations::rounding);
      }
    }
  }

  run.stage("Merging condensations");
  dataset.within(run, radii, [&](Index point, Index other, double distance) {
    for (std::size_t i = 0; i < condensations.size(); ++i) {
      if (condensations[i].reaches(nearest[point], distance) &&
          condensations[i].keeps(point, distance)) {
        components[i].unite(point, other);
      }
    }
  });
  std::vector<std::vector<Label>> labels(components.size());
  run.for_each(labels.size(), 1, [&](std::size_t i) { labels[i] = components[i].labels(); });
  return labels;
}

} // namespace coppice::hybrid
