// Bessel and Hankel functions of orders 0 and 1, in the whole complex plane. Y, K and the Hankel
// functions are cut along the negative real axis, where the sign of a zero chooses the side.
#pragma once

#include <weft/special/modified_bessel.hpp>

namespace weft {
namespace detail {

/// z * i^quarters, with no rounding and no NaN from an infinite part.
template <class T>
WEFT_INLINE_FUNCTION complex<T> turned(const complex<T>& z, int quarters) {
  const complex<T> half = (quarters & 2) != 0 ? -z : z;
  return (quarters & 1) != 0 ? complex<T>(-half.imag(), half.real()) : half;
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> conj_if(bool flips, const complex<T>& z) {
  return flips ? weft::conj(z) : z;
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> folded(const complex<T>& z) {
  return {weft::fabs(z.real()), weft::fabs(z.imag())};
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> bessel_i(int order, const complex<T>& z) {
  const bool left = weft::signbit(z.real()), below = weft::signbit(z.imag());
  complex<T> value = detail::bessel_i_in_quadrant(order, detail::folded(z));
  if (z.imag() == 0 || (z.real() == 0 && order == 0)) value.imag(0);
  if (z.real() == 0 && order == 1) value.real(0);
  return detail::turned(detail::conj_if(left != below, value), left ? 2 * order : 0);
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> bessel_k(int order, const complex<T>& z) {
  if (z == 0) return +infinity_v<T>;
  complex<T> value = detail::bessel_k_in_quadrant(order, detail::folded(z));
  if (z.real() < 0) {  // DLMF 10.34.2.
    const complex<T> i = weft::conj(detail::bessel_i(order, detail::folded(z)));
    value = detail::turned(weft::conj(value), 2 * order) + detail::turned(i, 3) * +numbers::pi_v<T>;
  }
  return detail::conj_if(weft::signbit(z.imag()), value);
}

/// DLMF 10.27.6.
template <class T>
WEFT_INLINE_FUNCTION complex<T> bessel_j(int order, const complex<T>& z) {
  return detail::turned(detail::bessel_i(order, detail::turned(z, 3)), order);
}

/// The first Hankel function above the real axis, where it decays (DLMF 10.27.8), and the second
/// below. It is J + iY there, or J - iY.
template <class T>
WEFT_INLINE_FUNCTION complex<T> decaying_hankel(int order, const complex<T>& z) {
  const bool below = weft::signbit(z.imag());
  const complex<T> k = detail::bessel_k(order, detail::turned(detail::conj_if(below, z), 3));
  return detail::conj_if(below, detail::turned(k, 3 - order) * (2 * numbers::inv_pi_v<T>));
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> bessel_y(int order, const complex<T>& z) {
  if (z == 0) return -infinity_v<T>;
  const complex<T> rest = detail::decaying_hankel(order, z) - detail::bessel_j(order, z);
  const complex<T> value = detail::turned(rest, weft::signbit(z.imag()) ? 1 : 3);
  return z.imag() == 0 && z.real() > 0 ? complex<T>(value.real()) : value;
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> hankel_1(int order, const complex<T>& z) {
  if (z == 0) return {T(1 - order), -infinity_v<T>};
  const complex<T> decaying = detail::decaying_hankel(order, z);
  return weft::signbit(z.imag()) ? 2 * detail::bessel_j(order, z) - decaying : decaying;
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> hankel_2(int order, const complex<T>& z) {
  return weft::conj(detail::hankel_1(order, weft::conj(z)));
}

}  // namespace detail

#define WEFT_DETAIL_BESSEL(name, kind, order)                              \
  template <class T>                                                       \
  WEFT_INLINE_FUNCTION complex<T> cyl_bessel_##name(const complex<T>& z) { \
    return detail::kind(order, complex<detail::Working<T>>(z));            \
  }
WEFT_DETAIL_BESSEL(j0, bessel_j, 0)
WEFT_DETAIL_BESSEL(j1, bessel_j, 1)
WEFT_DETAIL_BESSEL(y0, bessel_y, 0)
WEFT_DETAIL_BESSEL(y1, bessel_y, 1)
WEFT_DETAIL_BESSEL(i0, bessel_i, 0)
WEFT_DETAIL_BESSEL(i1, bessel_i, 1)
WEFT_DETAIL_BESSEL(k0, bessel_k, 0)
WEFT_DETAIL_BESSEL(k1, bessel_k, 1)
WEFT_DETAIL_BESSEL(h10, hankel_1, 0)
WEFT_DETAIL_BESSEL(h11, hankel_1, 1)
WEFT_DETAIL_BESSEL(h20, hankel_2, 0)
WEFT_DETAIL_BESSEL(h21, hankel_2, 1)
#undef WEFT_DETAIL_BESSEL

}  // namespace weft
