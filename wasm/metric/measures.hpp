#pragma once

// The distances, as small values. A measure's `key` between two rows of coordinates orders pairs as
// their distance does but is cheaper; `distance` and `key_of` convert. Each key is computed in one
// order of arithmetic, here, so that all searches and builds agree to the last bit.

#include "base/simd.hpp"
#include "metric/points.hpp"

#include <cmath>
#include <numbers>

namespace coppice {

using Row = std::span<const double>;

enum class Norm : std::uint8_t { l1, l2, max };

/// Adds one column's difference to a running key, for scalars and vectors alike.
template <Norm norm, class T> T accumulate(T key, T difference) {
  if constexpr (norm == Norm::l2) {
    return key + difference * difference;
  } else if constexpr (norm == Norm::l1) {
    return key + simd::abs(difference);
  } else {
    return simd::max(key, simd::abs(difference));
  }
}

/// The metrics that are a norm of the difference of two positions. Under l2 the key is its square.
template <Norm kind> struct NormMeasure {
  static constexpr Norm norm = kind;
  /// The mean radius of the Earth (IUGG).
  static constexpr double earth_radius_km = 6371.0088;

  Metric metric;
  double unit;

  static double key(Row a, Row b) {
    simd::F64 even{};
    simd::F64 odd{};
    const auto difference = [&](std::size_t i) {
      return simd::load<simd::F64>(&a[i]) - simd::load<simd::F64>(&b[i]);
    };
    std::size_t i = 0;
    for (; i + 4 <= a.size(); i += 4) {
      even = accumulate<norm>(even, difference(i));
      odd = accumulate<norm>(odd, difference(i + 2));
    }
    if (i + 2 <= a.size()) {
      even = accumulate<norm>(even, difference(i));
      i += 2;
    }
    const simd::F64 both = norm == Norm::max ? simd::max(even, odd) : even + odd;
    const double key = norm == Norm::max ? simd::max(both[0], both[1]) : both[0] + both[1];
    return i < a.size() ? accumulate<norm>(key, a[i] - b[i]) : key;
  }

  double distance(double key) const {
    if (metric == Metric::cosine) {
      return key / 2;
    }
    if (metric == Metric::haversine) {
      return 2 * earth_radius_km * std::asin(std::min(std::sqrt(key) / 2, 1.0));
    }
    return unit * (norm == Norm::l2 ? std::sqrt(key) : key);
  }

  /// Exact only to rounding.
  double key_of(double distance) const {
    if (metric == Metric::cosine) {
      return distance * 2;
    }
    const double half_angle = std::min(distance / (2 * earth_radius_km), std::numbers::pi / 2);
    const double length = metric == Metric::haversine ? 2 * std::sin(half_angle) : distance / unit;
    return norm == Norm::l2 ? length * length : length;
  }
};

/// For measures whose key is the distance.
struct Direct {
  static double distance(double key) { return key; }
  static double key_of(double distance) { return distance; }
};

/// The sum that `add(sum, difference)` builds over the columns, two at a time. It must add nothing
/// for NaN, which is the difference with a missing value.
template <class Add> double fold_columns(Row a, Row b, Add add) {
  simd::F64 sum{};
  std::size_t i = 0;
  for (; i + 2 <= a.size(); i += 2) {
    sum = add(sum, simd::load<simd::F64>(&a[i]) - simd::load<simd::F64>(&b[i]));
  }
  if (i < a.size()) {
    sum = add(sum, simd::F64{a[i] - b[i], std::numeric_limits<double>::quiet_NaN()});
  }
  return sum[0] + sum[1];
}

/// The number of columns that both rows have and in which they differ.
struct Hamming : Direct {
  static double key(Row a, Row b) {
    return fold_columns(a, b, [](simd::F64 count, simd::F64 difference) {
      return count + (simd::abs(difference) > 0 ? simd::splat(1.0) : simd::F64{});
    });
  }
};

/// The mean difference over the columns that both rows have. Numbers lie in 0..1 and category codes
/// are whole, so capping a difference at 1 serves both.
struct Gower : Direct {
  static double key(Row a, Row b) {
    const double total = fold_columns(a, b, [](simd::F64 sum, simd::F64 difference) {
      return sum + simd::min(simd::max(simd::F64{}, simd::abs(difference)), simd::splat(1.0));
    });
    return total / fold_columns(a, b, [](simd::F64 count, simd::F64 difference) {
             return count + (simd::abs(difference) >= 0 ? simd::splat(1.0) : simd::F64{});
           });
  }
};

/// The share of the items in either row that are not in both.
struct Jaccard : Direct {
  static double key(Row a, Row b) {
    std::size_t common = 0;
    for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
      const double x = a[i];
      const double y = b[j];
      // Most pairs that get here are alike, so this branch is predicted and the others are avoided.
      if (x == y) {
        ++common;
        ++i;
        ++j;
        continue;
      }
      i += static_cast<std::size_t>(x < y);
      j += static_cast<std::size_t>(y < x);
    }
    const std::size_t either = a.size() + b.size() - common;
    return static_cast<double>(either - common) / static_cast<double>(either);
  }
};

/// Row `b` lies in the same table as `a`, so its place there tells which of a's entries is meant.
struct Precomputed : Direct {
  const double* table;

  double key(Row a, Row b) const {
    return a[static_cast<std::size_t>(b.data() - table) / a.size()];
  }
};

/// Calls `use` with the measure of `points`, whose key takes two rows of `points.coordinates`.
template <class Use> decltype(auto) with_measure(const Points& points, Use use) {
  switch (points.metric) {
  case Metric::manhattan:
    return use(NormMeasure<Norm::l1>{points.metric, points.unit});
  case Metric::chebyshev:
    return use(NormMeasure<Norm::max>{points.metric, points.unit});
  case Metric::hamming:
    return use(Hamming{});
  case Metric::gower:
    return use(Gower{});
  case Metric::jaccard:
    return use(Jaccard{});
  case Metric::precomputed:
    return use(Precomputed{{}, points.coordinates.values.data()});
  default:
    return use(NormMeasure<Norm::l2>{points.metric, points.unit});
  }
}

/// The measure of some points, for code that needs few enough keys to call for each.
class Keys {
public:
  explicit Keys(const Points& points);

  /// Fills `keys`, one for each of `others`.
  void from(Index point, std::span<const Index> others, double* keys) const {
    from_(*rows_, point, others.data(), others.size(), keys);
  }
  double between(Index a, Index b) const {
    double key = 0;
    from(a, {&b, 1}, &key);
    return key;
  }
  double distance(double key) const;
  /// At least the key of any pair within `distance`.
  double covering(double distance) const;

private:
  const Points* points_;
  const Matrix* rows_;
  void (*from_)(const Matrix&, Index, const Index*, std::size_t, double*);
};

} // namespace coppice
