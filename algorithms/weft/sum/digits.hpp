// A sum of doubles that does not depend on their order.
//
// The range of a double is cut into digits at fixed places. Those of the highest few places that
// any term reaches are summed as integers, and the rest dropped. Nothing is carried from one place
// to the next until the value is asked for, so a place that is dropped late leaves no more trace
// than one dropped at once.
#pragma once

#include <cstdint>
#include <weft/math.hpp>

namespace weft::detail {

class DigitSums {
 public:
  static constexpr int places = 4, digit_bits = 43;
  static constexpr double base = 0x1p43;
  /// So many digits have an exact sum in a double.
  static constexpr int most_terms = 1 << (53 - digit_bits);

  /// An integer that rises with the absolute value. It tells infinities and NaN from numbers even
  /// under -ffast-math.
  WEFT_FORCEINLINE_FUNCTION static std::int64_t magnitude(double x) {
    return __builtin_bit_cast(std::int64_t, x) & INT64_MAX;
  }

  WEFT_FORCEINLINE_FUNCTION void add(double term) {
    // Each step is exact, so a compiler that fuses two changes nothing.
    double rest = admit(term);
    rest *= scale_;
    for (Wide& sum : sums_) {
      const double digit = weft::trunc(rest);
      sum += static_cast<std::int64_t>(digit);
      rest = (rest - digit) * base;
    }
  }

  /// The same for each, in vectors. It overwrites the terms, and needs room for most_terms.
  void add(double* terms, int count);

  WEFT_FUNCTION void add(DigitSums other) {
    while (limit_ < other.limit_) raise();
    while (other.limit_ < limit_) other.raise();
    for (int n = 0; n < places; ++n) sums_[n] += other.sums_[n];
    infinities_ |= other.infinities_;
  }

  template <class T>
  WEFT_FUNCTION T rounded() const {
    if (infinities_ == (positive | negative)) return quiet_NaN_v<T>;
    if (infinities_ != 0) return infinities_ == positive ? infinity_v<T> : -infinity_v<T>;

    Wide digits[places];
    const auto carry = [&](int sign) {
      for (int n = 0; n < places; ++n) digits[n] = sign * sums_[n];
      for (int n = places - 1; n > 0; --n) {
        digits[n - 1] += digits[n] >> digit_bits;
        digits[n] &= (Wide{1} << digit_bits) - 1;
      }
    };
    carry(1);
    const int sign = digits[0] < 0 ? -1 : 1;
    carry(sign);

    // The leading 63 bits. The last is set if any below it is, which is all that rounding asks.
    Wide leading = digits[0];
    int exponent = -weft::ilogb(scale_);
    for (int n = 1; n < places; ++n) {
      if (leading >> 63 == 0) {
        leading = leading << digit_bits | digits[n];
        exponent -= digit_bits;
      } else if (digits[n] != 0) {
        leading |= 1;
      }
    }
    for (; leading >> 63 != 0; ++exponent) leading = leading >> 1 | (leading & 1);
    return weft::ldexp(static_cast<T>(sign * static_cast<std::int64_t>(leading)), exponent);
  }

 private:
  using Wide = __int128_t;
  static constexpr unsigned positive = 1, negative = 2;
  static constexpr std::int64_t infinite = 0x7FFLL << 52, step = std::int64_t{digit_bits} << 52;

  /// Makes room for a finite term, and returns it. Any other it notes, and returns 0.
  WEFT_FORCEINLINE_FUNCTION double admit(double term) {
    const std::int64_t size = magnitude(term);
    if (__builtin_expect(size < limit_, 1)) return term;
    if (size >= infinite) {
      const bool is_negative = __builtin_bit_cast(std::int64_t, term) < 0;
      infinities_ |= size > infinite ? positive | negative : is_negative ? negative : positive;
      return 0;
    }
    while (size >= limit_) raise();
    return term;
  }

  WEFT_FORCEINLINE_FUNCTION void raise() {
    for (int n = places - 1; n > 0; --n) sums_[n] = sums_[n - 1];
    sums_[0] = 0;
    scale_ *= 1 / base;
    limit_ = limit_ < infinite - step ? limit_ + step : infinite;
  }

  Wide sums_[places] = {};  // The highest place first. At the start, the last is that of 2^-1074.
  double scale_ = 0x1p945;  // One over the unit of the highest place,
  std::int64_t limit_ = 121LL << 52;  // and the magnitude of 2^-902, the unit of the one above it.
  unsigned infinities_ = 0;
};

}  // namespace weft::detail
