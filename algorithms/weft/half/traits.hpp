// The limits of half_t and bhalf_t: std::numeric_limits, Weft's traits, and reductions' identities.
#pragma once

#include <limits>
#include <weft/base/numeric_traits.hpp>
#include <weft/half/float16.hpp>
#include <weft/policy/reduction_identity.hpp>

/// The members that it inherits, such as has_infinity, are the same as for float.
template <int ExponentBits>
struct std::numeric_limits<weft::Float16<ExponentBits>> : std::numeric_limits<float> {
 private:
  using H = weft::Float16<ExponentBits>;
  static constexpr int fraction = 15 - ExponentBits, bias = (1 << (ExponentBits - 1)) - 1;
  static constexpr unsigned special = (2 * bias + 1) << fraction;

 public:
  static constexpr bool is_iec559 = ExponentBits == 5;
  static constexpr int digits = fraction + 1;
  static constexpr int digits10 = is_iec559 ? 3 : 2, max_digits10 = digits10 + 2;
  static constexpr int min_exponent = 2 - bias, min_exponent10 = is_iec559 ? -4 : -37;
  static constexpr int max_exponent = 1 + bias, max_exponent10 = is_iec559 ? 4 : 38;

  WEFT_FUNCTION static constexpr H denorm_min() { return H::from_bits(1); }
  WEFT_FUNCTION static constexpr H min() { return H::from_bits(1 << fraction); }
  WEFT_FUNCTION static constexpr H max() { return H::from_bits(special - 1); }
  WEFT_FUNCTION static constexpr H lowest() { return -max(); }
  WEFT_FUNCTION static constexpr H epsilon() { return H::from_bits((bias - fraction) << fraction); }
  WEFT_FUNCTION static constexpr H round_error() { return H::from_bits((bias - 1) << fraction); }
  WEFT_FUNCTION static constexpr H infinity() { return H::from_bits(special); }
  WEFT_FUNCTION static constexpr H quiet_NaN() {
    return H::from_bits(special | 1 << (fraction - 1));
  }
  WEFT_FUNCTION static constexpr H signaling_NaN() {
    return H::from_bits(special | 1 << (fraction - 2));
  }
};

namespace weft {

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a template.
#define WEFT_DETAIL_TRAIT(name, member)                           \
  template <detail::Half H>                                       \
  struct name<H> {                                                \
    static constexpr auto value = std::numeric_limits<H>::member; \
  };
// NOLINTEND(bugprone-macro-parentheses)
WEFT_DETAIL_TRAIT(finite_min, lowest())
WEFT_DETAIL_TRAIT(finite_max, max())
WEFT_DETAIL_TRAIT(digits, digits)
WEFT_DETAIL_TRAIT(digits10, digits10)
WEFT_DETAIL_TRAIT(radix, radix)
WEFT_DETAIL_TRAIT(infinity, infinity())
WEFT_DETAIL_TRAIT(epsilon, epsilon())
WEFT_DETAIL_TRAIT(round_error, round_error())
WEFT_DETAIL_TRAIT(norm_min, min())
WEFT_DETAIL_TRAIT(denorm_min, denorm_min())
WEFT_DETAIL_TRAIT(quiet_NaN, quiet_NaN())
WEFT_DETAIL_TRAIT(signaling_NaN, signaling_NaN())
WEFT_DETAIL_TRAIT(max_digits10, max_digits10)
WEFT_DETAIL_TRAIT(min_exponent, min_exponent)
WEFT_DETAIL_TRAIT(min_exponent10, min_exponent10)
WEFT_DETAIL_TRAIT(max_exponent, max_exponent)
WEFT_DETAIL_TRAIT(max_exponent10, max_exponent10)
#undef WEFT_DETAIL_TRAIT

template <int ExponentBits>
struct detail::BuiltinIdentity<Float16<ExponentBits>> {
  using H = Float16<ExponentBits>;
  WEFT_FUNCTION static constexpr H sum() { return 0.0F; }
  WEFT_FUNCTION static constexpr H prod() { return 1.0F; }
  WEFT_FUNCTION static constexpr H min() {
    return use_infinity ? std::numeric_limits<H>::infinity() : std::numeric_limits<H>::max();
  }
  WEFT_FUNCTION static constexpr H max() { return -min(); }
};

}  // namespace weft
