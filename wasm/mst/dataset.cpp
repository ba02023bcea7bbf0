#include "mst/dataset.hpp"

#include "base/union_find.hpp"
#include "metric/measures.hpp"

namespace coppice {

class Search {};

Dataset::Dataset(Points points) : points_(std::move(points)) {}
Dataset::~Dataset() = default;

std::shared_ptr<const SpanningTree> Dataset::tree(Run& run, Index min_samples) {
  if (trees_.contains(min_samples)) {
    return trees_[min_samples];
  }
  const Index n = points_.size();
  SpanningTree tree;
  std::vector<double> core(n);
  if (min_samples > 1) {
    const Neighbours near = neighbours(run, min_samples - 1);
    for (Index p = 0; p < n; ++p) {
      for (Index i = 0, rows = points_.multiplicity[p]; i < near.k && rows < min_samples; ++i) {
        rows += points_.multiplicity[near.of(p)[i]];
        core[p] = near.distances_of(p)[i];
      }
    }
    tree.core_distances = core;
  }
  run.stage("Growing the tree");
  std::vector<Edge> best(n, {infinity, no_index, no_index});
  std::vector<Index> left(n);
  std::iota(left.begin(), left.end(), 0);
  with_measure(points_, [&](const auto& m) {
    for (std::size_t at = 0; left.size() > 1;) {
      const Index p = left[at];
      left[at] = left.back();
      left.pop_back();
      at = 0;
      for (std::size_t i = 0; i < left.size(); ++i) {
        const Index q = left[i];
        const double d = m.distance(m.key(points_.coordinates.row(p), points_.coordinates.row(q)));
        best[q] = std::min(best[q], Edge::between(p, q, std::max({d, core[p], core[q]})));
        at = best[q] < best[left[at]] ? i : at;
      }
      tree.edges.push_back(best[left[at]]);
      run.report(static_cast<double>(tree.edges.size()) / n);
    }
  });
  std::sort(tree.edges.begin(), tree.edges.end());
  tree.rounds.resize(n - 1);
  UnionFind sets(n);
  for (Index round = 1, joined = 0; joined + 1 < n; ++round) {
    std::vector<Index> first(n, no_index);
    for (Index e = 0; e + 1 < n; ++e) {
      for (const Index end : {tree.edges[e].a, tree.edges[e].b}) {
        if (tree.rounds[e] == 0) {
          first[sets.find(end)] = std::min(first[sets.find(end)], e);
        }
      }
    }
    for (const Index e : first) {
      if (e != no_index && sets.unite(tree.edges[e].a, tree.edges[e].b)) {
        tree.rounds[e] = round;
        ++joined;
      }
    }
  }
  return trees_[min_samples] = std::make_shared<SpanningTree>(std::move(tree));
}

Neighbours Dataset::neighbours(Run& run, Index k) {
  const Index n = points_.size();
  k = std::min(k, n - 1);
  Neighbours near{k, std::vector<Index>(n * k), std::vector<double>(n * k)};
  run.for_each(n, 16, [&](std::size_t p) {
    std::vector<std::pair<double, Index>> all;
    for (Index q = 0; q < n; ++q) {
      if (q != p) {
        all.emplace_back(points_.distance(p, q), q);
      }
    }
    std::partial_sort(all.begin(), all.begin() + k, all.end());
    for (Index i = 0; i < k; ++i) {
      std::tie(near.distances[p * k + i], near.points[p * k + i]) = all[i];
    }
  });
  return near;
}

void Dataset::within(Run& run, std::span<const double> radii, const Found& found) {
  run.for_each(points_.size(), 16, [&](std::size_t p) {
    for (Index q = 0; q < points_.size(); ++q) {
      if (const double d = points_.distance(p, q); q != p && d <= radii[p]) {
        found(p, q, d);
      }
    }
  });
}

} // namespace coppice
