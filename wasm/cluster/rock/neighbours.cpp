#include "cluster/rock/neighbours.hpp"

namespace coppice::rock {
namespace {

void mark_reaching(std::span<const double> values, double threshold, std::span<Word> bits) {
  for (std::size_t i = 0; i < bits.size(); ++i) {
    Word word = 0;
    for (std::size_t at = i * word_bits; at < std::min(values.size(), (i + 1) * word_bits); ++at) {
      word |= static_cast<Word>(values[at] >= threshold) << at % word_bits;
    }
    bits[i] = word;
  }
}

} // namespace

NeighbourFinder::NeighbourFinder(const Similarity& similarity, std::vector<Index> candidates,
                                 double theta)
    : similarity_(&similarity), candidates_(std::move(candidates)),
      threshold_(similarity.threshold(theta)) {
  if (similarity.has_short_sets()) {
    counter_.emplace(similarity.points(), candidates_, theta);
  }
}

void NeighbourFinder::find(Index point, std::span<Word> found, std::vector<double>& scratch) const {
  if (counter_) {
    counter_->find(point, found);
    return;
  }
  scratch.resize(candidates_.size());
  similarity_->of_point(point, candidates_, scratch);
  mark_reaching(scratch, threshold_, found);
}

BitRows neighbour_graph(const Similarity& similarity, double theta, Run& run) {
  run.stage("Finding neighbours");
  const std::vector<Index>& members = similarity.sample().points;
  BitRows graph(members.size());
  if (similarity.has_short_sets()) {
    const ItemCounter counter(similarity.points(), members, theta);
    run.for_each(graph.size(), 256, [&](std::size_t member) {
      counter.find(members[member], graph.row(member));
      clear_bit(graph.row(member), member);
    });
    return graph;
  }
  run.for_chunks(graph.size(), 32, [&](std::size_t begin, std::size_t end, unsigned) {
    std::vector<double> scratch;
    for (auto member = static_cast<Index>(begin); member < end; ++member) {
      mark_reaching(similarity.of_member(member, member, scratch), similarity.threshold(theta),
                    graph.row(member));
    }
  });
  for (Index member = 0; member < graph.size(); ++member) {
    for_each_bit(graph.row(member), [&](Index earlier) { set_bit(graph.row(earlier), member); });
  }
  return graph;
}

} // namespace coppice::rock
