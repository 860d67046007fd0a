// Division by multiplying and shifting, since a GPU has no instruction to divide integers.
#pragma once

#include <cstdint>
#include <weft/base/macros.hpp>

namespace weft::detail {

/// Exact for numbers below 2^31.
class Divisor {
 public:
  static constexpr unsigned limit = 1U << 31;

  Divisor() = default;
  explicit Divisor(std::int64_t by) : by_(static_cast<unsigned>(by)) {
    while ((std::int64_t{1} << shift_) < by) ++shift_;
    factor_ = static_cast<unsigned>((((std::int64_t{1} << shift_) - by) << 32) / by + 1);
  }

  /// Divides the number, and returns the remainder.
  WEFT_FORCEINLINE_FUNCTION unsigned take_digit(unsigned& number) const {
    const unsigned whole = number;
#ifdef WEFT_ON_DEVICE
    const unsigned high = __umulhi(whole, factor_);
#else
    const auto high = static_cast<unsigned>(std::uint64_t{whole} * factor_ >> 32);
#endif
    number = (high + whole) >> shift_;
    return whole - number * by_;
  }

 private:
  unsigned by_ = 1, factor_ = 1, shift_ = 0;
};

}  // namespace weft::detail
