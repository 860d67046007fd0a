// std::numeric_limits as constants, which kernels can read; its functions they cannot call.
#pragma once

#include <limits>
#include <type_traits>

namespace weft {

// Each trait has a `value` for the types that it applies to, const or volatile too, and is empty
// for the others. Specialise it for a type of your own. nvcc lets a kernel read a constant but not
// bind a reference to one: write `max(x, +epsilon_v<T>)`.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a template.
#define WEFT_DETAIL_TRAIT(name, applies, member)                  \
  template <class T>                                              \
  struct name {};                                                 \
  template <class T>                                              \
  requires std::applies<T>                                        \
  struct name<T> {                                                \
    static constexpr auto value = std::numeric_limits<T>::member; \
  };                                                              \
  template <class T>                                              \
  inline constexpr auto name##_v = name<T>::value;
// NOLINTEND(bugprone-macro-parentheses)

WEFT_DETAIL_TRAIT(finite_min, is_arithmetic_v, lowest())
WEFT_DETAIL_TRAIT(finite_max, is_arithmetic_v, max())
WEFT_DETAIL_TRAIT(digits, is_arithmetic_v, digits)
WEFT_DETAIL_TRAIT(digits10, is_arithmetic_v, digits10)
WEFT_DETAIL_TRAIT(radix, is_arithmetic_v, radix)

WEFT_DETAIL_TRAIT(infinity, is_floating_point_v, infinity())
WEFT_DETAIL_TRAIT(epsilon, is_floating_point_v, epsilon())
WEFT_DETAIL_TRAIT(round_error, is_floating_point_v, round_error())
WEFT_DETAIL_TRAIT(norm_min, is_floating_point_v, min())
WEFT_DETAIL_TRAIT(denorm_min, is_floating_point_v, denorm_min())
WEFT_DETAIL_TRAIT(quiet_NaN, is_floating_point_v, quiet_NaN())
WEFT_DETAIL_TRAIT(signaling_NaN, is_floating_point_v, signaling_NaN())
WEFT_DETAIL_TRAIT(max_digits10, is_floating_point_v, max_digits10)
WEFT_DETAIL_TRAIT(min_exponent, is_floating_point_v, min_exponent)
WEFT_DETAIL_TRAIT(min_exponent10, is_floating_point_v, min_exponent10)
WEFT_DETAIL_TRAIT(max_exponent, is_floating_point_v, max_exponent)
WEFT_DETAIL_TRAIT(max_exponent10, is_floating_point_v, max_exponent10)
#undef WEFT_DETAIL_TRAIT

}  // namespace weft
