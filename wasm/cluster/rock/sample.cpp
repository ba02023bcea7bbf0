#include "cluster/rock/sample.hpp"

namespace coppice::rock {

std::vector<Index> Sample::originals() const {
  std::vector<Index> members;
  for (Index member = 0; member < size(); ++member) {
    if (weights[member] > 0) {
      members.push_back(member);
    }
  }
  return members;
}

std::vector<Index> Sample::distinct_points() const {
  std::vector<Index> distinct = originals();
  for (Index& member : distinct) {
    member = points[member];
  }
  return distinct;
}

Sample sample_rows(const Points& points, std::size_t count) {
  Sample sample;
  Index point = 0;
  Index rows_through_point = points.multiplicity[0];
  std::size_t original = 0;
  for (const Index place : sample_indexes(points.placed_row_count(), count)) {
    while (place >= rows_through_point) {
      rows_through_point += points.multiplicity[++point];
    }
    if (!sample.points.empty() && sample.points.back() != point) {
      original = sample.size();
    }
    sample.points.push_back(point);
    sample.weights.push_back(0);
    ++sample.weights[original];
  }
  return sample;
}

std::vector<Index> rows_of(const Sample& sample, const Points& points) {
  std::vector<Index> next_member(points.size(), no_index);
  for (const Index member : sample.originals()) {
    next_member[sample.points[member]] = member;
  }
  std::vector<Index> rows(sample.size());
  for (Index row = 0; row < points.row_count(); ++row) {
    const Index point = points.point_of_row[row];
    if (point != no_index && next_member[point] < sample.size() &&
        sample.points[next_member[point]] == point) {
      rows[next_member[point]++] = row;
    }
  }
  return rows;
}

} // namespace coppice::rock
