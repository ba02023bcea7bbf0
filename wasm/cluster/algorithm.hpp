#pragma once

#include "base/message.hpp"
#include "mst/dataset.hpp"
#include "mst/row_tree.hpp"

#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace coppice {

/// Parameters by the names in an algorithm's descriptor, which has checked their ranges. A boolean
/// is 0 or 1, a choice is its index, and one that the user left out is absent.
using Parameters = std::map<std::string, double>;

template <class T> std::optional<T> given(const Parameters& parameters, const std::string& name) {
  const auto found = parameters.find(name);
  if (found == parameters.end()) {
    return std::nullopt;
  }
  if constexpr (std::is_same_v<T, Index>) {
    return static_cast<Index>(std::min<double>(found->second, no_index));
  } else {
    return static_cast<T>(found->second);
  }
}

struct Alternative {
  Message description;
  Parameters parameters;
};

struct Clustering {
  /// One a row. An algorithm may use any positive numbers up to the row count, and 0 for no
  /// cluster; `Fit` renumbers them by size.
  std::vector<Label> labels;
  /// The same pointer for as long as the tree is the same.
  std::shared_ptr<const SpanningTree> tree;
  /// Parameters that give this result again, with the defaults that were worked out.
  Parameters resolved = {};
  std::vector<Message> notices = {};
  std::map<std::string, double> facts = {};
  std::vector<Alternative> alternatives = {};
};

/// A clustering as users get it: labels 1..K by decreasing size, and the tree over rows.
struct Result : Clustering {
  std::shared_ptr<const RowTree> edges;
  /// 1 for each of `edges` whose ends have different labels.
  std::vector<std::uint8_t> cut;
  /// Rows with each label, from label 0.
  std::vector<Index> sizes;

  Index cluster_count() const { return static_cast<Index>(sizes.size() - 1); }
};

/// What an algorithm did, as marks with times; web/model/trace.ts says how they are played.
struct Trace {
  static constexpr float never = std::numeric_limits<float>::infinity();

  std::vector<Message> captions;
  /// One for each of the result's edges.
  std::vector<float> edge_shown, edge_cut;
  std::vector<float> row_coloured;
  struct {
    std::vector<Index> source, target;
    std::vector<float> shown, hidden;
  } links;
  struct {
    std::vector<Index> row;
    std::vector<double> radius;
    std::vector<float> shown, hidden;
  } spheres;
  float centres_shown = never;

  /// Adds a step and returns its time.
  float step(Message caption) {
    captions.push_back(std::move(caption));
    return static_cast<float>(captions.size() - 1);
  }
};

/// How a figure changes with one parameter.
struct Curve {
  Message title;
  std::string parameter;
  std::vector<double> x, y;
};

/// An algorithm's own figures for each row, by name.
using Details = std::map<std::string, std::vector<double>>;

/// One algorithm on one dataset. It keeps what is costly, so that a call which changes only the cut
/// is cheap. What it returns depends on its arguments alone, never on earlier calls, and a call
/// that throws (cancelled, out of memory) leaves it usable.
class Algorithm {
public:
  Algorithm() = default;
  Algorithm(const Algorithm&) = delete;
  Algorithm& operator=(const Algorithm&) = delete;
  virtual ~Algorithm() = default;

  virtual Clustering cluster(const Parameters& parameters, Run& run) = 0;
  /// `result` came from `cluster`, though its labels may since have been edited by hand.
  virtual Trace trace(const Result& result, Run& run) = 0;
  virtual std::vector<Curve> curves(const Result& /*result*/, Run& /*run*/) { return {}; }
  virtual Details details(const Result& /*result*/, Run& /*run*/) { return {}; }
};

std::unique_ptr<Algorithm> make_mst(Dataset& dataset);
std::unique_ptr<Algorithm> make_hybrid(Dataset& dataset);
std::unique_ptr<Algorithm> make_rock(Dataset& dataset);
std::unique_ptr<Algorithm> make_genie(Dataset& dataset);
std::unique_ptr<Algorithm> make_lumbermark(Dataset& dataset);
std::unique_ptr<Algorithm> make_hdbscan(Dataset& dataset);

} // namespace coppice
