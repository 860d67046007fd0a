// The exponential integral, error functions and Bessel functions.
#pragma once

#include <weft/special_functions.hpp>

namespace Kokkos::Experimental {

using weft::cyl_bessel_h10, weft::cyl_bessel_h11, weft::cyl_bessel_h20, weft::cyl_bessel_h21;
using weft::erf, weft::erfcx, weft::expint1;

// The two further arguments tune Kokkos's method, and change nothing here.
#define WEFT_DETAIL_TUNABLE(name)                                                    \
  template <class Complex, class Real = double, class Integer = int>                 \
  WEFT_INLINE_FUNCTION Complex name(const Complex& z, const Real& /*switch_at*/ = 0, \
                                    const Integer& /*first_order*/ = 0) {            \
    return weft::name(z);                                                            \
  }
WEFT_DETAIL_TUNABLE(cyl_bessel_j0)
WEFT_DETAIL_TUNABLE(cyl_bessel_j1)
WEFT_DETAIL_TUNABLE(cyl_bessel_y0)
WEFT_DETAIL_TUNABLE(cyl_bessel_y1)
WEFT_DETAIL_TUNABLE(cyl_bessel_i0)
WEFT_DETAIL_TUNABLE(cyl_bessel_i1)
WEFT_DETAIL_TUNABLE(cyl_bessel_k0)
WEFT_DETAIL_TUNABLE(cyl_bessel_k1)
#undef WEFT_DETAIL_TUNABLE

}  // namespace Kokkos::Experimental
