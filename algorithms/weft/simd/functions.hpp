// The functions of <cmath>, lane by lane. Integers count as double, but in abs, min and max.
#pragma once

#include <weft/base/math.hpp>
#include <weft/base/min_max.hpp>
#include <weft/simd/values.hpp>

namespace weft {
namespace detail {

template <class T, class Abi>
using RealSimd = basic_simd<Real<T>, Abi>;

/// Applies `function` to the bits of the lanes, as unsigned integers.
template <class T, class Abi, class Function, class... More>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> on_bits(const Function& function,
                                                     const basic_simd<T, Abi>& x,
                                                     const More&... more) {
  using Bits = basic_simd<std::make_unsigned_t<MaskLane<T>>, Abi>;
  const Bits sign = typename Bits::value_type{1} << (8 * sizeof(T) - 1);
  const Bits bits = function(sign, __builtin_bit_cast(Bits, x), __builtin_bit_cast(Bits, more)...);
  return __builtin_bit_cast(basic_simd<T, Abi>, bits);
}

}  // namespace detail

// Arguments after the first may be plain numbers.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define WEFT_DETAIL_EACH_LANE(name)                                                    \
  template <class T, class Abi, class... More>                                         \
  WEFT_FORCEINLINE_FUNCTION detail::RealSimd<T, Abi> name(const basic_simd<T, Abi>& x, \
                                                          const More&... more) {       \
    using R = detail::RealSimd<T, Abi>;                                                \
    return R([&](std::size_t i) { return weft::name(x[i], R(more)[i]...); });          \
  }
#define WEFT_DETAIL_INSTRUCTION(name, scalar, which)                                     \
  template <class T, class Abi>                                                          \
  WEFT_FORCEINLINE_FUNCTION detail::RealSimd<T, Abi> name(const basic_simd<T, Abi>& x) { \
    using R = detail::RealSimd<T, Abi>;                                                  \
    R result(x);                                                                         \
    if constexpr (detail::has_vector_instructions &&                                     \
                  detail::in_register<detail::Real<T>, Abi::lanes>)                      \
      result.raw() = detail::run_instruction<detail::Instruction::which>(result.raw());  \
    else                                                                                 \
      result = R([&](std::size_t i) { return weft::scalar(x[i]); });                     \
    return result;                                                                       \
  }
// NOLINTEND(bugprone-macro-parentheses)

WEFT_DETAIL_INSTRUCTION(sqrt, sqrt, Sqrt)
WEFT_DETAIL_INSTRUCTION(floor, floor, Floor)
WEFT_DETAIL_INSTRUCTION(ceil, ceil, Ceil)
WEFT_DETAIL_INSTRUCTION(trunc, trunc, Trunc)
/// As in Kokkos, and unlike round of a plain number, it takes a tie to the even integer.
WEFT_DETAIL_INSTRUCTION(round, rint, Nearest)

WEFT_DETAIL_EACH_LANE(fma)
WEFT_DETAIL_EACH_LANE(fmin)
WEFT_DETAIL_EACH_LANE(fmax)
WEFT_DETAIL_EACH_LANE(fmod)
WEFT_DETAIL_EACH_LANE(exp)
WEFT_DETAIL_EACH_LANE(exp2)
WEFT_DETAIL_EACH_LANE(expm1)
WEFT_DETAIL_EACH_LANE(log)
WEFT_DETAIL_EACH_LANE(log10)
WEFT_DETAIL_EACH_LANE(log2)
WEFT_DETAIL_EACH_LANE(log1p)
WEFT_DETAIL_EACH_LANE(pow)
WEFT_DETAIL_EACH_LANE(cbrt)
WEFT_DETAIL_EACH_LANE(hypot)
WEFT_DETAIL_EACH_LANE(sin)
WEFT_DETAIL_EACH_LANE(cos)
WEFT_DETAIL_EACH_LANE(tan)
WEFT_DETAIL_EACH_LANE(asin)
WEFT_DETAIL_EACH_LANE(acos)
WEFT_DETAIL_EACH_LANE(atan)
WEFT_DETAIL_EACH_LANE(atan2)
WEFT_DETAIL_EACH_LANE(sinh)
WEFT_DETAIL_EACH_LANE(cosh)
WEFT_DETAIL_EACH_LANE(tanh)
WEFT_DETAIL_EACH_LANE(asinh)
WEFT_DETAIL_EACH_LANE(acosh)
WEFT_DETAIL_EACH_LANE(atanh)
WEFT_DETAIL_EACH_LANE(erf)
WEFT_DETAIL_EACH_LANE(erfc)
WEFT_DETAIL_EACH_LANE(tgamma)
WEFT_DETAIL_EACH_LANE(lgamma)
#undef WEFT_DETAIL_EACH_LANE
#undef WEFT_DETAIL_INSTRUCTION

template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> abs(const basic_simd<T, Abi>& x) {
  if constexpr (std::is_floating_point_v<T>)
    return detail::on_bits([](const auto& sign, const auto& bits) { return bits & ~sign; }, x);
  else if constexpr (std::is_signed_v<T>)
    return weft::condition(x < 0, -x, x);
  else
    return x;
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION detail::RealSimd<T, Abi> fabs(const basic_simd<T, Abi>& x) {
  return weft::abs(detail::RealSimd<T, Abi>(x));
}

template <class T, class Abi, class Sign>
WEFT_FORCEINLINE_FUNCTION detail::RealSimd<T, Abi> copysign(const basic_simd<T, Abi>& size,
                                                            const Sign& sign_of) {
  using R = detail::RealSimd<T, Abi>;
  return detail::on_bits(
      [](const auto& sign, const auto& a, const auto& b) { return (a & ~sign) | (b & sign); },
      R(size), R(sign_of));
}

/// Of equal lanes, or with a NaN, they give the first.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> min(const basic_simd<T, Abi>& a,
                                                 const basic_simd<T, Abi>& b) {
  return weft::condition(b < a, b, a);
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> max(const basic_simd<T, Abi>& a,
                                                 const basic_simd<T, Abi>& b) {
  return weft::condition(a < b, b, a);
}

}  // namespace weft
