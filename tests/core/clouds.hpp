#pragma once

// Seeded tables that are hard on a search, for comparing with brute force.

#include "base/hash.hpp"
#include "support.hpp"

#include <cmath>

namespace coppice::clouds {

class Dice {
public:
  explicit Dice(std::uint64_t seed) : state_(mix(seed)) {}
  Index below(Index limit) { return static_cast<Index>(mix(++state_) % limit); }
  double uniform() { return chance(++state_); }

private:
  std::uint64_t state_;
};

struct Cloud {
  Matrix rows;
  PointOptions options;
};

inline constexpr Index shape_count = 12;

inline Matrix positions(Index shape, Index rows, Index columns, Dice& dice) {
  Matrix table{{}, columns};
  const double scale = std::pow(10.0, static_cast<double>(dice.below(581)) - 290);
  for (Index row = 0; row < rows; ++row) {
    const Index blob = dice.below(5);
    const Index original = dice.below(1 + rows / 3);
    const double along = dice.uniform();
    for (Index column = 0; column < columns; ++column) {
      const double centre = Dice(blob * 1000 + column).uniform() * 40;
      const double noise = dice.uniform();
      const std::array<double, shape_count> values{
          noise,
          centre + noise,
          std::floor(noise * (2 + 30.0 / (columns * columns))),   // a grid, full of ties
          Dice(original * 1000 + column).uniform(),               // copies
          1e12 + std::floor(noise * 50) / 8,                      // a large offset
          (centre + noise) * scale,                               // an extreme scale
          centre + noise * std::pow(1e-3, blob),                  // very different densities
          row % 97 == 5 ? 1e120 * noise : noise / (along + 1e-9), // heavy tails and wild values
          along * (column + 1),                                   // a line
          column == 0 ? blob * 1e5 : noise,                       // parallel lines or planes
          column == 0 && blob == 0 ? 9.97e36 : noise, // a fill value, at which all pairs tie
          std::pow(10.0, -100 * noise),               // values of every size
      };
      table.values.push_back(values[shape]);
    }
  }
  return table;
}

inline Cloud coded(Metric metric, Index rows, Index columns, Dice& dice) {
  Cloud cloud{{{}, columns}, {metric}};
  const Index codes = std::array<Index, 3>{2, 5, 700}[dice.below(3)];
  const bool has_numbers = metric == Metric::gower && dice.below(3) != 0;
  const double missing = dice.below(2) * 0.15;
  for (Index column = 0; column < columns; ++column) {
    cloud.options.categorical.push_back(has_numbers && column % 2 == 0 ? 0 : 1);
  }
  for (Index row = 0; row < rows; ++row) {
    const Index family = dice.below(4);
    for (Index column = 0; column < columns; ++column) {
      const Index code = (dice.below(3) == 0 ? dice : Dice(family * 1000 + column)).below(codes);
      const double value = cloud.options.categorical[column] != 0 ? code : dice.uniform();
      cloud.rows.values.push_back(row > 0 && dice.uniform() < missing ? std::nan("") : value);
    }
  }
  return cloud;
}

inline Matrix distance_table(Index rows, Dice& dice) {
  Matrix table{std::vector<double>(std::size_t{rows} * rows), rows};
  const Index levels = dice.below(2) == 0 ? 20 : 1000000;
  for (Index a = 0; a < rows; ++a) {
    for (Index b = 0; b < a; ++b) {
      table.row(a)[b] = table.row(b)[a] = (1 + dice.below(levels)) / 7.0;
    }
  }
  return table;
}

/// The seeds run through every metric, and for each through every shape.
inline Cloud cloud_of(Index seed) {
  Dice dice(seed);
  const auto metric = static_cast<Metric>(seed % 13 < 10 ? seed % 13 : 0);
  const Index rows = 2 + dice.below(dice.below(4) == 0 ? 70 : 420);
  const Index columns = 1 + dice.below(std::array<Index, 3>{3, 14, 100}[dice.below(3)]);
  if (metric == Metric::precomputed) {
    return {distance_table(rows, dice), {metric}};
  }
  if (metric >= Metric::hamming) {
    return coded(metric, rows, columns, dice);
  }
  if (metric == Metric::haversine) {
    Matrix places = positions(seed % 2 == 0 ? 1 : 6, rows, 2, dice);
    return {std::move(places), {metric}};
  }
  Matrix table = positions(seed % shape_count, rows, columns, dice);
  table.values[0] += metric == Metric::cosine ? 1 : 0;
  return {std::move(table), {metric}};
}

} // namespace coppice::clouds
