// Conversions between float and the bits of a 16-bit format with 5 or 8 exponent bits.
#pragma once

#include <cstdint>
#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft::detail {

WEFT_FORCEINLINE_FUNCTION constexpr std::uint32_t float_bits(float x) {
  return __builtin_bit_cast(std::uint32_t, x);
}
WEFT_FORCEINLINE_FUNCTION constexpr float float_with_bits(std::uint32_t bits) {
  return __builtin_bit_cast(float, bits);
}

/// Converts to a narrower floating-point type, and sets the last bit if that lost anything.
/// Ensures: rounding the result to 16 bits gives what rounding x would. Two roundings to the
/// nearest do not, since the first can make a tie.
template <class To, class From>
WEFT_FORCEINLINE_FUNCTION constexpr To round_to_odd(From x) {
  using Bits = std::conditional_t<sizeof(To) == 4, std::uint32_t, std::uint64_t>;
  const auto nearest = static_cast<To>(x);
  const From back = nearest;
  const bool overshot = x < 0 ? back < x : back > x;
  const Bits bits = (__builtin_bit_cast(Bits, nearest) - Bits{overshot}) | Bits{back != x};
  return __builtin_bit_cast(To, bits);
}

/// A float that rounds to 16 bits as x does. Requires: an integer is at least an int.
template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr float stand_in(T x) {
  if constexpr (std::is_same_v<T, double>) {
    return round_to_odd<float>(x);
  } else if constexpr (std::is_same_v<T, float>) {
    return x;
  } else if constexpr (std::is_floating_point_v<T>) {
    return stand_in(round_to_odd<double>(x));
  } else if constexpr (sizeof(T) == 4) {
    return stand_in(static_cast<double>(x));
  } else {
    const auto whole = static_cast<double>(x);
    if (whole > -0x1p53 && whole < 0x1p53) return stand_in(whole);
    return stand_in(static_cast<double>((x >> 11) | T{(x & 0x7FF) != 0}) * 0x1p11);
  }
}

// The hardware's conversions for half_t, where there are any. They are not constexpr.
#if defined(WEFT_ON_DEVICE) && defined(WEFT_ENABLE_CUDA)
#define WEFT_DETAIL_HALF_INSTRUCTIONS
WEFT_FORCEINLINE_FUNCTION std::uint16_t narrow_in_hardware(float x) {
  std::uint16_t bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}
WEFT_FORCEINLINE_FUNCTION float widen_in_hardware(std::uint16_t bits) {
  float x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}
#elif defined(WEFT_ON_DEVICE) || \
    (!defined(__NVCC__) &&       \
     (defined(__aarch64__) || (defined(__F16C__) && (defined(__clang__) || __GNUC__ >= 12))))
#define WEFT_DETAIL_HALF_INSTRUCTIONS
#if defined(__clang__) || defined(__aarch64__)
using HardwareHalf = __fp16;
#else
using HardwareHalf = _Float16;
#endif
WEFT_FORCEINLINE_FUNCTION std::uint16_t narrow_in_hardware(float x) {
  const auto narrow = static_cast<HardwareHalf>(x);
  return __builtin_bit_cast(std::uint16_t, narrow);
}
WEFT_FORCEINLINE_FUNCTION float widen_in_hardware(std::uint16_t bits) {
  return static_cast<float>(__builtin_bit_cast(HardwareHalf, bits));
}
#endif

/// What turns the exponent of a half_t into that of a float.
inline constexpr std::uint32_t half_rebias = (127U - 15) << 23;

/// bits >> count, to the nearest and a tie to even. A carry into the exponent is what it should be.
WEFT_FORCEINLINE_FUNCTION constexpr std::uint32_t shift_rounding(std::uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

/// The nearest number of the format; of two, the even one. A NaN stays one.
template <int ExponentBits>
WEFT_FORCEINLINE_FUNCTION constexpr std::uint16_t narrow_float(float x) {
  const std::uint32_t bits = float_bits(x), size = bits & 0x7FFFFFFF;
  const bool is_nan = size > 0x7F800000;
  if constexpr (ExponentBits == 8) {
    return static_cast<std::uint16_t>(is_nan ? bits >> 16 | 0x40 : shift_rounding(bits, 16));
  } else {
#ifdef WEFT_DETAIL_HALF_INSTRUCTIONS
    if (!__builtin_is_constant_evaluated()) return narrow_in_hardware(x);
#endif
    std::uint32_t result = is_nan ? 0x7E00 : 0x7C00;
    if (size < float_bits(0x1p-14F)) {
      // The last bit of 0.5F is worth the least subnormal, so the addition does the rounding.
      result = float_bits(float_with_bits(size) + 0.5F) - float_bits(0.5F);
    } else if (size < float_bits(0x1p16F)) {
      result = shift_rounding(size - half_rebias, 13);
    }
    return static_cast<std::uint16_t>(result | (bits >> 16 & 0x8000));
  }
}

/// Exact.
template <int ExponentBits>
WEFT_FORCEINLINE_FUNCTION constexpr float widen_bits(std::uint16_t bits) {
  if constexpr (ExponentBits == 8) {
    return float_with_bits(std::uint32_t{bits} << 16);
  } else {
#ifdef WEFT_DETAIL_HALF_INSTRUCTIONS
    if (!__builtin_is_constant_evaluated()) return widen_in_hardware(bits);
#endif
    const std::uint32_t size = bits & 0x7FFFU;
    const std::uint32_t result = size < 0x0400   ? float_bits(static_cast<float>(size) * 0x1p-24F)
                                 : size < 0x7C00 ? (size << 13) + half_rebias
                                                 : size << 13 | 0x7F800000;
    return float_with_bits(result | (bits & 0x8000U) << 16);
  }
}

}  // namespace weft::detail

#undef WEFT_DETAIL_HALF_INSTRUCTIONS
