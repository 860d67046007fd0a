// Mathematical functions, traits and constants, complex numbers, bits and atomics.
#pragma once

#include <weft/half.hpp>  // A using-declaration takes only the overloads that precede it.
#include <weft/weft.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define WEFT_KOKKOS_SUFFIXED(name) using weft::name, weft::name##f, weft::name##l
#define WEFT_KOKKOS_TRAIT(name) using weft::name, weft::name##_v
#define WEFT_KOKKOS_ATOMIC(name) \
  using weft::atomic_##name, weft::atomic_fetch_##name, weft::atomic_##name##_fetch
#define WEFT_KOKKOS_BUILTIN(name)                                       \
  template <class... T>                                                 \
  WEFT_FUNCTION constexpr auto name##_builtin(T... operands) noexcept { \
    return weft::name(operands...);                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace Kokkos {

// clang-format off
WEFT_KOKKOS_SUFFIXED(fabs); WEFT_KOKKOS_SUFFIXED(fmod); WEFT_KOKKOS_SUFFIXED(remainder);
WEFT_KOKKOS_SUFFIXED(remquo); WEFT_KOKKOS_SUFFIXED(fma); WEFT_KOKKOS_SUFFIXED(fmax);
WEFT_KOKKOS_SUFFIXED(fmin); WEFT_KOKKOS_SUFFIXED(fdim); WEFT_KOKKOS_SUFFIXED(nan);
WEFT_KOKKOS_SUFFIXED(exp); WEFT_KOKKOS_SUFFIXED(exp2); WEFT_KOKKOS_SUFFIXED(expm1);
WEFT_KOKKOS_SUFFIXED(log); WEFT_KOKKOS_SUFFIXED(log10); WEFT_KOKKOS_SUFFIXED(log2);
WEFT_KOKKOS_SUFFIXED(log1p); WEFT_KOKKOS_SUFFIXED(logb); WEFT_KOKKOS_SUFFIXED(ilogb);
WEFT_KOKKOS_SUFFIXED(pow); WEFT_KOKKOS_SUFFIXED(sqrt); WEFT_KOKKOS_SUFFIXED(cbrt);
WEFT_KOKKOS_SUFFIXED(hypot); WEFT_KOKKOS_SUFFIXED(rsqrt); WEFT_KOKKOS_SUFFIXED(rcp);
WEFT_KOKKOS_SUFFIXED(sin); WEFT_KOKKOS_SUFFIXED(cos); WEFT_KOKKOS_SUFFIXED(tan);
WEFT_KOKKOS_SUFFIXED(asin); WEFT_KOKKOS_SUFFIXED(acos); WEFT_KOKKOS_SUFFIXED(atan);
WEFT_KOKKOS_SUFFIXED(sinh); WEFT_KOKKOS_SUFFIXED(cosh); WEFT_KOKKOS_SUFFIXED(tanh);
WEFT_KOKKOS_SUFFIXED(asinh); WEFT_KOKKOS_SUFFIXED(acosh); WEFT_KOKKOS_SUFFIXED(atanh);
WEFT_KOKKOS_SUFFIXED(atan2); WEFT_KOKKOS_SUFFIXED(erf); WEFT_KOKKOS_SUFFIXED(erfc);
WEFT_KOKKOS_SUFFIXED(tgamma); WEFT_KOKKOS_SUFFIXED(lgamma); WEFT_KOKKOS_SUFFIXED(ceil);
WEFT_KOKKOS_SUFFIXED(floor); WEFT_KOKKOS_SUFFIXED(trunc); WEFT_KOKKOS_SUFFIXED(round);
WEFT_KOKKOS_SUFFIXED(lround); WEFT_KOKKOS_SUFFIXED(llround); WEFT_KOKKOS_SUFFIXED(rint);
WEFT_KOKKOS_SUFFIXED(lrint); WEFT_KOKKOS_SUFFIXED(llrint); WEFT_KOKKOS_SUFFIXED(nearbyint);
WEFT_KOKKOS_SUFFIXED(frexp); WEFT_KOKKOS_SUFFIXED(ldexp); WEFT_KOKKOS_SUFFIXED(modf);
WEFT_KOKKOS_SUFFIXED(scalbn); WEFT_KOKKOS_SUFFIXED(scalbln); WEFT_KOKKOS_SUFFIXED(nextafter);
WEFT_KOKKOS_SUFFIXED(nexttoward); WEFT_KOKKOS_SUFFIXED(copysign);

WEFT_KOKKOS_ATOMIC(add); WEFT_KOKKOS_ATOMIC(sub); WEFT_KOKKOS_ATOMIC(mul);
WEFT_KOKKOS_ATOMIC(div); WEFT_KOKKOS_ATOMIC(mod); WEFT_KOKKOS_ATOMIC(min);
WEFT_KOKKOS_ATOMIC(max); WEFT_KOKKOS_ATOMIC(and); WEFT_KOKKOS_ATOMIC(or);
WEFT_KOKKOS_ATOMIC(xor); WEFT_KOKKOS_ATOMIC(nand); WEFT_KOKKOS_ATOMIC(lshift);
WEFT_KOKKOS_ATOMIC(rshift); WEFT_KOKKOS_ATOMIC(inc); WEFT_KOKKOS_ATOMIC(dec);

/// Kokkos 4 has these in Experimental, and Kokkos 5 outside it.
inline namespace numeric_traits {
WEFT_KOKKOS_TRAIT(finite_min); WEFT_KOKKOS_TRAIT(finite_max);
WEFT_KOKKOS_TRAIT(infinity); WEFT_KOKKOS_TRAIT(digits);
WEFT_KOKKOS_TRAIT(digits10); WEFT_KOKKOS_TRAIT(max_digits10);
WEFT_KOKKOS_TRAIT(epsilon); WEFT_KOKKOS_TRAIT(round_error);
WEFT_KOKKOS_TRAIT(radix); WEFT_KOKKOS_TRAIT(norm_min);
WEFT_KOKKOS_TRAIT(denorm_min); WEFT_KOKKOS_TRAIT(quiet_NaN);
WEFT_KOKKOS_TRAIT(signaling_NaN); WEFT_KOKKOS_TRAIT(min_exponent);
WEFT_KOKKOS_TRAIT(min_exponent10); WEFT_KOKKOS_TRAIT(max_exponent);
WEFT_KOKKOS_TRAIT(max_exponent10);
}

namespace Experimental {
using namespace numeric_traits;
WEFT_KOKKOS_BUILTIN(byteswap) WEFT_KOKKOS_BUILTIN(popcount)
WEFT_KOKKOS_BUILTIN(countl_zero) WEFT_KOKKOS_BUILTIN(countl_one)
WEFT_KOKKOS_BUILTIN(countr_zero) WEFT_KOKKOS_BUILTIN(countr_one)
WEFT_KOKKOS_BUILTIN(has_single_bit) WEFT_KOKKOS_BUILTIN(bit_width)
WEFT_KOKKOS_BUILTIN(bit_ceil) WEFT_KOKKOS_BUILTIN(bit_floor)
WEFT_KOKKOS_BUILTIN(rotl) WEFT_KOKKOS_BUILTIN(rotr)
template <class To, class From>
WEFT_FUNCTION To bit_cast_builtin(const From& from) noexcept { return weft::bit_cast<To>(from); }
}
// clang-format on

using weft::abs, weft::fpclassify, weft::isfinite, weft::isinf, weft::isnan, weft::isnormal;
using weft::arg, weft::complex, weft::conj, weft::imag, weft::norm, weft::polar, weft::real;
using weft::clamp, weft::max, weft::min, weft::minmax;
using weft::isgreater, weft::isgreaterequal, weft::isless, weft::islessequal, weft::islessgreater;
using weft::isunordered, weft::signbit;

using weft::bit_cast, weft::bit_ceil, weft::bit_floor, weft::bit_width, weft::byteswap;
using weft::countl_one, weft::countl_zero, weft::countr_one, weft::countr_zero;
using weft::has_single_bit, weft::popcount, weft::rotl, weft::rotr;

namespace numbers {
using namespace weft::numbers;
}

using weft::atomic_compare_exchange, weft::atomic_exchange, weft::atomic_load, weft::atomic_store;
using weft::load_fence, weft::memory_fence, weft::store_fence;

template <class T>
WEFT_FUNCTION void atomic_increment(volatile T* address) {
  weft::atomic_inc(address);
}
template <class T>
WEFT_FUNCTION void atomic_decrement(volatile T* address) {
  weft::atomic_dec(address);
}
template <class T>
WEFT_FUNCTION void atomic_assign(volatile T* address, std::type_identity_t<T> value) {
  weft::atomic_store(address, value);
}
/// Whether it stored `desired`.
template <class T>
WEFT_FUNCTION bool atomic_compare_exchange_strong(volatile T* address,
                                                  std::type_identity_t<T> expected,
                                                  std::type_identity_t<T> desired) {
  return weft::detail::matches(weft::atomic_compare_exchange(address, expected, desired), expected);
}

}  // namespace Kokkos

#undef WEFT_KOKKOS_SUFFIXED
#undef WEFT_KOKKOS_TRAIT
#undef WEFT_KOKKOS_ATOMIC
#undef WEFT_KOKKOS_BUILTIN
