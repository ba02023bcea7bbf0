#include "cluster/rock/trace.hpp"

#include "base/hash.hpp"
#include "cluster/rock/neighbours.hpp"
#include "cluster/trace_steps.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

/// The merges after which a step ends. Steps get shorter, so that the last merges, which matter
/// most, are seen best.
std::vector<std::size_t> merge_step_ends(std::size_t merges) {
  constexpr std::size_t most_steps = 8;
  const std::size_t steps = std::min(most_steps, merges);
  std::vector<std::size_t> ends;
  for (std::size_t step = 1; step <= steps; ++step) {
    const double share = static_cast<double>(steps - step) / static_cast<double>(steps);
    const auto to_come =
        static_cast<std::size_t>(std::lround(static_cast<double>(merges) * std::pow(share, 2.5)));
    ends.push_back(merges - std::max(to_come, steps - step));
  }
  return ends;
}

class Recorder {
public:
  Recorder(const Result& result, const Similarity& similarity)
      : result_(&result), similarity_(&similarity), trace_(begin_trace(result)),
        rows_(rows_of(similarity.sample(), similarity.points())), clusters_(rows_.size()),
        joined_(rows_.size(), Trace::never) {
    for (Index member = 0; member < rows_.size(); ++member) {
      clusters_[member] = {member};
    }
  }

  void show_neighbours(const History& history, Run& run) {
    constexpr double most_lines = 6000;
    const BitRows graph = neighbour_graph(*similarity_, history.threshold.theta, run);
    const double pairs = history.neighbours / 2;
    const auto one_in = static_cast<std::uint32_t>(std::max(std::ceil(pairs / most_lines), 1.0));
    const auto time = static_cast<float>(trace_.captions.size());
    std::uint64_t seen = 0;
    std::uint64_t next = 0;
    for (Index member = 0; member < graph.size(); ++member) {
      for_each_bit(graph.row(member).first(member / word_bits + 1), [&](Index other) {
        if (other < member && seen++ == next) {
          add_link(trace_, rows_[member], rows_[other], time, time + 1);
          next = (next / one_in + 1) * one_in + mix(next) % one_in;
        }
      });
    }
    trace_.step(message("step-neighbours", history.threshold.theta, pairs,
                        history.neighbours / graph.size(), trace_.links.source.size()));
  }

  void show_merges(std::span<const Merge> merges) {
    std::size_t done = 0;
    for (const std::size_t end : merge_step_ends(merges.size())) {
      const std::size_t begin = done;
      const auto step = static_cast<float>(trace_.captions.size());
      const Merge& last = merges[end - 1];
      std::pair<std::size_t, std::size_t> sizes;
      for (; done < end; ++done) {
        sizes = std::minmax({clusters_[last.a].size(), clusters_[last.b].size()});
        join(merges[done],
             step - static_cast<float>(end - done - 1) / static_cast<float>(end - begin));
      }
      trace_.step(message("step-merges", end - begin, sizes.second, sizes.first, last.goodness,
                          rows_.size() - end));
    }
  }

  /// A row takes its colour on joining the main body of its cluster, if it stays there.
  void colour_rows(const Cut& cut, Index clusters) {
    std::vector<Index> counts(result_->sizes.size());
    for (const std::vector<Index>& members : clusters_) {
      if (members.empty() || cut.cluster_of[std::ranges::min(members)] == no_index) {
        continue;
      }
      const Label label = commonest_label(members, counts);
      for (const Index member : members) {
        if (result_->labels[rows_[member]] == label) {
          trace_.row_coloured[rows_[member]] =
              std::min(joined_[member], static_cast<float>(trace_.captions.size() - 1));
        }
      }
    }
    std::size_t placed_later = 0;
    for (std::size_t row = 0; row < result_->labels.size(); ++row) {
      if (result_->labels[row] != 0 && trace_.row_coloured[row] == Trace::never) {
        trace_.row_coloured[row] = static_cast<float>(trace_.captions.size());
        ++placed_later;
      }
    }
    if (placed_later > 0 || cut.count > clusters) {
      trace_.step(message("step-placed", placed_later, cut.count, clusters));
    }
  }

  Trace finish() && {
    const float time = trace_.step(message("step-tree", result_->edges->size()));
    std::ranges::fill(trace_.edge_shown, time);
    std::ranges::replace(trace_.links.hidden, Trace::never, time);
    add_cuts(trace_, *result_);
    const float end =
        trace_.step(message("step-done", result_->cluster_count(), result_->sizes[0]));
    std::ranges::replace(trace_.row_coloured, Trace::never, end);
    return std::move(trace_);
  }

private:
  /// One of `members` that is much like `member`, so that the line of a merge is short.
  Index close_to(Index member, std::span<const Index> members) const {
    constexpr std::size_t most_tried = 48;
    const std::vector<Index>& point_of = similarity_->sample().points;
    const std::vector<Index> tried = sample_indexes(members.size(), most_tried);
    std::vector<Index> points(tried.size());
    std::ranges::transform(tried, points.begin(), [&](Index i) { return point_of[members[i]]; });
    std::vector<double> alike(tried.size());
    similarity_->of_point(point_of[member], points, alike);
    return members[tried[std::ranges::max_element(alike) - alike.begin()]];
  }

  void join(const Merge& merge, float time) {
    std::vector<Index>& larger = clusters_[merge.a];
    std::vector<Index> smaller = std::exchange(clusters_[merge.b], {});
    if (larger.size() < smaller.size()) {
      larger.swap(smaller);
    }
    const Index end = close_to(smaller[0], larger);
    add_link(trace_, rows_[close_to(end, smaller)], rows_[end], time, Trace::never);
    joined_[larger[0]] = std::min(joined_[larger[0]], time);
    for (const Index member : smaller) {
      joined_[member] = time;
      larger.push_back(member);
    }
  }

  /// The lowest among equals. `counts` has a 0 for each label, before and after.
  Label commonest_label(std::span<const Index> members, std::span<Index> counts) const {
    Label best = 0;
    for (const Index member : members) {
      const Label label = result_->labels[rows_[member]];
      ++counts[label];
      best = std::pair(counts[label], best) > std::pair(counts[best], label) ? label : best;
    }
    for (const Index member : members) {
      counts[result_->labels[rows_[member]]] = 0;
    }
    return best;
  }

  const Result* result_;
  const Similarity* similarity_;
  Trace trace_;
  /// By member: its row, the members of the cluster that it names, and when it last joined a
  /// larger cluster.
  std::vector<Index> rows_;
  std::vector<std::vector<Index>> clusters_;
  std::vector<float> joined_;
};

} // namespace

Trace trace_of(const Result& result, const Similarity& similarity, const Outcome& outcome,
               Run& run) {
  Recorder recorder(result, similarity);
  recorder.show_neighbours(*outcome.history, run);
  recorder.show_merges(std::span(outcome.history->merges).first(outcome.cut.step));
  recorder.colour_rows(outcome.cut, outcome.clusters());
  return std::move(recorder).finish();
}

} // namespace coppice::rock
