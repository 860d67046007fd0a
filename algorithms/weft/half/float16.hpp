// The 16-bit floating-point types and their arithmetic.
#pragma once

#include <iosfwd>
#include <weft/half/rounding.hpp>

namespace weft {

template <int ExponentBits>
class Float16;

/// IEEE 754 binary16: 11 significant bits, up to 65504.
using half_t = Float16<5>;
/// bfloat16: 8 significant bits, and the range of float.
using bhalf_t = Float16<8>;

namespace detail {

template <class T>
concept Half =
    std::is_same_v<std::remove_cv_t<T>, half_t> || std::is_same_v<std::remove_cv_t<T>, bhalf_t>;
template <class T>
concept HalfSource = std::is_arithmetic_v<T> || std::is_enum_v<T>;
/// Operands whose result has type H. With any other, a number of 16 bits counts as a float.
template <class A, class B, class H>
concept GiveHalf = (std::is_same_v<A, H> && (std::is_same_v<B, H> || std::is_integral_v<B>)) ||
                   (std::is_integral_v<A> && std::is_same_v<B, H>);

}  // namespace detail

/// Converts from any number with one rounding, to the nearest and a tie to even, and to float
/// exactly. Comparisons, and arithmetic with float and double, go through that conversion.
template <int ExponentBits>
class Float16 {
 public:
  Float16() = default;
  template <detail::HalfSource T>
  WEFT_FORCEINLINE_FUNCTION constexpr Float16(T x)
      : bits_(detail::narrow_float<ExponentBits>(detail::stand_in(+x))) {}
  template <int Other>
  WEFT_FORCEINLINE_FUNCTION constexpr explicit Float16(Float16<Other> x)
      : Float16(static_cast<float>(x)) {}

  WEFT_FORCEINLINE_FUNCTION constexpr operator float() const {
    return detail::widen_bits<ExponentBits>(bits_);
  }

  WEFT_FORCEINLINE_FUNCTION static constexpr Float16 from_bits(std::uint16_t bits) {
    Float16 x{};
    x.bits_ = bits;
    return x;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr std::uint16_t bits() const { return bits_; }

  WEFT_FUNCTION constexpr Float16 operator+() const { return *this; }
  WEFT_FUNCTION constexpr Float16 operator-() const { return from_bits(bits_ ^ 0x8000U); }

  // A float has over twice the digits, so its result rounds to what the exact one would.
  // NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define WEFT_DETAIL_ARITHMETIC(op)                                                            \
  template <class A, class B>                                                                 \
  requires detail::GiveHalf<A, B, Float16>                                                    \
  friend WEFT_FORCEINLINE_FUNCTION constexpr Float16 operator op(A a, B b) {                  \
    return static_cast<float>(a) op static_cast<float>(b);                                    \
  }                                                                                           \
  template <class T>                                                                          \
  WEFT_FORCEINLINE_FUNCTION constexpr auto operator op##=(T b)->decltype(*this = 1.0F op b) { \
    return *this = static_cast<float>(*this) op b;                                            \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  WEFT_DETAIL_ARITHMETIC(+)
  WEFT_DETAIL_ARITHMETIC(-)
  WEFT_DETAIL_ARITHMETIC(*)
  WEFT_DETAIL_ARITHMETIC(/)
#undef WEFT_DETAIL_ARITHMETIC

  WEFT_FUNCTION constexpr Float16& operator++() { return *this += 1; }
  WEFT_FUNCTION constexpr Float16& operator--() { return *this -= 1; }
  WEFT_FUNCTION constexpr Float16 operator++(int) {
    const Float16 old = *this;
    ++*this;
    return old;
  }
  WEFT_FUNCTION constexpr Float16 operator--(int) {
    const Float16 old = *this;
    --*this;
    return old;
  }

  template <class Char, class Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      Float16& x) {
    if (double value = 0; in >> value) x = value;
    return in;
  }

 private:
  std::uint16_t bits_;
};

}  // namespace weft
