// The functions of <cmath> for half_t and bhalf_t.
#pragma once

#include <weft/base/math.hpp>
#include <weft/half/float16.hpp>

namespace weft {
namespace detail {

template <class T>
using Widened = std::conditional_t<Half<T>, float, T>;
template <class... T>
concept AnyHalf = (Half<T> || ...);

/// A float result goes back to the 16-bit type, unless an argument had another floating-point type.
template <class First, class... Rest, class Result>
WEFT_FORCEINLINE_FUNCTION auto narrowed(Result result) {
  if constexpr (Half<First> && std::is_same_v<Result, float> &&
                ((std::is_same_v<Rest, First> || !std::is_floating_point_v<Widened<Rest>>)&&...))
    return First(result);
  else
    return result;
}

}  // namespace detail

#define WEFT_DETAIL_IN_FLOAT(name)                                                    \
  template <class... T>                                                               \
  requires detail::AnyHalf<T...> WEFT_FUNCTION auto name(T... x) {                    \
    return detail::narrowed<T...>(weft::name(static_cast<detail::Widened<T>>(x)...)); \
  }
// clang-format off
WEFT_DETAIL_IN_FLOAT(abs) WEFT_DETAIL_IN_FLOAT(fabs) WEFT_DETAIL_IN_FLOAT(copysign)
WEFT_DETAIL_IN_FLOAT(fmod) WEFT_DETAIL_IN_FLOAT(remainder) WEFT_DETAIL_IN_FLOAT(remquo)
WEFT_DETAIL_IN_FLOAT(fmax) WEFT_DETAIL_IN_FLOAT(fmin) WEFT_DETAIL_IN_FLOAT(fdim)
WEFT_DETAIL_IN_FLOAT(exp) WEFT_DETAIL_IN_FLOAT(exp2) WEFT_DETAIL_IN_FLOAT(expm1)
WEFT_DETAIL_IN_FLOAT(log) WEFT_DETAIL_IN_FLOAT(log10) WEFT_DETAIL_IN_FLOAT(log2)
WEFT_DETAIL_IN_FLOAT(log1p) WEFT_DETAIL_IN_FLOAT(logb) WEFT_DETAIL_IN_FLOAT(ilogb)
WEFT_DETAIL_IN_FLOAT(pow) WEFT_DETAIL_IN_FLOAT(sqrt) WEFT_DETAIL_IN_FLOAT(cbrt)
WEFT_DETAIL_IN_FLOAT(hypot) WEFT_DETAIL_IN_FLOAT(rsqrt) WEFT_DETAIL_IN_FLOAT(rcp)
WEFT_DETAIL_IN_FLOAT(sin) WEFT_DETAIL_IN_FLOAT(cos) WEFT_DETAIL_IN_FLOAT(tan)
WEFT_DETAIL_IN_FLOAT(asin) WEFT_DETAIL_IN_FLOAT(acos) WEFT_DETAIL_IN_FLOAT(atan)
WEFT_DETAIL_IN_FLOAT(sinh) WEFT_DETAIL_IN_FLOAT(cosh) WEFT_DETAIL_IN_FLOAT(tanh)
WEFT_DETAIL_IN_FLOAT(asinh) WEFT_DETAIL_IN_FLOAT(acosh) WEFT_DETAIL_IN_FLOAT(atanh)
WEFT_DETAIL_IN_FLOAT(atan2) WEFT_DETAIL_IN_FLOAT(erf) WEFT_DETAIL_IN_FLOAT(erfc)
WEFT_DETAIL_IN_FLOAT(tgamma) WEFT_DETAIL_IN_FLOAT(lgamma) WEFT_DETAIL_IN_FLOAT(fma)
WEFT_DETAIL_IN_FLOAT(ceil) WEFT_DETAIL_IN_FLOAT(floor) WEFT_DETAIL_IN_FLOAT(trunc)
WEFT_DETAIL_IN_FLOAT(round) WEFT_DETAIL_IN_FLOAT(lround) WEFT_DETAIL_IN_FLOAT(llround)
WEFT_DETAIL_IN_FLOAT(rint) WEFT_DETAIL_IN_FLOAT(lrint) WEFT_DETAIL_IN_FLOAT(llrint)
WEFT_DETAIL_IN_FLOAT(nearbyint) WEFT_DETAIL_IN_FLOAT(frexp) WEFT_DETAIL_IN_FLOAT(ldexp)
WEFT_DETAIL_IN_FLOAT(scalbn) WEFT_DETAIL_IN_FLOAT(scalbln) WEFT_DETAIL_IN_FLOAT(signbit)
WEFT_DETAIL_IN_FLOAT(isfinite) WEFT_DETAIL_IN_FLOAT(isinf) WEFT_DETAIL_IN_FLOAT(isnan)
WEFT_DETAIL_IN_FLOAT(isgreater) WEFT_DETAIL_IN_FLOAT(isgreaterequal) WEFT_DETAIL_IN_FLOAT(isless)
WEFT_DETAIL_IN_FLOAT(islessequal) WEFT_DETAIL_IN_FLOAT(islessgreater)
WEFT_DETAIL_IN_FLOAT(isunordered)
#undef WEFT_DETAIL_IN_FLOAT

template <detail::Half H>
WEFT_FUNCTION H modf(H x, H* integral) {
  // clang-format on
  *integral = weft::trunc(x);
  return weft::copysign(weft::isinf(x) ? H(0) : x - *integral, x);
}

template <detail::Half H>
WEFT_FUNCTION constexpr H real(H x) {
  return x;
}
template <detail::Half H>
WEFT_FUNCTION constexpr H imag(H /*x*/) {
  return H(0);
}

// These depend on the format.

template <detail::Half H>
WEFT_FUNCTION H nextafter(H from, H to) {
  if (weft::isunordered(from, to)) return from + to;
  if (from == to) return to;
  if (from == 0) return H::from_bits((to.bits() & 0x8000U) | 1U);
  return H::from_bits(from.bits() + ((from < to) == (from > 0) ? 1 : -1));
}

template <int ExponentBits>
WEFT_FUNCTION int fpclassify(Float16<ExponentBits> x) {
  const unsigned size = x.bits() & 0x7FFFU;
  if (size != 0 && size >> (15 - ExponentBits) == 0) return FP_SUBNORMAL;
  return weft::fpclassify(static_cast<float>(x));
}
template <detail::Half H>
WEFT_FUNCTION bool isnormal(H x) {
  return weft::fpclassify(x) == FP_NORMAL;
}

}  // namespace weft
