// The values that reductions start from.
#pragma once

#include <limits>
#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft {
namespace detail {

#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
constexpr bool use_infinity = false;
#else
constexpr bool use_infinity = true;
#endif

template <class T, class Limits = std::numeric_limits<T>>
constexpr T greatest = use_infinity&& Limits::has_infinity ? Limits::infinity() : Limits::max();
template <class T, class Limits = std::numeric_limits<T>>
constexpr T least = use_infinity&& Limits::has_infinity ? T(-Limits::infinity()) : Limits::lowest();

template <class T>
struct BuiltinIdentity {
  WEFT_FUNCTION static constexpr T sum() { return T(); }
  WEFT_FUNCTION static constexpr T prod() { return T(1); }
  WEFT_FUNCTION static constexpr T min() { return bound<true>(); }
  WEFT_FUNCTION static constexpr T max() { return bound<false>(); }
  WEFT_FUNCTION static constexpr T land() { return T(1); }
  WEFT_FUNCTION static constexpr T lor() { return T(0); }
  WEFT_FUNCTION static constexpr T band() { return static_cast<T>(-1); }
  WEFT_FUNCTION static constexpr T bor() { return T(0); }

 private:
  template <bool Upper>
  WEFT_FUNCTION static constexpr T bound() {
    static_assert(std::numeric_limits<T>::is_specialized,
                  "to take the Min or Max of this type, specialise reduction_identity for it");
    if constexpr (Upper)
      return greatest<T>;
    else
      return least<T>;
  }
};

}  // namespace detail

/// Ensures: joining x with sum(), prod(), min() ... under that operation gives x. Specialise it for
/// a type of your own, with the members that you use. For floating point, min() and max() are the
/// infinities, or the largest finite values under -ffinite-math-only.
template <class T>
struct reduction_identity : detail::BuiltinIdentity<T> {};

}  // namespace weft
