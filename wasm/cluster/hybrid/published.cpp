// The hybrid algorithm as Rusakova and Orel (2014) give it: local condensations, pruning by the
// mean of their means, connected components, and a sweep over the radius factor.
#include "cluster/hybrid/condensations.hpp"
#include "cluster/hybrid/criteria.hpp"
#include "cluster/hybrid/forms.hpp"
#include "cluster/hybrid/traces.hpp"

#include <cmath>

namespace coppice::hybrid {
namespace {

constexpr double usual_tolerance = 0.001;

std::vector<double> swept_factors() { return {1.5, 1.75, 2, 2.25, 2.5, 2.75, 3}; }

/// The partition at each of several radius factors.
struct Sweep {
  std::vector<double> factors;
  Prune prune;
  std::vector<std::vector<Label>> labels;
  /// The mean-square criterion, and its share of the total variance.
  std::vector<double> squares = {};
  std::vector<double> shares = {};

  Label cluster_count(std::size_t step) const { return std::ranges::max(labels[step]); }
};

Sweep sweep_factors(Dataset& dataset, const std::vector<double>& factors, Prune prune, Run& run) {
  const Points& points = dataset.points();
  const std::vector<double> nearest = nearest_distances(*dataset.tree(run));
  const auto condensations = find_condensations(dataset, nearest, factors, prune, run);
  Sweep sweep{factors, prune, merge_condensations(dataset, nearest, condensations, run)};
  run.stage("Scoring the clusters");
  const double total = centre_squares(points, std::vector<Label>(points.size(), 1), run);
  for (const std::vector<Label>& labels : sweep.labels) {
    sweep.squares.push_back(centre_squares(points, labels, run));
    sweep.shares.push_back(total > 0 ? sweep.squares.back() / total : 0);
  }
  return sweep;
}

/// The first step from which the criterion never again changes by `tolerance`.
std::size_t settled_step(std::span<const double> shares, double tolerance) {
  std::size_t step = shares.size() - 1;
  while (step > 0 && std::abs(shares[step] - shares[step - 1]) < tolerance) {
    --step;
  }
  return step;
}

void report_criteria(Clustering& clustering, const Points& points, const Sweep& sweep,
                     std::size_t step, Run& run) {
  const PairSums pairs = pair_sums(points, sweep.labels[step], run);
  const double unit = points.unit;
  clustering.facts = {{"varianceShare", sweep.shares[step]},
                      {"centreSquares", sweep.squares[step] * unit * unit},
                      {"withinDistances", pairs.distances * unit},
                      {"pairSquares", pairs.squares * unit * unit}};
  std::erase_if(clustering.facts, [](const auto& fact) { return !std::isfinite(fact.second); });
  if (pairs.estimated) {
    clustering.notices.push_back(message("criteria-estimated"));
  }
}

/// The nearest factor on either side that gives another number of clusters.
std::vector<Alternative> other_factors(const Sweep& sweep, std::size_t chosen) {
  std::vector<Alternative> alternatives;
  for (const std::ptrdiff_t direction : {1, -1}) {
    for (std::size_t step = chosen + direction; step < sweep.factors.size(); step += direction) {
      if (sweep.cluster_count(step) != sweep.cluster_count(chosen)) {
        const double factor = sweep.factors[step];
        alternatives.push_back({message("other-factor", sweep.cluster_count(step), factor),
                                {{"radiusFactor", factor}}});
        break;
      }
    }
  }
  return alternatives;
}

Prune prune_of(const Parameters& parameters) {
  return static_cast<Prune>(given<Index>(parameters, "prune").value_or(0));
}

class Published final : public Algorithm {
public:
  explicit Published(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    const auto factor = given<double>(parameters, "radiusFactor");
    const double tolerance = given<double>(parameters, "tolerance").value_or(usual_tolerance);
    const Sweep& sweep =
        sweep_of(factor ? std::vector{*factor} : swept_factors(), prune_of(parameters), run);
    const std::size_t step = settled_step(sweep.shares, tolerance);

    Clustering clustering{by_row(points, sweep.labels[step], run), dataset_->tree(run), parameters};
    clustering.resolved["published"] = 1;
    clustering.resolved["prune"] = static_cast<double>(sweep.prune);
    clustering.resolved["radiusFactor"] = sweep.factors[step];
    if (!factor) {
      const bool settled = step + 1 < sweep.factors.size();
      clustering.notices.push_back(
          message(settled ? "factor-settled" : "factor-unsettled", sweep.factors[step], tolerance));
    }
    clustering.alternatives = other_factors(sweep, step);
    report_criteria(clustering, points, sweep, step, run);
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    const std::vector<double> nearest = nearest_distances(*result.tree);
    const std::vector factors{result.resolved.at("radiusFactor")};
    const auto found =
        find_condensations(*dataset_, nearest, factors, prune_of(result.resolved), run);
    return trace_condensations(*dataset_, result, nearest, found.front(), run);
  }

  std::vector<Curve> curves(const Result& result, Run& run) override {
    const Sweep& sweep = sweep_of(swept_factors(), prune_of(result.resolved), run);
    std::vector<double> counts(sweep.factors.size());
    for (std::size_t step = 0; step < counts.size(); ++step) {
      counts[step] = sweep.cluster_count(step);
    }
    return {{message("curve-criterion"), "radiusFactor", sweep.factors, sweep.shares},
            {message("curve-clusters"), "radiusFactor", sweep.factors, counts}};
  }

private:
  /// The full sweep is kept apart from a single factor, since the curves go with every result.
  const Sweep& sweep_of(const std::vector<double>& factors, Prune prune, Run& run) {
    std::unique_ptr<Sweep>& kept = factors.size() > 1 ? full_ : single_;
    if (!kept || kept->factors != factors || kept->prune != prune) {
      kept.reset();
      kept = std::make_unique<Sweep>(sweep_factors(*dataset_, factors, prune, run));
    }
    return *kept;
  }

  Dataset* dataset_;
  std::unique_ptr<Sweep> full_;
  std::unique_ptr<Sweep> single_;
};

} // namespace

std::unique_ptr<Algorithm> make_published(Dataset& dataset) {
  return std::make_unique<Published>(dataset);
}

} // namespace coppice::hybrid
