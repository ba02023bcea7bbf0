// ROCK, after Guha, Rastogi and Shim (ICDE 1999) and Ivanov's account of it: rows at least theta
// alike are neighbours, common neighbours are links, and clusters merge by the goodness of their
// links. Ivanov prints f(theta) with the wrong sign; we follow the paper.
//
// Unless `published` is set, small clusters do not count towards k and their rows are placed
// afterwards; categorical rows then move to the cluster whose items they fit best.
#include "cluster/algorithm.hpp"
#include "cluster/rock/curves.hpp"
#include "cluster/rock/labelling.hpp"
#include "cluster/rock/trace.hpp"
#include "cluster/rock/workings.hpp"

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

using rock::Outcome;
using rock::Wishes;

constexpr double default_memory_mb = 256;

/// Each two rows take two bytes for their links, half a byte while those are counted, and a bit for
/// being neighbours.
std::size_t rows_within(double memory_mb) {
  return static_cast<std::size_t>(std::sqrt(memory_mb * (1U << 20U) / 2.625));
}

bool is_published(const Parameters& parameters) {
  return given<bool>(parameters, "published").value_or(false);
}

Wishes wishes_in(const Parameters& parameters) {
  return {given<double>(parameters, "theta"), given<double>(parameters, "f"),
          given<bool>(parameters, "reassign").value_or(!is_published(parameters))};
}

class Rock final : public Algorithm {
public:
  explicit Rock(Dataset& dataset) : dataset_(&dataset), points_(&dataset.points()) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    Clustering clustering{{}, {}, parameters};
    Parameters& resolved = clustering.resolved;
    const Wishes wishes = wishes_in(parameters);
    resolved.try_emplace("memory", default_memory_mb);
    resolved["published"] = is_published(parameters) ? 1 : 0;
    resolved["reassign"] = wishes.reassigns ? 1 : 0;
    take_sample(resolved, run);
    check(parameters);

    if (!parameters.contains("k")) {
      choose_k(parameters, clustering, run);
    }
    resolved["theta"] = workings_->theta_for(static_cast<Index>(resolved["k"]), wishes, run);
    const Outcome outcome = merge(resolved, run);
    clustering.labels = label_rows(outcome, resolved, run);
    clustering.tree = tree(run);
    describe(outcome, parameters, clustering);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    take_sample(result.resolved, run);
    return rock::trace_of(result, workings_->similarity(), merge(result.resolved, run), run);
  }

  std::vector<Curve> curves(const Result& result, Run& run) override {
    take_sample(result.resolved, run);
    if (curves_.empty()) {
      curves_ = rock::theta_curves(workings_->similarity(), run);
    }
    return curves_;
  }

