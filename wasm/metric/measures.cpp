#include "metric/measures.hpp"

namespace coppice {

Keys::Keys(const Points& points) : points_(&points) {
  with_measure(points, [this]<class Measure>(const Measure&) {
    between_ = [](const Keys& keys, Index a, Index b) {
      const Matrix& rows = keys.points_->coordinates;
      if constexpr (std::is_same_v<Measure, Precomputed>) {
        return rows.row(a)[b];
      } else if constexpr (std::is_same_v<Measure, Jaccard>) {
        return Measure::key(rows.row(a), rows.row(b));
      } else {
        const Row all = rows.values;
        return Measure::key(all.subspan(a * rows.columns, rows.columns),
                            all.subspan(b * rows.columns, rows.columns));
      }
    };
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
