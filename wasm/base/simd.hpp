#pragma once

// 128-bit vectors. Arithmetic and comparisons are the compiler's own; the few operations that it
// does not find by itself have a WebAssembly form and a portable one.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace coppice::simd {

using F64 [[gnu::vector_size(16)]] = double;
using F32 [[gnu::vector_size(16)]] = float;
using I32 [[gnu::vector_size(16)]] = std::int32_t;
using U32 [[gnu::vector_size(16)]] = std::uint32_t;
using I16 [[gnu::vector_size(16)]] = std::int16_t;
using U16 [[gnu::vector_size(16)]] = std::uint16_t;
using U8 [[gnu::vector_size(16)]] = std::uint8_t;

template <class Vector, class T> Vector load(const T* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

template <class Vector, class T> void store(T* to, Vector vector) {
  std::memcpy(to, &vector, sizeof vector);
}

template <class Vector, class From> Vector as(From vector) { return std::bit_cast<Vector>(vector); }

inline F64 splat(double x) { return F64{x, x}; }
inline F32 splat(float x) { return F32{x, x, x, x}; }
inline I32 splat(std::int32_t x) { return I32{x, x, x, x}; }

// In this form each is one instruction on x86, unlike IEEE minimum and maximum.
template <class Vector> Vector min(Vector a, Vector b) { return b < a ? b : a; }
template <class Vector> Vector max(Vector a, Vector b) { return a < b ? b : a; }

inline F32 abs(F32 x) { return as<F32>(as<I32>(x) & splat(0x7fffffff)); }
inline F64 abs(F64 x) { return as<F64>(as<I32>(x) & ~as<I32>(splat(-0.0))); }
inline double abs(double x) { return __builtin_fabs(x); }

#ifdef __wasm_simd128__

/// Bit i is the sign of lane i.
inline unsigned bits(I32 mask) { return wasm_i32x4_bitmask(mask); }
inline unsigned bits(U8 mask) { return wasm_i8x16_bitmask(as<v128_t>(mask)); }
inline unsigned bits(U16 mask) { return wasm_i16x8_bitmask(as<v128_t>(mask)); }
/// The bits of four masks, the first one's lowest.
inline unsigned bits(I32 a, I32 b, I32 c, I32 d) {
  return wasm_i8x16_bitmask(
      wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(a, b), wasm_i16x8_narrow_i32x4(c, d)));
}
/// Four doubles as floats.
inline F32 narrow(F64 a, F64 b) {
  return as<F32>(wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(as<v128_t>(a)),
                                    wasm_f32x4_demote_f64x2_zero(as<v128_t>(b)), 0, 2));
}
/// Lane i is a[2i] b[2i] + a[2i+1] b[2i+1].
inline I32 dot(I16 a, I16 b) { return wasm_i32x4_dot_i16x8(as<v128_t>(a), as<v128_t>(b)); }
/// The number of set bits in each byte.
inline U8 popcount(U8 x) { return as<U8>(wasm_i8x16_popcnt(as<v128_t>(x))); }
/// Lane i is the sum of bytes 4i to 4i+3.
inline I32 widen_sum(U8 x) {
  return wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(as<v128_t>(x)));
}
/// The 16 bytes as integers, in order.
inline std::array<I32, 4> widen(U8 x) {
  const v128_t low = wasm_u16x8_extend_low_u8x16(as<v128_t>(x));
  const v128_t high = wasm_u16x8_extend_high_u8x16(as<v128_t>(x));
  return {wasm_u32x4_extend_low_u16x8(low), wasm_u32x4_extend_high_u16x8(low),
          wasm_u32x4_extend_low_u16x8(high), wasm_u32x4_extend_high_u16x8(high)};
}

#else

inline unsigned bits(I32 mask) {
  const U32 signs = as<U32>(mask) >> 31U;
  return signs[0] | signs[1] << 1U | signs[2] << 2U | signs[3] << 3U;
}
inline unsigned bits(I32 a, I32 b, I32 c, I32 d) {
  return bits(a) | bits(b) << 4U | bits(c) << 8U | bits(d) << 12U;
}
inline unsigned bits(U8 mask) {
  // The product gathers the eight signs in its top byte.
  const auto gather = [](std::uint64_t bytes) {
    return static_cast<unsigned>((bytes & 0x8080808080808080U) * 0x0002040810204081U >> 56U);
  };
  const auto halves = as<std::array<std::uint64_t, 2>>(mask);
  return gather(halves[0]) | gather(halves[1]) << 8U;
}
inline unsigned bits(U16 mask) {
  const auto bytes = as<U8>(mask);
  return bits(__builtin_shufflevector(bytes, U8{}, 1, 3, 5, 7, 9, 11, 13, 15, 16, 16, 16, 16, 16,
                                      16, 16, 16));
}
inline F32 narrow(F64 a, F64 b) {
  return __builtin_convertvector(__builtin_shufflevector(a, b, 0, 1, 2, 3), F32);
}
inline I32 dot(I16 a, I16 b) {
  const auto low = [](I16 x) { return as<I32>(as<U32>(x) << 16U) >> 16; };
  const auto high = [](I16 x) { return as<I32>(x) >> 16; };
  return low(a) * low(b) + high(a) * high(b);
}
inline U8 popcount(U8 x) {
  x -= (x >> 1U) & 0x55U;
  x = (x & 0x33U) + ((x >> 2U) & 0x33U);
  return (x + (x >> 4U)) & 0x0fU;
}
inline I32 widen_sum(U8 x) {
  const auto bytes = as<U32>(x);
  return as<I32>((bytes & 255U) + (bytes >> 8U & 255U) + (bytes >> 16U & 255U) + (bytes >> 24U));
}
inline std::array<I32, 4> widen(U8 x) {
  return {__builtin_convertvector(__builtin_shufflevector(x, x, 0, 1, 2, 3), I32),
          __builtin_convertvector(__builtin_shufflevector(x, x, 4, 5, 6, 7), I32),
          __builtin_convertvector(__builtin_shufflevector(x, x, 8, 9, 10, 11), I32),
          __builtin_convertvector(__builtin_shufflevector(x, x, 12, 13, 14, 15), I32)};
}

#endif

/// For whole numbers from 0 to 2^23. Knowing that they have no sign, the compiler would choose an
/// unsigned conversion, which on x86 takes eight instructions.
inline F32 small_to_float(I32 x) { return as<F32>(x | as<I32>(splat(0x1p23F))) - 0x1p23F; }

template <class Vector> auto sum(Vector x) { return (x[0] + x[1]) + (x[2] + x[3]); }

} // namespace coppice::simd
