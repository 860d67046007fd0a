// erf of a complex number, and erfcx(z) = exp(z^2) erfc(z).
#pragma once

#include <weft/base/numbers.hpp>
#include <weft/special/arithmetic.hpp>

namespace weft {
namespace detail {

/// Its real part does not cancel near the diagonals.
template <class T>
WEFT_INLINE_FUNCTION complex<T> squared(const complex<T>& z) {
  const T x = z.real(), y = z.imag();
  return {(x - y) * (x + y), y == 0 ? y : 2 * x * y};
}

/// For Re z >= 0, erfcx(z) is z / pi times the integral of exp(-t^2) / (z^2 + t^2) over all t (DLMF
/// 7.7.1). The trapezoidal rule with step h, and the residues of the two poles, give it to within
/// exp(-pi^2 / h^2).
template <class T>
__attribute__((noinline)) WEFT_INLINE_FUNCTION complex<T> erfcx_on_right(const complex<T>& z) {
  constexpr T h = 0.5, pi = numbers::pi_v<T>;
  const T x = z.real(), y = weft::fabs(z.imag());
  if (weft::isinf(x) || weft::isinf(y)) return {};
  if (x > T(1e8) || y > T(1e8)) return +numbers::inv_sqrtpi_v<T> / z;

  // The nodes are the multiples of h, or lie between them: whichever keeps them from the poles.
  const T place = y / h - weft::floor(y / h);
  const bool between = place < T(0.25) || place > T(0.75);
  const complex<T> square = detail::squared(z);
  complex<T> sum;
  for (int k = 12; k >= 0; --k) {
    const T t = between ? (k + T(0.5)) * h : k * h;
    const complex<T> below = square + t * t;
    sum += weft::conj(below) * ((t == 0 ? 1 : 2) * weft::exp(-t * t) / weft::norm(below));
  }
  sum *= z * (h / pi);
  if (x >= pi / h) return sum;
  const complex<T> wave = weft::exp(complex<T>(x / h, z.imag() < 0 ? -place : place) * (2 * pi));
  return sum + detail::times_exp(T(2) / (between ? T(1) + wave : T(1) - wave), square);
}

}  // namespace detail

template <class T>
WEFT_INLINE_FUNCTION complex<T> erfcx(const complex<T>& argument) {
  using Z = complex<detail::Working<T>>;
  const Z z = argument;
  const bool left = z.real() < 0;
  const Z right = detail::erfcx_on_right(left ? -z : z);
  return left ? detail::times_exp(Z(2), detail::squared(z)) - right : right;  // DLMF 7.4.2.
}

template <detail::Number T>
WEFT_INLINE_FUNCTION detail::Real<T> erfcx(T argument) {
  using Result = detail::Real<T>;
  const auto x = static_cast<double>(argument), square = x * x;
  if (x < -27) return infinity_v<Result>;
  if (x < 26) {
    const double lost = weft::fma(x, x, -square);  // The exponential would magnify it.
    return static_cast<Result>(weft::exp(square) * (1 + lost) * weft::erfc(x));
  }
  double series = 1;  // DLMF 7.12.1.
  for (int k = 8; k > 0; --k) series = 1 - (k - 0.5) / square * series;
  return static_cast<Result>(numbers::inv_sqrtpi * series / x);
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> erf(const complex<T>& argument) {
  using Z = complex<detail::Working<T>>;
  const Z z = argument, square = detail::squared(z);
  if (weft::norm(z) < 1) {  // DLMF 7.6.1.
    Z series;
    for (int k = 18; k >= 0; --k) series = 1.0 / (2 * k + 1) - square * series / (k + 1);
    return z * series * (2 * numbers::inv_sqrtpi);
  }
  const bool left = z.real() < 0;
  Z right = 1 - detail::times_exp(detail::erfcx_on_right(left ? -z : z), -square);
  if (z.real() == 0) right.real(z.real());
  return left ? -right : right;
}

}  // namespace weft
