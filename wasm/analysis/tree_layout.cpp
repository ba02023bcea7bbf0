// The equal-angle layout (Felsenstein, Inferring Phylogenies, 2004), which has no crossings but
// crowds its branches, and then a relaxation that spreads them: each edge is a rod that turns
// towards the force on its subtree, and lengthens where that is crowded. Nodes push one another,
// far ones as groups (Barnes and Hut, 1986), and a pull to the middle folds long limbs into a wide
// oval.
#include "analysis/tree_layout.hpp"

#include "hierarchy/rooted_forest.hpp"

#include <cmath>
#include <numbers>

namespace coppice {
namespace {

struct Vector {
  double x = 0;
  double y = 0;

  Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
  Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
  Vector operator*(double factor) const { return {x * factor, y * factor}; }
  double dot(Vector other) const { return x * other.x + y * other.y; }
  double squared_length() const { return dot(*this); }
  double length() const { return std::sqrt(squared_length()); }
  Vector unit() const { return *this * (1 / (length() + 1e-300)); }
};

/// Nodes are kept in depth-first order, in which a run of them mostly lies close together.
struct Node {
  Index point = 0;
  Index parent = 0;
  /// Nodes in its subtree.
  Index size = 1;
  /// The rod from the parent.
  double rest_length = 0;
  double length = 0;
  Vector direction = {};
};

std::vector<Node> equal_angle(std::span<const Edge> edges, std::span<const Index> multiplicity) {
  const auto points = static_cast<Index>(multiplicity.size());
  const RootedForest forest = root_forest(points, edges);
  std::vector<Index> size(points, 1);
  std::vector<Index> children(points);
  for (std::size_t i = points; i-- > 0;) {
    if (const Index point = forest.order[i], parent = forest.parent[point]; parent != no_index) {
      size[parent] += size[point];
      ++children[parent];
    }
  }

  const double typical = edges[(count_up_to(edges, 0) + edges.size() - 1) / 2].weight;
  const auto room = [&](Index point) {
    return 0.3 * std::sqrt(std::min<Index>(multiplicity[point], 100) + children[point]);
  };

  std::vector<Node> nodes(edges.size() + 1);
  std::vector<Index> node_of(points);
  std::vector<Index> next_child(points);
  for (const Index point : forest.order) {
    const Index parent = forest.parent[point];
    if (parent != no_index) {
      const Index node = node_of[point] = next_child[parent];
      next_child[parent] += size[point];
      const double middle = (node + size[point] / 2.0) / static_cast<double>(nodes.size());
      const double angle = 2 * std::numbers::pi * middle;
      const double weight = edges[forest.parent_edge[point]].weight;
      const double stretch = weight > 0 ? std::log(1 + std::min(weight / typical, 1e3)) : 0;
      const double length = room(point) + room(parent) + stretch;
      nodes[node] = {point,  node_of[parent], size[point],
                     length, length,          {std::cos(angle), std::sin(angle)}};
    } else if (size[point] > 1) {
      nodes[0].point = point;
    }
    next_child[point] = node_of[point] + 1;
  }
  return nodes;
}

std::vector<Vector> places_of(const std::vector<Node>& nodes) {
  std::vector<Vector> places(nodes.size());
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    places[i] = places[nodes[i].parent] + nodes[i].direction * nodes[i].length;
  }
  return places;
}

struct Group {
  Vector centre;
  double count = 0;
  double radius = 0;
};

/// A complete binary tree over the runs of places: group g holds groups 2g and 2g + 1.
std::vector<Group> group_runs(const std::vector<Vector>& places) {
  const std::size_t leaves = std::bit_ceil(places.size());
  std::vector<Group> groups(2 * leaves);
  for (std::size_t i = 0; i < places.size(); ++i) {
    groups[leaves + i] = {places[i], 1, 0};
  }
  for (std::size_t g = leaves; g-- > 1;) {
    const Group& a = groups[2 * g];
    const Group& b = groups[2 * g + 1];
    groups[g] = a;
    if (b.count > 0) {
      const double count = a.count + b.count;
      const Vector centre = (a.centre * a.count + b.centre * b.count) * (1 / count);
      groups[g] = {centre, count,
                   std::max((a.centre - centre).length() + a.radius,
                            (b.centre - centre).length() + b.radius)};
    }
  }
  return groups;
}

/// The sum of inverse-square pushes on a place.
Vector push_on(Vector place, const std::vector<Group>& groups) {
  constexpr double softening = 0.05;
  Vector push;
  std::size_t g = 1;
  do {
    const Group& group = groups[g];
    const Vector away = place - group.centre;
    const double squared = away.squared_length();
    if (squared < 4 * group.radius * group.radius) {
      g *= 2;
      continue;
    }
    push = push + away * (group.count / ((squared + softening) * std::sqrt(squared + softening)));
    // On to the next group on the right; past the last, this comes back to the root.
    g = (g >> static_cast<unsigned>(std::countr_one(g))) + 1;
  } while (g != 1);
  return push;
}

/// The direction in which the places spread most.
Vector long_axis(const std::vector<Vector>& places) {
  Vector mean;
  for (const Vector place : places) {
    mean = mean + place * (1 / static_cast<double>(places.size()));
  }
  Vector doubled;
  for (const Vector place : places) {
    const auto [x, y] = place - mean;
    doubled = doubled + Vector{x * x - y * y, 2 * x * y};
  }
  const Vector halved = (doubled.unit() + Vector{1, 0}).unit();
  return halved.squared_length() > 0 ? halved : Vector{0, 1};
}

/// The pull for each unit of distance from the middle that holds the nodes in a roomy disc.
double pull_for(const std::vector<Node>& nodes) {
  double total_length = 0;
  for (const Node& node : nodes) {
    total_length += node.length;
  }
  // Folding a long path further would make it cross itself.
  double radius = 1.2 * std::sqrt(total_length);
  for (const Vector place : places_of(nodes)) {
    radius = std::max(radius, 0.35 * place.length());
  }
  return 0.75 * std::numbers::pi * static_cast<double>(nodes.size()) / (radius * radius * radius);
}

void relax(std::vector<Node>& nodes, Run& run) {
  constexpr std::size_t node_steps = 800'000;
  constexpr double oval = 1.8;
  constexpr double most_stretch = 3;
  const std::size_t steps = std::min<std::size_t>(node_steps / nodes.size(), 300);
  if (steps == 0) {
    return;
  }
  const double full_pull = pull_for(nodes);
  std::vector<Vector> forces(nodes.size());
  Vector along;
  for (std::size_t step = 0; step < steps; ++step) {
    const double done = static_cast<double>(step) / static_cast<double>(steps);
    const std::vector<Vector> places = places_of(nodes);
    const std::vector<Group> groups = group_runs(places);
    // The branches first spread freely, and so choose the oval's direction.
    along = done <= 0.25 ? long_axis(places) : along;
    const Vector across{-along.y, along.x};
    const double pull = full_pull * std::clamp(3 * done - 0.5, 0.0, 1.0);
    run.part(done, done + 1 / static_cast<double>(steps));
    run.for_each(nodes.size(), 1024, [&](std::size_t i) {
      const Vector out = places[i] - groups[1].centre;
      forces[i] = push_on(places[i], groups) - along * (pull / oval * out.dot(along)) -
                  across * (pull * oval * out.dot(across));
    });
    for (std::size_t i = nodes.size(); i-- > 1;) {
      Node& node = nodes[i];
      forces[node.parent] = forces[node.parent] + forces[i];
      const double stretched = node.rest_length + forces[i].dot(node.direction) / node.size;
      node.length +=
          0.1 *
          (std::clamp(stretched, node.rest_length, most_stretch * node.rest_length) - node.length);
      node.direction = (node.direction + forces[i].unit() * (0.2 * (1 - done))).unit();
    }
  }
}

} // namespace

Plane lay_out_tree(std::span<const Edge> edges, std::span<const Index> multiplicity, Run& run) {
  run.stage("Laying out the tree");
  const std::vector<double> unplaced(multiplicity.size(), edges.empty() ? 0 : NAN);
  Plane plane{unplaced, unplaced};
  if (edges.empty()) {
    return plane;
  }
  std::vector<Node> nodes = equal_angle(edges, multiplicity);
  relax(nodes, run);
  const std::vector<Vector> places = places_of(nodes);
  const Vector along = long_axis(places);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    plane[0][nodes[i].point] = places[i].dot(along);
    plane[1][nodes[i].point] = places[i].y * along.x - places[i].x * along.y;
  }
  return plane;
}

} // namespace coppice
