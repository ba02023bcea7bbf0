#pragma once

#include "metric/measures.hpp"
#include "spatial/kernel.hpp"

namespace coppice {

/// Points that are not looking for each other, such as the components of a forest.
struct Groups {
  Buffer<Index> of_slot;
  /// The group that all of a node's points are in, or no_index.
  Buffer<Index> of_node;
};

/// Some points of one leaf, on their way through a search.
class Seeker {
public:
  Seeker(Index own_leaf, Mask slots, const Groups* own_groups = nullptr)
      : leaf(own_leaf), queries(slots), groups(own_groups) {}
  Seeker(const Seeker&) = delete;
  Seeker& operator=(const Seeker&) = delete;
  virtual ~Seeker() = default;

  /// Looks at the rows `slots` of `tile`, which hold rough keys to the leaf `other`, and may
  /// shorten `reach`. The seeker's own leaf comes first.
  virtual void take(Index other, Mask slots) = 0;

  Index point(Index slot) const { return leaf * leaf_size + slot; }
  /// The queries that may find something in a node, going by the groups alone.
  Mask strangers_to(Index node) const {
    if (groups == nullptr || groups->of_node[node] == no_index) {
      return queries;
    }
    return queries & ~slots_equal(&groups->of_slot[point(0)], groups->of_node[node]);
  }

  Index leaf;
  Mask queries;
  const Groups* groups;
  /// Each query is shown every point whose rough key is below this.
  alignas(16) PerSlot<float> reach{};
  /// Afterwards, with groups: no point of another group has a rough key below this.
  alignas(16) PerSlot<float> clearance;
  alignas(16) Tile tile;
};

/// Finds what may be near a leaf's points. It filters by rough keys; seekers confirm by true ones.
class Search {
public:
  explicit Search(Layout layout) : layout_(std::move(layout)), keys_(*layout_.points) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// Several threads may sweep at once, each for a different leaf.
  virtual void sweep(Seeker& seeker) const = 0;
  virtual const Tolerance& tolerance() const = 0;
  /// Whether boxes alone rule out most of the tree for a query.
  virtual bool prunes_by_boxes() const = 0;
  /// How many neighbours are worth noting for each point, to spare later sweeps.
  virtual Index shortlist_length() const = 0;
  /// How many leaves to sweep between two reports of progress: a power of two.
  virtual std::size_t grain() const = 0;

  /// For a node whose points are all in one group: a key that no pair with a point of another group
  /// is below, from boxes alone. It gives up once that cannot be above `limit`.
  double clearance(Index node, const Groups& groups, double limit) const;

  const Points& points() const { return *layout_.points; }
  const LeafTree& tree() const { return layout_.tree; }
  /// Only for points that have columns.
  const Boxes& boxes() const { return *layout_.boxes; }
  const Keys& keys() const { return keys_; }

  /// Visits a node, then the rest of the tree from near to far: the sibling of each ancestor.
  template <class Visit> static void climb(Index node, Visit visit) {
    for (visit(node); node > 1; node /= 2) {
      visit(node ^ 1U);
    }
  }

protected:
  const Layout& layout() const { return layout_; }

private:
  Layout layout_;
  Keys keys_;
};

/// A k-d tree: each query is tested against each box on its way. For few columns.
std::unique_ptr<Search> make_kd_search(Layout layout, std::unique_ptr<BoxKernel> kernel);
/// Leaf against leaf, remembering how near each pair came. For many columns, or none.
std::unique_ptr<Search> make_block_search(Layout layout, std::unique_ptr<Kernel> kernel);

/// The search and kernel that suit the points, which must outlive it.
std::unique_ptr<Search> make_search(const Points& points, Run& run);

} // namespace coppice
