#pragma once

#include "cluster/rock/sample.hpp"

namespace coppice::rock {

/// The distinct points of a sample as lists of items.
struct ItemRows {
  std::vector<Index> offsets = {0};
  std::vector<Index> items;
  std::vector<float> weights;
  /// The log of how much likelier a row is if all items are equally common than as they are.
  std::vector<float> oddities;

  std::size_t size() const { return weights.size(); }
  std::span<const Index> row(std::size_t row) const {
    return {items.data() + offsets[row], items.data() + offsets[row + 1]};
  }
};

/// Reads points as items: those of a basket, a column's category, or the range that a number lies
/// in. Only the items that two rows of a sample share are known; they are numbered from 0.
class Items {
public:
  /// Whether `points` have categories.
  static bool suit(const Points& points);

  Items(const Points& points, const Sample& sample);

  const Points& points() const { return *points_; }
  std::size_t count() const { return frequencies_.size(); }
  /// The share of the sample's rows that have each item.
  std::span<const float> frequencies() const { return frequencies_; }
  /// Items are the answers to questions. A column of categories or ranges is one question, and all
  /// other items together answer question 0. A question left blank says nothing about a row.
  Index question_of(std::size_t item) const { return question_of_[item]; }
  /// By question: the mean number of answers in a row.
  std::span<const float> answer_rates() const { return answer_rates_; }
  /// An item's share of the answers to its question.
  float share(std::size_t item) const {
    return frequencies_[item] / answer_rates_[question_of_[item]];
  }

  void append(Index point, std::vector<Index>& items) const;
  ItemRows rows_of(const Sample& sample) const;

private:
  void list_levels(const Sample& sample);
  void find_questions(const Sample& sample);
  template <class Visit> void for_each_code(Index point, Visit visit) const;

  const Points* points_;
  /// Unless the points are item sets already: each column's categories, or the tops of its ranges.
  std::vector<std::vector<double>> levels_;
  std::vector<Index> item_of_code_;
  std::vector<float> frequencies_;
  std::vector<Index> question_of_;
  std::vector<float> answer_rates_ = {0};
};

} // namespace coppice::rock
