// The functions of <complex>, for kernels. Branch cuts are the standard's, and the sign of a zero
// picks the side. Results for infinite and NaN arguments may differ from the standard's.
//
// The inverse functions and tanh use the formulas of W. Kahan, "Branch Cuts for Complex Elementary
// Functions", which do not cancel near the branch points.
#pragma once

#include <type_traits>
#include <weft/base/complex.hpp>
#include <weft/base/macros.hpp>
#include <weft/base/math.hpp>
#include <weft/base/numbers.hpp>
#include <weft/base/numeric_traits.hpp>

namespace weft {

template <class T>
WEFT_FUNCTION constexpr T real(const complex<T>& z) noexcept {
  return z.real();
}
template <class T>
WEFT_FUNCTION constexpr T imag(const complex<T>& z) noexcept {
  return z.imag();
}
template <class T>
WEFT_FUNCTION constexpr complex<T> conj(const complex<T>& z) noexcept {
  return {z.real(), -z.imag()};
}
/// The square of abs(z).
template <class T>
WEFT_FUNCTION constexpr T norm(const complex<T>& z) noexcept {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
WEFT_INLINE_FUNCTION T abs(const complex<T>& z) {
  return weft::hypot(z.real(), z.imag());
}
template <class T>
WEFT_INLINE_FUNCTION T arg(const complex<T>& z) {
  return weft::atan2(z.imag(), z.real());
}
template <detail::Arithmetic T>
WEFT_INLINE_FUNCTION complex<T> polar(const T& radius, const T& angle = T()) {
  if (angle == 0) return {radius, angle};  // An infinite radius times sin(0) would be NaN.
  return {radius * weft::cos(angle), radius * weft::sin(angle)};
}

// A real number counts as a complex one, so that generic code serves both.
template <detail::Arithmetic T>
WEFT_FUNCTION constexpr detail::Real<T> real(T x) noexcept {
  return static_cast<detail::Real<T>>(x);
}
template <detail::Arithmetic T>
WEFT_FUNCTION constexpr detail::Real<T> imag(T /*x*/) noexcept {
  return 0;
}
template <detail::Arithmetic T>
WEFT_FUNCTION constexpr complex<detail::Real<T>> conj(T x) noexcept {
  return weft::conj(complex<detail::Real<T>>(weft::real(x)));
}
template <detail::Arithmetic T>
WEFT_FUNCTION constexpr detail::Real<T> norm(T x) noexcept {
  return weft::real(x) * weft::real(x);
}
template <detail::Arithmetic T>
WEFT_INLINE_FUNCTION detail::Real<T> arg(T x) {
  return weft::atan2(weft::imag(x), x);
}

namespace detail {

/// Mirrors z in the diagonal, which turns sin, tan and their inverses into the hyperbolic ones.
template <class T>
WEFT_FUNCTION constexpr complex<T> mirrored(const complex<T>& z) {
  return {z.imag(), z.real()};
}
template <class T>
WEFT_INLINE_FUNCTION T larger_part(const complex<T>& z) {
  return weft::fmax(weft::fabs(z.real()), weft::fabs(z.imag()));
}

}  // namespace detail

/// The root in the right half-plane.
template <class T>
WEFT_INLINE_FUNCTION complex<T> sqrt(const complex<T>& z) {
  const T size = detail::larger_part(z);
  if (z == 0) return {0, z.imag()};
  if (weft::isinf(z.imag())) return {infinity_v<T>, z.imag()};
  // The sum below must neither overflow nor lose digits among the subnormal numbers.
  const T scale = size > finite_max_v<T> / 4 ? T(0.5)
                  : size < 4 * norm_min_v<T> ? 1 / epsilon_v<T>
                                             : 1;
  const complex<T> scaled = z * (scale * scale);
  const T major = weft::sqrt((weft::fabs(scaled.real()) + weft::abs(scaled)) / 2) / scale;
  const T minor = weft::fabs(z.imag()) / (2 * major);
  if (z.real() >= 0) return {major, weft::copysign(minor, z.imag())};
  return {minor, weft::copysign(major, z.imag())};
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> exp(const complex<T>& z) {
  return weft::polar(weft::exp(z.real()), z.imag());
}
template <detail::StdComplex Z>
complex<typename Z::value_type> exp(const Z& z) {
  return weft::exp(complex<typename Z::value_type>(z));
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> log(const complex<T>& z) {
  const T large = detail::larger_part(z);
  const T angle = weft::arg(z);
  if (large > finite_max_v<T> / 2 || large < norm_min_v<T>) {  // Bring abs(z) into range.
    const T scale = large > 1 ? T(0.5) : 1 / epsilon_v<T>;
    return {weft::log(weft::abs(z * scale)) - weft::log(scale), angle};
  }
  if (large < T(0.5) || large > 2 || weft::isnan(angle)) return {weft::log(weft::abs(z)), angle};
  // Near the unit circle, abs(z) would round away what the logarithm is made of.
  const T small = weft::fmin(weft::fabs(z.real()), weft::fabs(z.imag()));
  return {weft::log1p((large - 1) * (large + 1) + small * small) / 2, angle};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> log10(const complex<T>& z) {
  return weft::log(z) * T(numbers::log10e_v<T>);
}

/// exp(y * log(x)). A power of zero is 0, but 1 for the exponent 0.
template <class A, class B>
WEFT_INLINE_FUNCTION complex<detail::Real<A, B>> pow(const complex<A>& x, const complex<B>& y) {
  using Z = complex<detail::Real<A, B>>;
  if (x == 0) return Z(y == 0 ? 1 : 0);
  return weft::exp(y * weft::log(Z(x)));
}
template <detail::Arithmetic A, class B>
WEFT_INLINE_FUNCTION complex<detail::Real<A, B>> pow(const A& x, const complex<B>& y) {
  return weft::pow(complex<detail::Real<A, B>>(x), y);
}
/// An integer exponent multiplies, so that pow(i, 2) is exactly -1.
template <class A, detail::Arithmetic B>
WEFT_INLINE_FUNCTION complex<detail::Real<A, B>> pow(const complex<A>& x, const B& y) {
  using R = detail::Real<A, B>;
  complex<R> base = x;
  if constexpr (std::is_integral_v<B>) {
    auto rest = static_cast<unsigned long long>(+y);
    if (static_cast<R>(y) < 0) {
      rest = 0 - rest;
      base = 1 / base;
    }
    complex<R> power = 1;
    for (; rest != 0; rest /= 2, base *= base) {
      if (rest % 2 != 0) power *= base;
    }
    return power;
  } else {
    return weft::polar(weft::pow(weft::abs(base), y), y * weft::arg(base));
  }
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> sinh(const complex<T>& z) {
  const auto [x, y] = z;
  return {weft::sinh(x) * weft::cos(y), y == 0 ? y : weft::cosh(x) * weft::sin(y)};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> cosh(const complex<T>& z) {
  const auto [x, y] = z;
  return {weft::cosh(x) * weft::cos(y), y == 0 ? x * y : weft::sinh(x) * weft::sin(y)};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> tanh(const complex<T>& z) {
  const auto [x, y] = z;
  // From here on the real part rounds to 1, and further out sinh(x) would overflow.
  if (weft::fabs(x) > T(0.4) * digits_v<T>) {
    return {weft::copysign(T(1), x),
            4 * weft::sin(y) * weft::cos(y) * weft::exp(-2 * weft::fabs(x))};
  }
  const T tangent = weft::tan(y);
  const T secant2 = 1 + tangent * tangent;
  const T sine = weft::sinh(x);
  return complex<T>(secant2 * weft::cosh(x) * sine, tangent) / (1 + secant2 * sine * sine);
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> sin(const complex<T>& z) {
  return detail::mirrored(weft::sinh(detail::mirrored(z)));
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> cos(const complex<T>& z) {
  return weft::cosh(complex<T>(-z.imag(), z.real()));
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> tan(const complex<T>& z) {
  return detail::mirrored(weft::tanh(detail::mirrored(z)));
}

template <class T>
WEFT_INLINE_FUNCTION complex<T> asin(const complex<T>& z) {
  const complex<T> a = weft::sqrt(1 - z), b = weft::sqrt(1 + z);
  return {weft::atan2(z.real(), (a * b).real()), weft::asinh((weft::conj(a) * b).imag())};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> acos(const complex<T>& z) {
  const complex<T> a = weft::sqrt(1 - z), b = weft::sqrt(1 + z);
  return {2 * weft::atan2(a.real(), b.real()), weft::asinh((weft::conj(b) * a).imag())};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> acosh(const complex<T>& z) {
  const complex<T> a = weft::sqrt(z - 1), b = weft::sqrt(z + 1);
  return {weft::asinh((weft::conj(a) * b).real()), 2 * weft::atan2(a.imag(), b.real())};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> atanh(const complex<T>& z) {
  const T x = weft::fabs(z.real()), y = z.imag();
  if (detail::larger_part(z) > 1 / epsilon_v<T>) {
    return {(1 / z).real(), weft::copysign(numbers::pi_v<T> / 2, y)};
  }
  const T to_pole = weft::hypot(1 - x, y);
  const T re = to_pole < epsilon_v<T> ? (numbers::ln2_v<T> - weft::log(to_pole)) / 2
                                      : weft::log1p(4 * x / (to_pole * to_pole)) / 4;
  return {weft::copysign(re, z.real()), weft::atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> asinh(const complex<T>& z) {
  return detail::mirrored(weft::asin(detail::mirrored(z)));
}
template <class T>
WEFT_INLINE_FUNCTION complex<T> atan(const complex<T>& z) {
  return detail::mirrored(weft::atanh(detail::mirrored(z)));
}

}  // namespace weft
