// I and K of orders 0 and 1 in the first quadrant. The other Bessel functions follow from them.
// They are not inlined: a copy at each call would take a GPU's compiler seconds.
#pragma once

#include <weft/base/numbers.hpp>
#include <weft/special/arithmetic.hpp>

namespace weft::detail {

/// Up to the first, |z| suits the power series; from the second, the asymptotic ones.
inline constexpr double small_bessel_argument = 2, large_bessel_argument = 25;

/// DLMF 10.25.2 for I, and 10.31.1 for K.
template <class T>
WEFT_INLINE_FUNCTION complex<T> bessel_by_powers(int order, bool wants_k, const complex<T>& z) {
  const complex<T> step = z * z / 4;
  complex<T> term = order == 0 ? complex<T>(1) : z / 2, plain, weighted;
  T harmonic = 0;
  for (int k = 0; k < 14; ++k) {
    const T next = T(1) / (k + 1);
    plain += term;
    weighted += term * (harmonic + order * next / 2);
    harmonic += next;
    term *= step * (next / (k + 1 + order));
  }
  if (!wants_k) return plain;
  const complex<T> rest = (weft::log(z) + (numbers::egamma_v<T> - numbers::ln2_v<T>)) * plain;
  return order == 0 ? weighted - rest : T(1) / z + (rest - weighted);
}

/// The sums of the even and of the odd terms a_k(order) / z^k of DLMF 10.40.2.
template <class T>
struct AsymptoticSums {
  complex<T> even = T(1), odd;

  WEFT_FUNCTION AsymptoticSums(int order, const complex<T>& z) {
    const complex<T> step = T(0.125) / z;
    complex<T> term = even;
    for (int k = 1; k < 24 && weft::norm(term) > T(1e-34); ++k) {
      term *= step * (T(4 * order - (2 * k - 1) * (2 * k - 1)) / k);
      (k % 2 == 0 ? even : odd) += term;
    }
  }
};

template <class T>
__attribute__((noinline)) WEFT_INLINE_FUNCTION complex<T> bessel_i_in_quadrant(
    int order, const complex<T>& z) {
  const T size = weft::abs(z);
  if (size <= small_bessel_argument) return detail::bessel_by_powers(order, false, z);
  if (size < large_bessel_argument) {
    // Miller's recurrence down from an order that no longer counts, scaled by DLMF 10.35.5.
    const complex<T> step = T(2) / z;
    complex<T> above, value = T(1), sum;
    for (int k = 22 + static_cast<int>(2 * size); k > 0; --k) {
      sum += value;
      const complex<T> below = step * T(k) * value + above;
      above = value;
      value = below;
    }
    return detail::times_exp((order == 0 ? value : above) / (value + 2 * sum), z);
  }
  // DLMF 10.40.5.
  const AsymptoticSums<T> sums(order, z);
  const complex<T> scale = numbers::inv_sqrtpi_v<T> / numbers::sqrt2_v<T> / weft::sqrt(z);
  return detail::times_exp(scale * (sums.even - sums.odd), z) +
         detail::times_exp(scale * (sums.even + sums.odd) * complex<T>(0, 1 - 2 * order), -z);
}

/// Requires: z is not 0.
template <class T>
__attribute__((noinline)) WEFT_INLINE_FUNCTION complex<T> bessel_k_in_quadrant(
    int order, const complex<T>& z) {
  const T size = weft::abs(z);
  if (size <= small_bessel_argument) return detail::bessel_by_powers(order, true, z);
  const complex<T> root = weft::sqrt(z) * +numbers::sqrt2_v<T>;
  if (!(size < large_bessel_argument)) {
    const AsymptoticSums<T> sums(order, z);
    return detail::times_exp((sums.even + sums.odd) / (root * +numbers::inv_sqrtpi_v<T>), -z);
  }
  // DLMF 10.32.8, with t = 1 + s^2 / z, is exp(-z) times the integral over all s of
  // exp(-s^2) / sqrt(2 z + s^2), or for order 1 of exp(-s^2) s^2 sqrt(2 z + s^2) / z. With branch
  // points at distance d from the axis, the trapezoidal rule errs by exp(d^2 - 2 pi d / h).
  constexpr T digits = 40;
  const T d = weft::fmin(root.real(), T(6)), h = 2 * numbers::pi_v<T> * d / (digits + d * d);
  complex<T> sum;
  for (int k = static_cast<int>(T(6.6) / h); k >= 0; --k) {
    const T square = k * h * k * h, weight = (k == 0 ? h : 2 * h) * weft::exp(-square);
    const complex<T> inner = weft::sqrt(2 * z + square);
    sum +=
        order == 0 ? weft::conj(inner) * (weight / weft::norm(inner)) : inner * (weight * square);
  }
  return detail::times_exp(order == 0 ? sum : sum / z, -z);
}

}  // namespace weft::detail
