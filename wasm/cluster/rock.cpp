// ROCK, after Guha, Rastogi and Shim (ICDE 1999) and Ivanov's account of it: rows at least theta
// alike are neighbours, common neighbours are links, and clusters merge by the goodness of their
// links. Ivanov prints f(theta) with the wrong sign; we follow the paper.
//
// Unless `published` is set, we add three things: small clusters do not count towards k, their rows
// are placed afterwards, and categorical rows then move to the cluster whose items they fit best.
#include "cluster/algorithm.hpp"
#include "cluster/rock/chooser.hpp"
#include "cluster/rock/curves.hpp"
#include "cluster/rock/labelling.hpp"
#include "cluster/rock/latent_classes.hpp"
#include "cluster/rock/trace.hpp"

#include <cmath>
#include <numeric>

namespace coppice {
namespace {

using namespace rock;

constexpr double default_memory_mb = 256;

/// Each two rows take two bytes for their links, half a byte while those are counted, and a bit for
/// being neighbours.
std::size_t rows_within(double memory_mb) {
  return static_cast<std::size_t>(std::sqrt(memory_mb * (1U << 20U) / 2.625));
}

/// What is kept for one size of sample. The parts refer to one another, so it never moves.
struct Sampled {
  Sampled(const Points& points, std::size_t rows, Run& run)
      : histories(Similarity(points, sample_rows(points, rows), run)) {}

  const Items* items() {
    const Points& points = histories.similarity().points();
    if (!known_items && Items::suit(points)) {
      known_items.emplace(points, histories.sample());
    }
    return known_items ? &*known_items : nullptr;
  }

  Histories histories;
  std::optional<Items> known_items;
  std::optional<Chooser> chooser;
  std::shared_ptr<const SpanningTree> tree;
  std::vector<Curve> curves;
};

/// The merges that some parameters ask for, and where they stop.
struct Merged {
  std::shared_ptr<const History> history;
  Cut cut;
  /// Rows without items that count as clusters, as in the paper.
  Index empty_rows = 0;
};

bool is_published(const Parameters& parameters) {
  return given<bool>(parameters, "published").value_or(false);
}

class Rock final : public Algorithm {
public:
  explicit Rock(Dataset& dataset) : dataset_(&dataset), points_(&dataset.points()) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    Clustering clustering{{}, {}, parameters};
    Parameters& resolved = clustering.resolved;
    resolved.try_emplace("memory", default_memory_mb);
    resolved.try_emplace("published", 0);
    resolved.try_emplace("reassign", is_published(parameters) ? 0 : 1);
    take_sample(resolved, run);
    check(parameters);
    choose_what_is_left_out(clustering, run);

    const Merged merged = merge(resolved, run);
    clustering.labels = label_rows(merged, resolved, run);
    clustering.tree = tree(run);
    describe(merged, parameters, clustering);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    take_sample(result.resolved, run);
    const Merged merged = merge(result.resolved, run);
    return trace_of(result, similarity(), *merged.history, merged.cut, run);
  }

  std::vector<Curve> curves(const Result& result, Run& run) override {
    take_sample(result.resolved, run);
    if (sampled_->curves.empty()) {
      sampled_->curves = theta_curves(similarity(), run);
    }
    return sampled_->curves;
  }

private:
  const Similarity& similarity() const { return sampled_->histories.similarity(); }
  const Sample& sample() const { return sampled_->histories.sample(); }
  bool is_sampling() const { return sample().size() < points_->placed_row_count(); }

  void take_sample(const Parameters& resolved, Run& run) {
    const std::size_t rows =
        std::min<std::size_t>(rows_within(resolved.at("memory")), points_->placed_row_count());
    if (!sampled_ || sample().size() != rows) {
      sampled_ = std::make_unique<Sampled>(*points_, rows, run);
    }
  }

  Index empty_rows(const Parameters& parameters) const {
    const bool counts = is_published(parameters) && points_->metric == Metric::jaccard;
    return counts ? points_->row_count() - points_->placed_row_count() : 0;
  }

  void check(const Parameters& parameters) const {
    if (given<double>(parameters, "theta") == 1 && !parameters.contains("f")) {
      throw Refusal("theta-one");
    }
    if (is_published(parameters) && given<bool>(parameters, "reassign") == true) {
      throw Refusal("published-reassign");
    }
    const std::size_t most = is_published(parameters) ? sample().size() + empty_rows(parameters)
                                                      : sample().originals().size();
    if (given<Index>(parameters, "k") > most) {
      const char* const code = is_sampling()              ? "k-past-sample"
                               : is_published(parameters) ? "k-past-rows"
                                                          : "too-many-clusters";
      throw Refusal(code, parameters.at("k"), most);
    }
  }

  void choose_what_is_left_out(Clustering& clustering, Run& run) {
    Parameters& resolved = clustering.resolved;
    const Wishes wishes{given<double>(resolved, "theta"), given<double>(resolved, "f"),
                        given<Index>(resolved, "k")};
    if (wishes.theta && wishes.k) {
      return;
    }
    if (!sampled_->chooser) {
      sampled_->chooser.emplace(similarity(), sampled_->items(), run);
    }
    const std::vector<Choice> choices = sampled_->chooser->choose(wishes, run);
    resolved["theta"] = choices[0].theta;
    resolved["k"] = choices[0].k;
    for (const Choice& other : std::span(choices).subspan(1)) {
      Parameters parameters = resolved;
      parameters["theta"] = other.theta;
      parameters["k"] = other.k;
      clustering.alternatives.push_back({message("other-count", other.k, other.theta), parameters});
    }
  }

