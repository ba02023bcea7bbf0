#include "cluster/rock/items.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

/// A numeric column is cut into this many ranges of equal counts.
constexpr std::size_t ranges_of_number = 5;

bool is_number(const Points& points, std::size_t column) {
  return points.metric == Metric::gower && points.categorical[column] == 0;
}

} // namespace

bool Items::suit(const Points& points) {
  return points.metric == Metric::jaccard || points.metric == Metric::hamming ||
         (points.metric == Metric::gower &&
          std::ranges::count(points.categorical, 0) < std::ssize(points.categorical));
}

template <class Visit> void Items::for_each_code(Index point, Visit visit) const {
  const auto row = points_->coordinates.row(point);
  if (levels_.empty()) {
    for (const double code : row) {
      visit(static_cast<Index>(code));
    }
    return;
  }
  std::size_t first = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    const std::vector<double>& levels = levels_[column];
    const auto level = std::ranges::lower_bound(levels, row[column]);
    if (level != levels.end() &&
        (is_number(*points_, column) ? row[column] <= *level : row[column] == *level)) {
      visit(static_cast<Index>(first + (level - levels.begin())));
    }
    first += levels.size();
  }
}

Items::Items(const Points& points, const Sample& sample)
    : points_(&points), item_of_code_(points.item_count) {
  if (points.metric != Metric::jaccard) {
    list_levels(sample);
  }
  for (const Index point : sample.points) {
    for_each_code(point, [&](Index code) { ++item_of_code_[code]; });
  }
  for (Index& entry : item_of_code_) {
    if (const Index rows = std::exchange(entry, no_index); rows > 1) {
      entry = static_cast<Index>(count());
      frequencies_.push_back(static_cast<float>(rows) / static_cast<float>(sample.size()));
    }
  }
  question_of_.resize(count());
  if (!levels_.empty() ||
      std::ranges::count(points.categorical, 0) < std::ssize(points.categorical)) {
    find_questions(sample);
  }
  for (std::size_t item = 0; item < count(); ++item) {
    answer_rates_[question_of_[item]] += frequencies_[item];
  }
}

/// A column's items are consecutive, and no row has two of them. A column with one answer, such as
/// a tick box, tells rows apart only by its blanks, so it is left with question 0.
void Items::find_questions(const Sample& sample) {
  // One past the highest lower item that some row has with each.
  std::vector<Index> clash(count());
  std::vector<Index> row;
  for (const Index point : sample.distinct_points()) {
    row.clear();
    append(point, row);
    for (std::size_t i = 1; i < row.size(); ++i) {
      clash[row[i]] = std::max(clash[row[i]], row[i - 1] + 1);
    }
  }
  for (Index first = 0, end = 1; first < count(); ++end) {
    if (end < count() && clash[end] <= first) {
      continue;
    }
    if (end - first > 1) {
      std::ranges::fill(std::span(question_of_).subspan(first, end - first),
                        static_cast<Index>(answer_rates_.size()));
      answer_rates_.push_back(0);
    }
    first = end;
  }
}

void Items::list_levels(const Sample& sample) {
  for (std::size_t column = 0; column < points_->coordinates.columns; ++column) {
    std::vector<double> values;
    for (const Index point : sample.points) {
      if (const double value = points_->coordinates.row(point)[column]; !std::isnan(value)) {
        values.push_back(value);
      }
    }
    std::ranges::sort(values);
    if (is_number(*points_, column) && !values.empty()) {
      std::vector<double> tops(ranges_of_number, infinity);
      for (std::size_t range = 1; range < ranges_of_number; ++range) {
        tops[range - 1] = values[(values.size() - 1) * range / ranges_of_number];
      }
      values = tops;
    }
    levels_.emplace_back(values.begin(), std::ranges::unique(values).begin());
    item_of_code_.resize(item_of_code_.size() + levels_.back().size());
  }
}

void Items::append(Index point, std::vector<Index>& items) const {
  for_each_code(point, [&](Index code) {
    if (item_of_code_[code] != no_index) {
      items.push_back(item_of_code_[code]);
    }
  });
}

ItemRows Items::rows_of(const Sample& sample) const {
  std::vector<float> choices(answer_rates_.size());
  for (const Index question : question_of_) {
    ++choices[question];
  }
  std::vector<float> oddity_of(count());
  for (std::size_t item = 0; item < count(); ++item) {
    oddity_of[item] = -std::log(choices[question_of_[item]] * share(item));
  }
  ItemRows rows;
  for (const Index member : sample.originals()) {
    append(sample.points[member], rows.items);
    rows.offsets.push_back(static_cast<Index>(rows.items.size()));
    rows.weights.push_back(static_cast<float>(sample.weights[member]));
    float& oddity = rows.oddities.emplace_back();
    for (const Index item : rows.row(rows.size() - 1)) {
      oddity += oddity_of[item];
    }
  }
  return rows;
}

} // namespace coppice::rock
