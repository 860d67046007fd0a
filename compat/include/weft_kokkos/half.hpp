// The 16-bit floating-point types.
#pragma once

#include <weft/half.hpp>

namespace Kokkos::Experimental {

using weft::bhalf_t, weft::half_t;

template <class T>
WEFT_FUNCTION constexpr half_t cast_to_half(T x) {
  return half_t(x);
}
template <class T>
WEFT_FUNCTION constexpr bhalf_t cast_to_bhalf(T x) {
  return bhalf_t(x);
}
template <class T>
WEFT_FUNCTION constexpr T cast_from_half(half_t x) {
  return static_cast<T>(x);
}
template <class T>
WEFT_FUNCTION constexpr T cast_from_bhalf(bhalf_t x) {
  return static_cast<T>(x);
}

}  // namespace Kokkos::Experimental
