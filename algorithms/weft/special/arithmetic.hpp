// What the complex special functions compute with.
#pragma once

#include <weft/base/complex_math.hpp>

namespace weft::detail {

/// Always double. It depends on T so that only the functions that a file calls are compiled.
template <class T>
using Working = std::conditional_t<true, double, T>;

/// factor * exp(z). A part that is 0 stays 0, and one that overflows is infinite.
template <class T>
WEFT_INLINE_FUNCTION complex<T> times_exp(const complex<T>& factor, const complex<T>& z) {
  const T half = weft::exp(z.real() / 2);
  if (half == 0) return {};
  const complex<T> turned = factor * weft::polar(T(1), z.imag());
  const auto grow = [&](T part) { return part == 0 ? part : part * half * half; };
  return {grow(turned.real()), grow(turned.imag())};
}

}  // namespace weft::detail
