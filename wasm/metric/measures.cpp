#include "metric/measures.hpp"

namespace coppice {

namespace {

/// `fixed` is the number of columns, or 0 for any number.
template <class Measure, std::size_t fixed = 0>
void keys_from(const Matrix& rows, Index point, const Index* others, std::size_t count,
               double* keys) {
  const std::size_t columns = fixed != 0 ? fixed : rows.columns;
  const double* const values = rows.values.data();
#pragma clang loop vectorize(disable) unroll(disable)
  for (std::size_t i = 0; i < count; ++i) {
    if constexpr (std::is_same_v<Measure, Precomputed>) {
      keys[i] = rows.row(point)[others[i]];
    } else if constexpr (std::is_same_v<Measure, Jaccard>) {
      keys[i] = Measure::key(rows.row(point), rows.row(others[i]));
    } else {
      keys[i] = Measure::key({values + point * columns, columns},
                             {values + others[i] * columns, columns});
    }
  }
}

} // namespace

Keys::Keys(const Points& points) : points_(&points), rows_(&points.coordinates) {
  with_measure(points, [this]<class Measure>(const Measure&) {
    from_ = keys_from<Measure>;
    if constexpr (std::is_same_v<Measure, NormMeasure<Norm::l2>>) {
      from_ = rows_->columns == 2 ? keys_from<Measure, 2> : from_;
      from_ = rows_->columns == 3 ? keys_from<Measure, 3> : from_;
    }
  });
}

double Keys::distance(double key) const {
  return with_measure(*points_, [key](const auto& measure) { return measure.distance(key); });
}

double Keys::covering(double distance) const {
  return with_measure(*points_,
                      [distance](const auto& measure) { return measure.key_of(distance); }) *
         (1 + 1e-12);
}

} // namespace coppice
