// The functions of <bit>, for kernels. All are constexpr, and use the hardware's instructions.
#pragma once

#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft {
namespace detail {

template <class T>
concept UnsignedInteger = std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short> ||
    std::is_same_v<T, unsigned> || std::is_same_v<T, unsigned long> ||
    std::is_same_v<T, unsigned long long>;

template <class T>
concept AnyInteger = std::is_integral_v<T>;
template <class From, class To>
concept CastableTo = sizeof(To) == sizeof(From) &&
                     std::is_trivially_copyable_v<To>&& std::is_trivially_copyable_v<From>;

template <class T>
inline constexpr int bits_in = 8 * sizeof(T);

}  // namespace detail

template <class To, detail::CastableTo<To> From>
WEFT_FORCEINLINE_FUNCTION constexpr To bit_cast(const From& from) noexcept {
  return __builtin_bit_cast(To, from);
}

// A GPU's intrinsics are not constexpr, so there a constant is computed by a plain loop.

template <detail::AnyInteger T>
WEFT_FUNCTION constexpr T byteswap(T x) noexcept {
  static_assert(sizeof(T) <= 8, "byteswap: the integer must have at most 64 bits");
  const auto wide = static_cast<unsigned long long>(+x);
  constexpr int unused = 64 - detail::bits_in<T>;
#ifdef WEFT_ON_DEVICE
  unsigned long long swapped = 0;
  if (__builtin_is_constant_evaluated()) {
    for (int shift = 0; shift < 64; shift += 8) swapped = (swapped << 8) | ((wide >> shift) & 0xFF);
  } else {
    constexpr unsigned reversed = 0x0123;
    swapped = __byte_perm(static_cast<unsigned>(wide), 0, reversed);
    swapped = (swapped << 32) | __byte_perm(static_cast<unsigned>(wide >> 32), 0, reversed);
  }
  return static_cast<T>(swapped >> unused);
#else
  return static_cast<T>(__builtin_bswap64(wide) >> unused);
#endif
}

template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int popcount(T x) noexcept {
#ifdef WEFT_ON_DEVICE
  if (!__builtin_is_constant_evaluated()) {
    return sizeof(T) == 8 ? __popcll(x) : __popc(static_cast<unsigned>(x));
  }
  int count = 0;
  for (; x != 0; x &= x - 1) ++count;
  return count;
#else
  return __builtin_popcountll(x);
#endif
}

/// The number of bits up to the highest one that is set; 0 for 0.
template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int bit_width(T x) noexcept {
#ifdef WEFT_ON_DEVICE
  if (!__builtin_is_constant_evaluated()) {
    return sizeof(T) == 8 ? 64 - __clzll(static_cast<long long>(x))
                          : 32 - __clz(static_cast<int>(x));
  }
  int width = 0;
  for (; x != 0; x >>= 1) ++width;
  return width;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_zero(T x) noexcept {
  return detail::bits_in<T> - weft::bit_width(x);
}
template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int countl_one(T x) noexcept {
  return weft::countl_zero(static_cast<T>(~x));
}

template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_zero(T x) noexcept {
#ifdef WEFT_ON_DEVICE
  return weft::popcount(static_cast<T>(~x & (x - 1)));
#else
  return x == 0 ? detail::bits_in<T> : __builtin_ctzll(x);
#endif
}
template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr int countr_one(T x) noexcept {
  return weft::countr_zero(static_cast<T>(~x));
}

template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr bool has_single_bit(T x) noexcept {
  return x != 0 && (x & (x - 1)) == 0;
}
/// The least power of two that is not less than x. Requires: T can hold it.
template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_ceil(T x) noexcept {
  return x <= 1 ? T(1) : static_cast<T>(T(1) << weft::bit_width(static_cast<T>(x - 1)));
}
/// The greatest power of two that is not greater than x; 0 for 0.
template <detail::UnsignedInteger T>
WEFT_FUNCTION constexpr T bit_floor(T x) noexcept {
  return x == 0 ? T(0) : static_cast<T>(T(1) << (weft::bit_width(x) - 1));
}

/// Rotations take any count, negative too.
template <detail::UnsignedInteger T>
[[nodiscard]] WEFT_FUNCTION constexpr T rotl(T x, int count) noexcept {
  constexpr unsigned mask = detail::bits_in<T> - 1;
  const auto left = static_cast<unsigned>(count);
  return static_cast<T>((x << (left & mask)) | (x >> ((0 - left) & mask)));
}
template <detail::UnsignedInteger T>
[[nodiscard]] WEFT_FUNCTION constexpr T rotr(T x, int count) noexcept {
  return weft::rotl(x, -(count % detail::bits_in<T>));
}

}  // namespace weft