private:
  const rock::Sample& sample() const { return workings_->sample(); }
  bool is_sampling() const { return sample().size() < points_->placed_row_count(); }
  Index unplaced_rows() const { return points_->row_count() - points_->placed_row_count(); }

  /// In the paper a row without items is a cluster like any other row without neighbours.
  Index empty_clusters(const Parameters& parameters) const {
    return is_published(parameters) && points_->metric == Metric::jaccard ? unplaced_rows() : 0;
  }

  void take_sample(const Parameters& resolved, Run& run) {
    const std::size_t rows =
        std::min<std::size_t>(rows_within(resolved.at("memory")), points_->placed_row_count());
    if (!workings_ || sample().size() != rows) {
      workings_ = std::make_unique<rock::Workings>(*points_, rows, run);
      sample_tree_ = nullptr;
      curves_.clear();
    }
  }

  void check(const Parameters& parameters) const {
    const Wishes wishes = wishes_in(parameters);
    const bool published = is_published(parameters);
    if (wishes.theta == 1 && !wishes.f) {
      throw Refusal("theta-one");
    }
    if (published && wishes.reassigns) {
      throw Refusal("published-reassign");
    }
    const std::size_t most =
        published ? sample().size() + empty_clusters(parameters) : sample().originals().size();
    if (given<Index>(parameters, "k") > most) {
      const char* const code = published ? "k-past-rows" : "too-many-clusters";
      throw Refusal(is_sampling() ? "k-past-sample" : code, parameters.at("k"), most);
    }
  }

  void choose_k(const Parameters& parameters, Clustering& clustering, Run& run) {
    const std::vector<Index> counts = workings_->clear_counts(wishes_in(parameters), run);
    clustering.resolved["k"] = counts[0];
    for (const Index count : std::span(counts).subspan(1)) {
      clustering.alternatives.push_back({message("other-count", count), parameters});
      clustering.alternatives.back().parameters["k"] = count;
    }
  }

  Outcome merge(const Parameters& resolved, Run& run) {
    const double theta = resolved.at("theta");
    const auto k = static_cast<Index>(resolved.at("k"));
    if (!is_published(resolved)) {
      return workings_->outcome(theta, k, wishes_in(resolved), run);
    }
    const auto history = workings_->history(theta, wishes_in(resolved), run);
    const std::size_t steps = sample().size() + empty_clusters(resolved) - k;
    return {history, rock::plain_cut(sample().size(), history->merges,
                                     std::min(steps, history->merges.size()))};
  }

  std::vector<Index> label_points(const Outcome& outcome, bool reassigns, Run& run) const {
    run.stage("Placing rows");
    if (outcome.classes) {
      return outcome.classes->label(points_->size(), run);
    }
    std::vector<Index> all(points_->size());
    std::iota(all.begin(), all.end(), 0);
    return rock::label_by_neighbours(
        workings_->similarity(), outcome.cut, outcome.history->threshold, all,
        {reassigns ? rock::Similarity::largest_table : no_index, reassigns}, run);
  }

  std::vector<Label> label_rows(const Outcome& outcome, const Parameters& resolved,
                                Run& run) const {
    const std::vector<Index> clusters = label_points(outcome, wishes_in(resolved).reassigns, run);
    std::vector<Label> labels(clusters.size());
    // no_index wraps round to 0.
    std::ranges::transform(clusters, labels.begin(), [](Index cluster) { return cluster + 1; });
    labels = by_row(*points_, labels, run);
    if (is_published(resolved)) {
      // Copies of a row are merged separately, and may end apart.
      const std::vector<Index> rows = rows_of(sample(), *points_);
      for (Index member = 0; member < rows.size(); ++member) {
        labels[rows[member]] = static_cast<Label>(outcome.cut.cluster_of[member] + 1);
      }
    }
    if (empty_clusters(resolved) > 0) {
      auto last = static_cast<Label>(outcome.cut.count);
      for (Index row = 0; row < labels.size(); ++row) {
        labels[row] = points_->point_of_row[row] == no_index ? ++last : labels[row];
      }
    }
    return labels;
  }

  std::shared_ptr<const SpanningTree> tree(Run& run) {
    if (!is_sampling()) {
      return dataset_->tree(run);
    }
    if (!sample_tree_) {
      const std::vector<Index> chosen = sample().distinct_points();
      SpanningTree tree = *Dataset(points_->subset(chosen)).tree(run);
      for (Edge& edge : tree.edges) {
        edge = {edge.weight, chosen[edge.a], chosen[edge.b]};
      }
      sample_tree_ = std::make_shared<const SpanningTree>(std::move(tree));
    }
    return sample_tree_;
  }

  void describe(const Outcome& outcome, const Parameters& parameters,
                Clustering& clustering) const {
    const auto [theta, f] = outcome.history->threshold;
    const double neighbours = outcome.history->neighbours / sample().size();
    const Index clusters = outcome.clusters() + empty_clusters(parameters);
    const Parameters& resolved = clustering.resolved;
    clustering.facts = {{"f", f}, {"neighbours", neighbours}, {"mergedRows", sample().size()}};
    std::vector<Message>& notices = clustering.notices;
    if (is_sampling()) {
      notices.push_back(
          message("sampled", sample().size(), points_->placed_row_count(), resolved.at("memory")));
    }
    if (!parameters.contains("theta")) {
      notices.push_back(message("chose-theta", theta, neighbours));
    }
    if (clusters > resolved.at("k")) {
      notices.push_back(message("links-ran-out", clusters, resolved.at("k"), theta,
                                parameters.contains("theta")));
    } else if (!parameters.contains("k")) {
      notices.push_back(message("chose-k", clusters));
    }
    const Index unplaced = unplaced_rows() - empty_clusters(parameters);
    if (const Index left_out = std::ranges::count(clustering.labels, 0); left_out > unplaced) {
      notices.push_back(message("strays", left_out - unplaced, resolved.at("reassign")));
    }
  }

  Dataset* dataset_;
  const Points* points_;
  std::unique_ptr<rock::Workings> workings_;
  std::shared_ptr<const SpanningTree> sample_tree_;
  std::vector<Curve> curves_;
};

} // namespace

std::unique_ptr<Algorithm> make_rock(Dataset& dataset) { return std::make_unique<Rock>(dataset); }

} // namespace coppice
