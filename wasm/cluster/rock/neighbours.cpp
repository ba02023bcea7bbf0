#include "cluster/rock/neighbours.hpp"

namespace coppice::rock {
namespace {

/// Sets the bits of the `values` that reach `threshold`.
void mark_reaching(std::span<const double> values, double threshold, std::span<Word> bits) {
  std::size_t at = 0;
  for (; at + 4 <= values.size(); at += 4) {
    const auto reach = [&](std::size_t from) {
      return simd::as<simd::I32>(simd::load<simd::F64>(&values[from]) >= threshold);
    };
    bits[at / word_bits] |=
        Word{simd::bits(__builtin_shufflevector(reach(at), reach(at + 2), 0, 2, 4, 6))}
        << at % word_bits;
  }
  for (; at < values.size(); ++at) {
    set_bit(bits, at, values[at] >= threshold);
  }
}

/// Completes a graph in which each member knows its earlier neighbours.
void add_later_neighbours(BitRows& graph, Run& run) {
  run.for_each(graph.width(), 1, [&](std::size_t word) {
    for (std::size_t later = word * word_bits; later < graph.size(); ++later) {
      for_each_bit(graph.row(later).subspan(word, 1),
                   [&](Index bit) { set_bit(graph.row(word * word_bits + bit), later); });
    }
  });
}

} // namespace

NeighbourFinder::NeighbourFinder(const Similarity& similarity, std::span<const Index> candidates,
                                 double theta)
    : similarity_(&similarity), candidates_(candidates), threshold_(similarity.threshold(theta)) {
  if (similarity.has_short_sets()) {
    counter_.emplace(similarity.points(), candidates_, theta);
  }
}

void NeighbourFinder::find(std::span<const Index> points, std::size_t wanted,
                           const Visit& visit) const {
  std::vector<Word> found(words_for(candidates_.size()));
  const std::vector<Index> places =
      similarity_->within_reach(points, candidates_.first(counter_ ? 0 : wanted), threshold_);
  std::vector<Index> others(places.size());
  std::ranges::transform(places, others.begin(), [&](Index place) { return candidates_[place]; });
  std::vector<double> alike(others.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    std::ranges::fill(found, 0);
    if (counter_) {
      counter_->find(points[i], found);
    } else {
      similarity_->of_point(points[i], others, alike);
      for (std::size_t j = 0; j < places.size(); ++j) {
        set_bit(found, places[j], alike[j] >= threshold_);
      }
    }
    visit(i, found);
  }
}

BitRows neighbour_graph(const Similarity& similarity, double theta, Run& run) {
  run.stage("Finding neighbours");
  const std::span<const Index> members = similarity.sample().points;
  BitRows graph(members.size());
  const NeighbourFinder finder(similarity, members, theta);
  const double threshold = similarity.threshold(theta);
  run.for_chunks(members.size(), NeighbourFinder::batch,
                 [&](std::size_t begin, std::size_t end, unsigned) {
                   if (similarity.kept(0).empty()) {
                     finder.find(members.subspan(begin, end - begin), end,
                                 [&](std::size_t i, std::span<Word> found) {
                                   std::ranges::copy(found, graph.row(begin + i).begin());
                                 });
                   }
                   for (auto member = static_cast<Index>(begin); member < end; ++member) {
                     mark_reaching(similarity.kept(member), threshold, graph.row(member));
                     clear_bit(graph.row(member), member);
                   }
                 });
  if (!similarity.is_quick()) {
    run.part(1, 1);
    add_later_neighbours(graph, run);
  }
  return graph;
}

} // namespace coppice::rock
