// The hybrid for sampled data. It keeps the article's ideas (a sphere about each point, sparse ones
// dropped, the rest merged into networks, a decision across several radii) and adds statistics:
//
//   sample     at most 12,000 points vote, with rounded values spread out again
//   spheres    each holds 4, 8, 16, 32 or 64 neighbours
//   growth     condensations merge unless there is evidence of a valley or a neck between them
//   vote       the partition that agrees most with those of the other scales wins
//   islands    the whole table's tree labels the other points, and shows small separate groups
#include "cluster/hybrid/forms.hpp"
#include "cluster/hybrid/islands.hpp"
#include "cluster/hybrid/sample.hpp"
#include "cluster/hybrid/traces.hpp"
#include "cluster/hybrid/vote.hpp"
#include "cluster/trace_steps.hpp"

#include <cmath>

namespace coppice::hybrid {
namespace {

/// Two clusters need this many points to hold a sphere each.
constexpr Index fewest_voting_points = 2 * (scale_neighbours[0] + 1);
/// Up to here, groups may be too small for spheres, so plain gaps in the tree count too.
constexpr Index handful = 40;
constexpr int most_detail = 5;

IslandRule island_rule(Index points, const Sample& sample, const Spheres& spheres) {
  double thinness = 0;
  for (const Spheres::Sphere& sphere : spheres.of) {
    thinness += sphere.thinness[spheres.scales - 1];
  }
  // The gap must be this many times sparser than the island, whatever the dimension.
  constexpr double contrast = 25;
  const double ratio = std::max(std::pow(contrast, thinness / spheres.size()), 1.25);
  const Index stands_for = points / spheres.size() + 1;
  return {std::max<Index>(50, points / 5000), 100 * stands_for, ratio, 2 * sample.rounding_step};
}

/// All that does not depend on `detail`.
struct Survey {
  Sample sample;
  std::unique_ptr<Vote> vote;
  /// For each point, 1 + the member of the sample whose label it takes.
  std::vector<Label> representatives;
  std::vector<std::vector<Index>> islands;

  std::vector<Label> spread(const std::vector<Label>& of_sample, Run& run) const {
    std::vector<Label> labels(representatives.size());
    run.for_each(labels.size(), Run::light,
                 [&](std::size_t point) { labels[point] = of_sample[representatives[point] - 1]; });
    return labels;
  }

  std::vector<Label> labels(Index clusters, Run& run) const {
    std::vector<Label> labels = spread(vote->stages(clusters, run).clusters, run);
    label_islands(islands, labels);
    return labels;
  }
};

Survey survey_table(Dataset& dataset, Run& run) {
  const Points& points = dataset.points();
  if (points.size() == 1) {
    return {};
  }
  const auto tree = dataset.tree(run);
  Survey survey{draw_sample(points, *tree, run), {}, {}, {}};
  if (survey.sample.origins.size() < fewest_voting_points) {
    return {};
  }
  Spheres spheres;
  if (survey.sample.stand_ins) {
    Dataset stand_ins(std::move(*survey.sample.stand_ins));
    spheres = grow_spheres(stand_ins, run);
  } else {
    spheres = grow_spheres(dataset, run);
  }
  // Each of these is serial, so they run side by side.
  run.stage("Following the tree");
  std::vector<Index> condensations;
  // The longest goes first.
  run.for_each(3, 1, [&](std::size_t task) {
    if (task == 0 && points.size() > most_voting_points) {
      survey.islands = find_islands(*tree, island_rule(points.size(), survey.sample, spheres));
    } else if (task == 1) {
      condensations = group_close_points(spheres);
    } else if (task == 2) {
      survey.representatives = representatives(*tree, survey.sample);
    }
  });
  run.stage("Comparing scales");
  survey.vote = std::make_unique<Vote>(std::move(spheres), std::move(condensations), run);
  return survey;
}

Index count_labels(std::span<const Label> labels) {
  std::vector<std::uint8_t> used(static_cast<std::size_t>(std::ranges::max(labels)) + 1);
  for (const Label label : labels) {
    used[label] = 1;
  }
  return std::ranges::count(used, 1);
}

class Robust final : public Algorithm {
public:
  explicit Robust(Dataset& dataset) : dataset_(&dataset) {}