  Merged merge(const Parameters& resolved, Run& run) {
    const Threshold threshold = Threshold::at(resolved.at("theta"), given<double>(resolved, "f"));
    Merged merged{sampled_->histories.at(threshold, run), {}, empty_rows(resolved)};
    if (merged.history->neighbours == 0 && sample().size() > 1) {
      throw Refusal("no-neighbours", threshold.theta, closest_pair(similarity(), run));
    }
    const std::vector<Merge>& merges = merged.history->merges;
    const auto k = static_cast<Index>(resolved.at("k"));
    if (is_published(resolved)) {
      const std::size_t clusters = sample().size() + merged.empty_rows;
      merged.cut = plain_cut(sample().size(), merges, std::min(clusters - k, merges.size()));
    } else {
      merged.cut = cut_without_strays(sample(), merges, k);
    }
    return merged;
  }

  std::vector<Index> label_points(const Merged& merged, const Parameters& resolved, Run& run) {
    run.stage("Placing rows");
    const bool reassigns = resolved.at("reassign") != 0;
    const Items* const items = reassigns ? sampled_->items() : nullptr;
    if (items != nullptr && LatentClasses::can_hold(*items, merged.cut.count)) {
      constexpr unsigned most_steps = 50;
      const ItemRows rows = items->rows_of(sample());
      LatentClasses classes(*items, sample(), rows, merged.cut);
      if (classes.fit(rows, most_steps, run)) {
        return classes.label(points_->size(), run);
      }
    }
    std::vector<Index> all(points_->size());
    std::iota(all.begin(), all.end(), 0);
    const Labelling how{reassigns ? Similarity::largest_table : no_index, reassigns};
    return label_by_neighbours(similarity(), merged.cut, merged.history->threshold, all, how, run);
  }

  std::vector<Label> label_rows(const Merged& merged, const Parameters& resolved, Run& run) {
    const std::vector<Index> clusters = label_points(merged, resolved, run);
    std::vector<Label> labels(clusters.size());
    // no_index wraps round to 0.
    std::ranges::transform(clusters, labels.begin(), [](Index cluster) { return cluster + 1; });
    labels = by_row(*points_, labels);
    if (is_published(resolved)) {
      // Copies of a row are merged separately, and may end apart.
      const std::vector<Index> rows = rows_of(sample(), *points_);
      for (Index member = 0; member < rows.size(); ++member) {
        labels[rows[member]] = static_cast<Label>(merged.cut.cluster_of[member] + 1);
      }
      auto last = static_cast<Label>(merged.cut.count);
      for (Index row = 0; row < labels.size() && merged.empty_rows > 0; ++row) {
        labels[row] = points_->point_of_row[row] == no_index ? ++last : labels[row];
      }
    }
    return labels;
  }

  std::shared_ptr<const SpanningTree> tree(Run& run) {
    if (!is_sampling()) {
      return dataset_->tree(run);
    }
    if (!sampled_->tree) {
      const std::vector<Index> chosen = sample().distinct_points();
      SpanningTree tree = *Dataset(points_->subset(chosen)).tree(run);
      for (Edge& edge : tree.edges) {
        edge = {edge.weight, chosen[edge.a], chosen[edge.b]};
      }
      sampled_->tree = std::make_shared<const SpanningTree>(std::move(tree));
    }
    return sampled_->tree;
  }

  void describe(const Merged& merged, const Parameters& parameters, Clustering& clustering) const {
    const auto [theta, f] = merged.history->threshold;
    const double neighbours = merged.history->neighbours / sample().size();
    const Index clusters = merged.cut.count + merged.empty_rows;
    clustering.facts = {{"f", f}, {"neighbours", neighbours}, {"mergedRows", sample().size()}};
    std::vector<Message>& notices = clustering.notices;
    if (is_sampling()) {
      notices.push_back(message("sampled", sample().size(), points_->placed_row_count(),
                                clustering.resolved.at("memory")));
    }
    if (!parameters.contains("theta")) {
      notices.push_back(message("chose-theta", theta, neighbours));
    }
    if (!parameters.contains("k")) {
      notices.push_back(message("chose-k", clusters));
    } else if (clusters > parameters.at("k")) {
      notices.push_back(message("links-ran-out", clusters, parameters.at("k"), theta));
    }
    const auto left_out = std::ranges::count(clustering.labels, 0) + merged.empty_rows -
                          (points_->row_count() - points_->placed_row_count());
    if (left_out > 0) {
      notices.push_back(message("strays", left_out, clustering.resolved.at("reassign")));
    }
  }

  Dataset* dataset_;
  const Points* points_;
  std::unique_ptr<Sampled> sampled_;
};

} // namespace

std::unique_ptr<Algorithm> make_rock(Dataset& dataset) { return std::make_unique<Rock>(dataset); }

} // namespace coppice
