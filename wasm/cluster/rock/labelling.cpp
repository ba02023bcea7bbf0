#include "cluster/rock/labelling.hpp"

#include "cluster/rock/neighbours.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

/// The points that stand for the clusters, one cluster after another.
struct Representatives {
  std::vector<Index> points;
  std::vector<Index> cluster;
  /// By cluster: where its points end, and 1 / (L + 1)^f.
  std::vector<Index> end;
  std::vector<double> worth;
};

Representatives representatives_of(const Sample& sample, const Cut& cut, double f,
                                   std::size_t most) {
  std::vector<std::vector<Index>> members(cut.count);
  for (Index member = 0; member < sample.size(); ++member) {
    if (cut.cluster_of[member] != no_index) {
      members[cut.cluster_of[member]].push_back(sample.points[member]);
    }
  }
  const double share = std::min(static_cast<double>(most) / sample.size(), 1.0);
  Representatives chosen;
  for (Index cluster = 0; cluster < cut.count; ++cluster) {
    const double count = std::ceil(share * static_cast<double>(members[cluster].size()));
    for (const Index i : sample_indexes(members[cluster].size(), static_cast<Index>(count))) {
      chosen.points.push_back(members[cluster][i]);
      chosen.cluster.push_back(cluster);
    }
    chosen.end.push_back(static_cast<Index>(chosen.points.size()));
    chosen.worth.push_back(std::pow(count + 1, -f));
  }
  return chosen;
}

/// Empties `found`.
Index best_cluster(const Representatives& representatives, std::span<Word> found) {
  Index best = no_index;
  double best_score = 0;
  for (std::size_t word = 0; word < found.size();) {
    if (found[word] == 0) {
      ++word;
      continue;
    }
    const Index cluster = representatives.cluster[word * word_bits + std::countr_zero(found[word])];
    const Index end = representatives.end[cluster];
    Index count = 0;
    for (; word < end / word_bits; ++word) {
      count += std::popcount(found[word]);
    }
    if (const Word below_end = (Word{1} << end % word_bits) - 1; below_end != 0) {
      count += std::popcount(found[word] & below_end);
      found[word] &= ~below_end;
    }
    if (const double score = count * representatives.worth[cluster]; score > best_score) {
      best_score = score;
      best = cluster;
    }
  }
  return best;
}

Index nearest_cluster(const Similarity& similarity, const Representatives& representatives,
                      Index point) {
  std::vector<double> alike(representatives.points.size());
  similarity.of_point(point, representatives.points, alike);
  const auto nearest = std::ranges::max_element(alike);
  return *nearest > 0 ? representatives.cluster[nearest - alike.begin()] : no_index;
}

} // namespace

std::vector<Index> label_by_neighbours(const Similarity& similarity, const Cut& cut,
                                       Threshold threshold, std::span<const Index> points,
                                       Labelling how, Run& run) {
  const Sample& sample = similarity.sample();
  std::vector<Index> clusters(points.size(), no_index);
  std::vector<Index> waiting;
  for (Index i = 0, member = 0; i < points.size(); ++i) {
    while (member < sample.size() && sample.points[member] < points[i]) {
      ++member;
    }
    if (member < sample.size() && sample.points[member] == points[i]) {
      clusters[i] = cut.cluster_of[member];
    }
    if (clusters[i] == no_index) {
      waiting.push_back(i);
    }
  }
  if (waiting.empty()) {
    return clusters;
  }

  const Representatives representatives =
      representatives_of(sample, cut, threshold.f, how.most_representatives);
  const NeighbourFinder finder(similarity, representatives.points, threshold.theta);
  run.for_chunks(
      waiting.size(), NeighbourFinder::batch, [&](std::size_t begin, std::size_t end, unsigned) {
        std::vector<Index> batch(end - begin);
        std::transform(&waiting[begin], &waiting[begin] + batch.size(), batch.begin(),
                       [&](Index i) { return points[i]; });
        finder.find(
            batch, representatives.points.size(), [&](std::size_t i, std::span<Word> found) {
              Index& cluster = clusters[waiting[begin + i]] = best_cluster(representatives, found);
              if (cluster == no_index && how.to_nearest) {
                cluster = nearest_cluster(similarity, representatives, batch[i]);
              }
            });
      });
  return clusters;
}

} // namespace coppice::rock
