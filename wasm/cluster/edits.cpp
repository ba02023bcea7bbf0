#include "cluster/edits.hpp"

#include "base/union_find.hpp"
#include "cluster/fit.hpp"

#include <array>

namespace coppice {
namespace {

/// The tree with every edited edge taken out. An edit only asks which pieces lie on which side of
/// it, so the whole tree is walked once however many edits there are.
class Pieces {
public:
  Pieces(const Points& points, const SpanningTree& tree, std::span<const EdgeEdit> edits)
      : spanned_(points.size()) {
    std::vector<std::uint8_t> touched(points.size());
    for (const EdgeEdit& edit : edits) {
      for (const Index row : {edit.source, edit.target}) {
        if (row < points.row_count() && points.point_of_row[row] != no_index) {
          touched[points.point_of_row[row]] = 1;
        }
      }
    }
    UnionFind sets(points.size());
    for (const Edge& edge : tree.edges) {
      spanned_[edge.a] = spanned_[edge.b] = 1;
      if (touched[edge.a] != 0 && touched[edge.b] != 0) {
        joints_.push_back(edge);
      } else {
        sets.unite(edge.a, edge.b);
      }
    }
    piece_ = std::move(sets).into_sets();
    count_ = std::ranges::max(piece_) + 1;
  }

  const Edge* find(Index p, Index q) const {
    const auto found = std::ranges::find_if(joints_, [&](const Edge& joint) {
      return joint.a == std::min(p, q) && joint.b == std::max(p, q);
    });
    return found == joints_.end() ? nullptr : &*found;
  }

  enum Side : std::uint8_t { near, far, off_tree };

  /// For each point, whether it lies with `joint.a` (near) or with `joint.b` (far).
  std::vector<Side> sides(const Edge& joint) const {
    UnionFind sets(count_);
    for (const Edge& other : joints_) {
      if (other != joint) {
        sets.unite(piece_[other.a], piece_[other.b]);
      }
    }
    const std::vector<Index> half = std::move(sets).into_sets();
    const Index far_half = half[piece_[joint.b]];
    std::vector<Side> side(piece_.size());
    for (std::size_t point = 0; point < side.size(); ++point) {
      side[point] = spanned_[point] == 0 ? off_tree : half[piece_[point]] == far_half ? far : near;
    }
    return side;
  }

private:
  std::vector<std::uint8_t> spanned_;
  std::vector<Edge> joints_;
  std::vector<Index> piece_;
  Index count_ = 0;
};

/// Gives each point of `cluster` that is off the tree the side of its nearest point on it. Where
/// that would take too long, evenly spaced points of each side stand for it.
void take_nearest_sides(const Points& points, std::span<const Label> labels, Label cluster,
                        std::vector<Pieces::Side>& sides, Run& run) {
  constexpr std::size_t distance_budget = 10'000'000;
  std::array<std::vector<Index>, 3> members;
  for (Index point = 0; point < points.size(); ++point) {
    if (labels[points.first_row[point]] == cluster) {
      members[sides[point]].push_back(point);
    }
  }
  const std::vector<Index>& strays = members[Pieces::off_tree];
  const std::size_t most = std::max<std::size_t>(16, distance_budget / (strays.size() + 1));
  const auto distance_to = [&](const std::vector<Index>& side, Index stray) {
    double nearest = infinity;
    for (std::size_t i = 0; i < side.size(); i += side.size() / most + 1) {
      nearest = std::min(nearest, points.distance(stray, side[i]));
    }
    return nearest;
  };
  run.for_each(strays.size(), 64, [&](std::size_t i) {
    const bool is_far = distance_to(members[Pieces::far], strays[i]) <
                        distance_to(members[Pieces::near], strays[i]);
    sides[strays[i]] = is_far ? Pieces::far : Pieces::near;
  });
}

void split(const Points& points, const Pieces& pieces, const Edge& joint, bool spans_all,
           std::vector<Label>& labels, Label fresh, Run& run) {
  const Label cluster = labels[points.first_row[joint.a]];
  std::vector<Pieces::Side> sides = pieces.sides(joint);
  if (!spans_all) {
    take_nearest_sides(points, labels, cluster, sides, run);
  }
  run.for_each(labels.size(), Run::light, [&](std::size_t row) {
    if (labels[row] == cluster && sides[points.point_of_row[row]] == Pieces::far) {
      labels[row] = fresh;
    }
  });
}

void join(const Points& points, const Edge& joint, std::vector<Label>& labels) {
  const Label at_a = labels[points.first_row[joint.a]];
  const Label at_b = labels[points.first_row[joint.b]];
  const auto [lower, higher] = std::minmax(at_a, at_b);
  const Index lower_end = lower == at_a ? joint.a : joint.b;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    if (labels[row] == lower && (lower != 0 || points.point_of_row[row] == lower_end)) {
      labels[row] = higher;
    }
  }
}

} // namespace

Result apply_edits(const Points& points, Result result, std::span<const EdgeEdit> edits, Run& run) {
  run.stage("Applying cuts made by hand");
  const Pieces pieces(points, *result.tree, edits);
  const bool spans_all = result.tree->edges.size() + 1 == points.size();
  const auto point_of = [&](Index row) {
    return row < points.row_count() ? points.point_of_row[row] : no_index;
  };
  std::vector<Label>& labels = result.labels;
  auto last_label = static_cast<Label>(result.cluster_count());
  Index not_in_tree = 0;
  Index identical = 0;
  Index unclustered = 0;

  for (const EdgeEdit& edit : edits) {
    run.report(static_cast<double>(&edit - edits.data()) / static_cast<double>(edits.size()));
    const Index p = point_of(edit.source);
    const Index q = point_of(edit.target);
    const Edge* joint = pieces.find(p, q);
    if (joint == nullptr) {
      const bool are_copies = p == q && p != no_index;
      not_in_tree += are_copies ? 0 : 1;
      identical += are_copies && edit.cut ? 1 : 0;
      continue;
    }
    const Label label = labels[points.first_row[p]];
    if (label != labels[points.first_row[q]]) {
      if (!edit.cut) {
        join(points, *joint, labels);
      }
    } else if (label == 0) {
      ++unclustered;
    } else if (edit.cut && joint->weight == 0) {
      ++identical;
    } else if (edit.cut) {
      split(points, pieces, *joint, spans_all, labels, ++last_label, run);
    }
  }

  for (const auto& [code, count] : {std::pair{"edit-not-in-tree", not_in_tree},
                                    {"edit-identical-rows", identical},
                                    {"edit-no-cluster", unclustered}}) {
    if (count > 0) {
      result.notices.push_back(message(code, count));
    }
  }
  settle_labels(points, result, run);
  return result;
}

} // namespace coppice
