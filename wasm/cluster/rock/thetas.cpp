#include "cluster/rock/thetas.hpp"

#include <cmath>

namespace coppice::rock {
namespace {

/// The similarities among some members, descending.
std::vector<double> sampled_similarities(const Similarity& similarity) {
  constexpr std::size_t most_members = 256;
  std::vector<Index> points = sample_indexes(similarity.sample().size(), most_members);
  for (Index& member : points) {
    member = similarity.sample().points[member];
  }
  std::vector<double> values;
  for (std::size_t i = 1; i < points.size(); ++i) {
    values.resize(values.size() + i);
    similarity.of_point(points[i], std::span(points).first(i), std::span(values).last(i));
  }
  std::ranges::sort(values);
  std::ranges::reverse(values);
  return values;
}

/// The greatest decimal of the fewest places (two or more) in (low, high] that is below 1.
double short_decimal(double low, double high) {
  double decimal = 0;
  double scale = 100;
  for (int places = 2; places <= 12 && decimal <= low; ++places, scale *= 10) {
    decimal = std::min(std::floor(high * scale), scale - 1) / scale;
  }
  return decimal;
}

} // namespace

std::vector<Candidate> candidate_thetas(const Similarity& similarity) {
  constexpr std::array shares{0.9,  0.7,   0.5,   0.35,  0.25,  0.17, 0.12,
                              0.08, 0.055, 0.035, 0.022, 0.014, 0.008};
  const std::vector<double> values = sampled_similarities(similarity);
  const auto reaching = [&](double theta) -> std::size_t {
    return std::ranges::upper_bound(values, theta, std::greater{}) - values.begin();
  };
  const std::size_t positive = reaching(std::numeric_limits<double>::min());
  if (positive == 0) {
    return {{0.01, 0}};
  }
  const auto pairs = static_cast<double>(values.size());
  std::vector<Candidate> candidates;
  for (const double share : shares) {
    const double value = values[std::min(static_cast<std::size_t>(share * pairs), positive - 1)];
    // Rounding down may add a tenth to the neighbours.
    const std::size_t too_many = reaching(value) + reaching(value) / 10;
    const double theta = short_decimal(too_many < values.size() ? values[too_many] : 0, value);
    if (candidates.empty() || theta > candidates.back().theta) {
      candidates.push_back({theta, static_cast<double>(reaching(theta)) / pairs});
    }
  }
  return candidates;
}

double closest_pair(const Similarity& similarity, Run& run) {
  const std::vector<Index>& points = similarity.sample().points;
  std::vector<double> closest(points.size());
  run.for_each(closest.size(), 32, [&](std::size_t member) {
    std::vector<double> alike(member + 1);
    similarity.of_point(points[member], std::span(points).first(member), alike);
    closest[member] = std::ranges::max(alike);
  });
  return std::ranges::max(closest);
}

} // namespace coppice::rock
