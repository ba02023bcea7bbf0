#pragma once

// Four logarithms or exponentials at once, to about six digits and the same in every build.

#include "base/simd.hpp"

#include <numbers>

namespace coppice::rock {

/// For normal, positive x.
inline simd::F32 quick_log(simd::F32 x) {
  // x = 2^e m with m between sqrt(1/2) and sqrt(2); log m = 2 atanh((m - 1) / (m + 1)).
  constexpr std::int32_t root_half = 0x3f3504f3;
  const simd::I32 exponent = (simd::as<simd::I32>(x) - root_half) >> 23;
  const auto m = simd::as<simd::F32>(simd::as<simd::I32>(x) - exponent * (1 << 23));
  const simd::F32 t = (m - 1) / (m + 1);
  const simd::F32 square = t * t;
  return __builtin_convertvector(exponent, simd::F32) * std::numbers::ln2_v<float> +
         t * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7))));
}

/// For x <= 0. Below e^-20 it gives 0.
inline simd::F32 quick_exp(simd::F32 x) {
  constexpr float least = -20;
  // Adding this rounds to a whole number, which then stands in the low bits.
  constexpr float rounder = 0x1.8p23F;
  const simd::F32 kept = simd::max(x, simd::splat(least));
  const simd::F32 rounded = kept * std::numbers::log2e_v<float> + rounder;
  const simd::F32 r = kept - (rounded - rounder) * std::numbers::ln2_v<float>;
  const simd::F32 series =
      1 + r * (1 + r * (1.0F / 2 + r * (1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120)))));
  const simd::U32 scaled = simd::as<simd::U32>(series) + (simd::as<simd::U32>(rounded) << 23U);
  return simd::as<simd::F32>(scaled & simd::as<simd::U32>(x > least));
}

} // namespace coppice::rock
