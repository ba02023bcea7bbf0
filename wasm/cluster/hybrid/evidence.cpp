// Two things part clusters. With few columns it is mostly a valley: the spheres on the border are
// sparser than those inside. With many, all spheres are alike in size, but there is a neck: fewer
// links cross the border than cross the inside. Chance makes both, above all along thin shapes.
#include "cluster/hybrid/evidence.hpp"

#include <cmath>
#include <numbers>

namespace coppice::hybrid {
namespace {

// The weights of the terms; docs/hybrid.md says what they were fitted on.
constexpr float for_mass = 2.73F;
constexpr float for_peak = 0.98F;
constexpr float for_neck = 1.27F;
constexpr float for_neck_ratio = 1.48F;
constexpr float against_noise = 25.17F;
constexpr float against_thinness = 16.18F;
constexpr float against_length = 2.88F;
constexpr float against_points = 1.06F;
constexpr float against_smallness = 0.25F;
constexpr float at_outset = 18.36F;
constexpr float against_curve = 0.35F;

/// Evidence past this leaves no doubt.
constexpr float plain = 15;
/// Added to link weights, so that ratios of a few links mean little.
constexpr float stray_links = 0.3F;
/// Ties, as on a grid, would make the dimension infinite.
constexpr float most_dimensions = 50;

/// The reciprocal of the chance error in a log ratio of densities from `a` and `b` points.
float precision(float a, float b) { return std::sqrt(a * b / (a + b)); }

/// How far the points denser than `pass` lie below it on average, times the precision of that.
/// Their levels are taken to be normal.
float mass_below(const Region& side, std::size_t scale, float pass) {
  const float mean = side.levels[scale] / side.size;
  const float spread =
      1e-3F + std::sqrt(std::max(side.level_squares[scale] / side.size - mean * mean, 0.0F));
  const float z = std::max((pass - mean) / spread, -4.0F);
  const float share = std::erfc(-z / std::numbers::sqrt2_v<float>) / 2;
  const float bell = std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi_v<float>);
  return spread * (z + bell / share) * precision(scale_neighbours[scale], share * side.size);
}

float at_scale(const Region& side, const Border& border, std::size_t scale) {
  // A difference of levels times the dimension is a log ratio of densities.
  const float dimensions = side.size / std::max(side.thinness[scale], side.size / most_dimensions);
  const float sureness = precision(scale_neighbours[scale], side.size);
  const float inside = side.width[scale] + stray_links;
  const float across = border.weight[scale] + stray_links;
  const float pass = border.pass[scale];
  return for_mass * dimensions * mass_below(side, scale, pass) +
         for_peak * dimensions * (pass - side.peak[scale]) * sureness +
         for_neck * (std::sqrt(inside) - std::sqrt(across)) +
         for_neck_ratio * std::log(inside / across) - against_noise / sureness;
}

/// What the side's shape, seen at the widest scale that fits in it, says before any border is seen.
float from_shape(const Region& side, std::size_t scale, float points) {
  return at_outset - against_points * std::log(points) -
         against_smallness * std::sqrt(points) / side.size -
         against_thinness * side.thinness[scale] / side.size -
         against_length * std::log(side.size / (side.width[scale] + stray_links));
}

} // namespace

float evidence(const Network& network, const Border& border, float strongest) {
  const Region& a = network.region(border.a);
  const Region& b = network.region(border.b);
  std::size_t scales = 0;
  while (scales < network.scales() &&
         static_cast<float>(scale_neighbours[scales]) < std::min(a.size, b.size)) {
    ++scales;
  }
  if (scales == 0) {
    return no_evidence;
  }
  const auto points = static_cast<float>(network.point_count());
  const float shape_a = from_shape(a, scales - 1, points);
  const float shape_b = from_shape(b, scales - 1, points);
  float best = no_evidence;
  for (std::size_t scale = 0; scale < scales; ++scale) {
    best = std::max(
        best, std::min(shape_a + at_scale(a, border, scale), shape_b + at_scale(b, border, scale)));
  }
  // From 0 if either side fills a plane, to 1 if both are nearly curves.
  const float thinness = std::min(a.thinness[scales - 1] / a.size, b.thinness[scales - 1] / b.size);
  const float along_curve = std::clamp(5 * (thinness - 0.5F), 0.0F, 1.0F);
  return best - against_curve * along_curve * std::clamp(strongest, 0.0F, plain);
}

} // namespace coppice::hybrid
