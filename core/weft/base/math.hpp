// The functions of <cmath>, for kernels. Integers count as double, and mixed arguments take the
// widest type. long double works on the host only.
//
// All are constrained templates. In an unqualified call they lose to the standard library's plain
// overloads and win over its templates, so `using namespace weft` makes no call ambiguous.
#pragma once

#include <cmath>
#include <type_traits>
#include <utility>
#include <weft/base/macros.hpp>
#include <weft/base/numeric_traits.hpp>

namespace weft {
namespace detail {

/// An arithmetic type, or what converts to one: an enumerator, or an element of an atomic View.
template <class T>
concept Number = std::is_arithmetic_v<decltype(+std::declval<T&>())>;

template <class T, class Promoted = decltype(+std::declval<T&>())>
using RealOf = std::conditional_t<std::is_integral_v<Promoted>, double, Promoted>;
/// The floating-point type in which a function of these arguments is computed.
template <class... T>
using Real = decltype((RealOf<T>() + ...));

/// The argument to pass on. A function that only the host calls is still compiled for the GPU,
/// whose library has no long double.
#ifdef WEFT_ON_DEVICE
template <class... T>
using Argument = std::conditional_t<std::is_same_v<Real<T...>, float>, float, double>;
#else
template <class... T>
using Argument = Real<T...>;
#endif

}  // namespace detail

#define WEFT_DETAIL_SUFFIXED(name) \
  using ::name##f;                 \
  using ::name##l;
#define WEFT_DETAIL_OF_ONE(Result, name)                   \
  template <detail::Number T>                              \
  WEFT_FORCEINLINE_FUNCTION Result name(T x) {             \
    return std::name(static_cast<detail::Argument<T>>(x)); \
  }
#define WEFT_DETAIL_UNARY(name) WEFT_DETAIL_OF_ONE(detail::Real<T>, name) WEFT_DETAIL_SUFFIXED(name)
#define WEFT_DETAIL_TO_INTEGER(Result, name) \
  WEFT_DETAIL_OF_ONE(Result, name) WEFT_DETAIL_SUFFIXED(name)
#define WEFT_DETAIL_BINARY(name)                                \
  template <detail::Number A, detail::Number B>                 \
  WEFT_FORCEINLINE_FUNCTION detail::Real<A, B> name(A x, B y) { \
    using R = detail::Argument<A, B>;                           \
    return std::name(static_cast<R>(x), static_cast<R>(y));     \
  }                                                             \
  WEFT_DETAIL_SUFFIXED(name)
#define WEFT_DETAIL_WITH_EXPONENT(name, Exponent)                          \
  template <detail::Number T>                                              \
  WEFT_FORCEINLINE_FUNCTION detail::Real<T> name(T x, Exponent exponent) { \
    return std::name(static_cast<detail::Argument<T>>(x), exponent);       \
  }                                                                        \
  WEFT_DETAIL_SUFFIXED(name)

WEFT_DETAIL_UNARY(fabs)
WEFT_DETAIL_UNARY(exp)
WEFT_DETAIL_UNARY(exp2)
WEFT_DETAIL_UNARY(expm1)
WEFT_DETAIL_UNARY(log)
WEFT_DETAIL_UNARY(log10)
WEFT_DETAIL_UNARY(log2)
WEFT_DETAIL_UNARY(log1p)
WEFT_DETAIL_UNARY(logb)
WEFT_DETAIL_UNARY(sqrt)
WEFT_DETAIL_UNARY(cbrt)
WEFT_DETAIL_UNARY(sin)
WEFT_DETAIL_UNARY(cos)
WEFT_DETAIL_UNARY(tan)
WEFT_DETAIL_UNARY(asin)
WEFT_DETAIL_UNARY(acos)
WEFT_DETAIL_UNARY(atan)
WEFT_DETAIL_UNARY(sinh)
WEFT_DETAIL_UNARY(cosh)
WEFT_DETAIL_UNARY(tanh)
WEFT_DETAIL_UNARY(asinh)
WEFT_DETAIL_UNARY(acosh)
WEFT_DETAIL_UNARY(atanh)
WEFT_DETAIL_UNARY(erf)
WEFT_DETAIL_UNARY(erfc)
WEFT_DETAIL_UNARY(tgamma)
/// On the host it avoids std::lgamma, which writes a global variable.
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION detail::Real<T> lgamma(T x) {
  const auto argument = static_cast<detail::Argument<T>>(x);
#ifdef WEFT_ON_DEVICE
  return std::lgamma(argument);
#else
  int sign = 0;
  if constexpr (std::is_same_v<detail::Real<T>, float>)
    return ::lgammaf_r(argument, &sign);
  else if constexpr (std::is_same_v<detail::Real<T>, double>)
    return ::lgamma_r(argument, &sign);
  else
    return static_cast<detail::Real<T>>(::lgammal_r(argument, &sign));
#endif
}
WEFT_DETAIL_SUFFIXED(lgamma)
WEFT_DETAIL_UNARY(ceil)
WEFT_DETAIL_UNARY(floor)
WEFT_DETAIL_UNARY(trunc)
WEFT_DETAIL_UNARY(round)
WEFT_DETAIL_UNARY(nearbyint)
WEFT_DETAIL_UNARY(rint)

WEFT_DETAIL_BINARY(fmod)
WEFT_DETAIL_BINARY(remainder)
WEFT_DETAIL_BINARY(fdim)
WEFT_DETAIL_BINARY(pow)
WEFT_DETAIL_BINARY(hypot)
WEFT_DETAIL_BINARY(atan2)
WEFT_DETAIL_BINARY(nextafter)
WEFT_DETAIL_BINARY(copysign)

// g++ calls the C library for these on x86, which keeps a loop from being vectorised. Unlike
// the library's, these may raise FE_INVALID on a quiet NaN, as any comparison may.
#if defined(__x86_64__) && !defined(__clang__) && !defined(WEFT_ON_DEVICE)
#define WEFT_DETAIL_EXTREME(name, op)                             \
  template <detail::Number A, detail::Number B>                   \
  WEFT_FORCEINLINE_FUNCTION detail::Real<A, B> name(A x, B y) {   \
    const detail::Real<A, B> a = x, b = y, best = a op b ? a : b; \
    return __builtin_isnan(b) ? a : best;                         \
  }                                                               \
  WEFT_DETAIL_SUFFIXED(name)
#else
#define WEFT_DETAIL_EXTREME(name, op) WEFT_DETAIL_BINARY(name)
#endif
WEFT_DETAIL_EXTREME(fmax, >)
WEFT_DETAIL_EXTREME(fmin, <)
#undef WEFT_DETAIL_EXTREME

WEFT_DETAIL_TO_INTEGER(long, lround)
WEFT_DETAIL_TO_INTEGER(long long, llround)
WEFT_DETAIL_TO_INTEGER(long, lrint)
WEFT_DETAIL_TO_INTEGER(long long, llrint)
WEFT_DETAIL_TO_INTEGER(int, ilogb)

WEFT_DETAIL_WITH_EXPONENT(frexp, int*)
WEFT_DETAIL_WITH_EXPONENT(ldexp, int)
WEFT_DETAIL_WITH_EXPONENT(scalbn, int)
WEFT_DETAIL_WITH_EXPONENT(scalbln, long)

WEFT_DETAIL_OF_ONE(bool, isfinite)
WEFT_DETAIL_OF_ONE(bool, isinf)
WEFT_DETAIL_OF_ONE(bool, isnan)
WEFT_DETAIL_OF_ONE(bool, signbit)

WEFT_DETAIL_SUFFIXED(fma)
WEFT_DETAIL_SUFFIXED(modf)
WEFT_DETAIL_SUFFIXED(remquo)
WEFT_DETAIL_SUFFIXED(nan)
WEFT_DETAIL_SUFFIXED(nexttoward)
using std::nan;
using std::nexttoward;  // Takes a long double, so it is for the host only.

#undef WEFT_DETAIL_SUFFIXED
#undef WEFT_DETAIL_OF_ONE
#undef WEFT_DETAIL_UNARY
#undef WEFT_DETAIL_TO_INTEGER
#undef WEFT_DETAIL_BINARY
#undef WEFT_DETAIL_WITH_EXPONENT

/// Unlike fabs, it keeps an integer an integer.
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION constexpr auto abs(T x) {
  const auto value = +x;
  if constexpr (std::is_floating_point_v<decltype(value)>) {
    return weft::fabs(value);
  } else {
    return value > 0 ? value : 0 - value;
  }
}

template <detail::Number A, detail::Number B, detail::Number C>
WEFT_FORCEINLINE_FUNCTION detail::Real<A, B, C> fma(A x, B y, C z) {
  using R = detail::Argument<A, B, C>;
  return std::fma(static_cast<R>(x), static_cast<R>(y), static_cast<R>(z));
}

template <detail::Number A, detail::Number B, detail::Number C>
WEFT_FORCEINLINE_FUNCTION detail::Real<A, B, C> hypot(A x, B y, C z) {
  using R = detail::Real<A, B, C>;
  return weft::hypot(weft::hypot(static_cast<R>(x), y), z);
}

template <detail::Number A, detail::Number B>
WEFT_FORCEINLINE_FUNCTION detail::Real<A, B> remquo(A x, B y, int* quotient) {
  using R = detail::Argument<A, B>;
  return std::remquo(static_cast<R>(x), static_cast<R>(y), quotient);
}

template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION T modf(std::type_identity_t<T> x, T* integral) {
  detail::Argument<T> whole;
  const T fraction = std::modf(static_cast<detail::Argument<T>>(x), &whole);
  *integral = whole;
  return fraction;
}

/// 1 / sqrt(x), by the GPU's faster function where there is one.
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION detail::Real<T> rsqrt(T x) {
#ifdef WEFT_ON_DEVICE
  if constexpr (std::is_same_v<detail::Real<T>, float>) {
    return ::rsqrtf(x);
  } else {
    return ::rsqrt(static_cast<double>(x));
  }
#else
  return 1 / weft::sqrt(x);
#endif
}
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION float rsqrtf(T x) {
  return weft::rsqrt(static_cast<float>(x));
}
template <detail::Number T>
long double rsqrtl(T x) {
  return weft::rsqrt(static_cast<long double>(x));
}

/// 1 / x.
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION detail::Real<T> rcp(T x) {
  return 1 / static_cast<detail::Real<T>>(x);
}
template <detail::Number T>
WEFT_FORCEINLINE_FUNCTION float rcpf(T x) {
  return 1 / static_cast<float>(x);
}
template <detail::Number T>
long double rcpl(T x) {
  return 1 / static_cast<long double>(x);
}

// CUDA's library lacks the rest.

template <detail::Number T>
WEFT_INLINE_FUNCTION int fpclassify(T x) {
  const auto size = weft::fabs(x);
  if (weft::isnan(size)) return FP_NAN;
  if (weft::isinf(size)) return FP_INFINITE;
  if (size == 0) return FP_ZERO;
  return size < norm_min_v<detail::Real<T>> ? FP_SUBNORMAL : FP_NORMAL;
}
template <detail::Number T>
WEFT_INLINE_FUNCTION bool isnormal(T x) {
  return weft::fpclassify(x) == FP_NORMAL;
}

template <detail::Number A, detail::Number B>
WEFT_INLINE_FUNCTION bool isunordered(A x, B y) {
  return weft::isnan(x) || weft::isnan(y);
}

// Unlike the operators, these raise no floating-point exception for a NaN.
// NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define WEFT_DETAIL_COMPARISON(name, op)                                       \
  template <detail::Number A, detail::Number B>                                \
  WEFT_INLINE_FUNCTION bool name(A x, B y) {                                   \
    using R = detail::Real<A, B>;                                              \
    return !weft::isunordered(x, y) && static_cast<R>(x) op static_cast<R>(y); \
  }
// NOLINTEND(bugprone-macro-parentheses)
WEFT_DETAIL_COMPARISON(isgreater, >)
WEFT_DETAIL_COMPARISON(isgreaterequal, >=)
WEFT_DETAIL_COMPARISON(isless, <)
WEFT_DETAIL_COMPARISON(islessequal, <=)
WEFT_DETAIL_COMPARISON(islessgreater, !=)
#undef WEFT_DETAIL_COMPARISON

}  // namespace weft