  Clustering cluster(const Parameters& parameters, Run& run) override {
    const Points& points = dataset_->points();
    prepare(run);
    const int asked = given<int>(parameters, "detail").value_or(0);
    const int detail = std::clamp(asked, choices_.begin()->first, choices_.rbegin()->first);
    Clustering clustering{by_row(points, choice(detail, run).labels, run),
                          dataset_->tree(run),
                          {{"detail", detail}, {"published", 0}}};
    if (detail != asked) {
      clustering.notices.push_back(message("no-runner-up", asked, detail));
    }
    describe(clustering, detail, run);
    for (const int other : {detail - 1, detail + 1}) {
      if (choices_.contains(other)) {
        clustering.alternatives.push_back(
            {message(other < detail ? "coarser" : "finer", choice(other, run).clusters),
             {{"detail", other}}});
      }
    }
    return clustering;
  }

  Trace trace(const Result& result, Run& run) override {
    prepare(run);
    const Index voted = choices_.at(static_cast<int>(result.resolved.at("detail"))).voted;
    if (voted == 0) {
      return trace_plain_groups(result);
    }
    const Vote::Stages stages = survey_->vote->stages(voted, run);
    const Vote::Stages spread{survey_->spread(stages.condensations, run),
                              survey_->spread(stages.groups, run),
                              survey_->spread(stages.cores, run),
                              {}};
    return trace_vote(dataset_->points(), result, *survey_->vote, survey_->sample.origins, spread,
                      run);
  }

private:
  struct Choice {
    /// The clusters that the vote is asked for; 0 where the labels come from gaps in the tree.
    Index voted = 0;
    /// By point; empty until they are needed.
    std::vector<Label> labels = {};
    Index clusters = 0;
  };

  void prepare(Run& run) {
    if (survey_) {
      return;
    }
    Survey survey = survey_table(*dataset_, run);
    const Points& points = dataset_->points();
    std::map<int, Choice> choices;
    if (!survey.vote || (survey.sample.origins.size() <= handful && survey.vote->winner() == 1)) {
      std::vector<Label> labels = plain_groups(points, *dataset_->tree(run));
      if (const Index clusters = count_labels(labels); !survey.vote || clusters > 1) {
        choices[0] = {0, std::move(labels), clusters};
      }
    }
    if (choices.empty()) {
      choices[0] = {survey.vote->winner()};
      for (const int direction : {-1, 1}) {
        const std::vector<Index> counts = survey.vote->runners_up(direction);
        for (int step = 1; step <= std::min<int>(counts.size(), most_detail); ++step) {
          choices[step * direction] = {counts[step - 1]};
        }
      }
    }
    choices_ = std::move(choices);
    survey_ = std::make_unique<Survey>(std::move(survey));
  }

  const Choice& choice(int detail, Run& run) {
    Choice& choice = choices_.at(detail);
    if (choice.labels.empty()) {
      std::vector<Label> labels = survey_->labels(choice.voted, run);
      choice.clusters = count_labels(labels);
      choice.labels = std::move(labels);
    }
    return choice;
  }

  void describe(Clustering& clustering, int detail, Run& run) {
    const Points& points = dataset_->points();
    const Choice& chosen = choice(detail, run);
    if (chosen.voted == 0) {
      clustering.notices.push_back(points.size() == 1 ? message("all-identical")
                                                      : message("few-rows", points.size()));
      return;
    }
    const double agreement = survey_->vote->agreement(chosen.voted);
    clustering.facts["agreement"] = agreement;
    if (detail == 0 && chosen.clusters == 1) {
      clustering.notices.push_back(message("no-structure"));
    } else if (detail == 0 && agreement < 0.7) {
      clustering.notices.push_back(message("scales-disagree", agreement));
    }
    if (points.size() > most_voting_points) {
      clustering.notices.push_back(message("voted-on-sample", most_voting_points, points.size()));
    }
  }

  Dataset* dataset_;
  std::unique_ptr<Survey> survey_;
  /// By `detail`.
  std::map<int, Choice> choices_;
};

} // namespace

std::unique_ptr<Algorithm> make_robust(Dataset& dataset) {
  return std::make_unique<Robust>(dataset);
}

} // namespace coppice::hybrid
