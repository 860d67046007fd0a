// SIMD types, in the spellings of Kokkos 4 and 5.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/simd.hpp>

namespace Kokkos {

// Again, since a using-declaration takes only the overloads that precede it.
using weft::abs, weft::copysign, weft::fabs, weft::fma, weft::fmax, weft::fmin, weft::fmod;
using weft::acos, weft::asin, weft::atan, weft::atan2, weft::cos, weft::sin, weft::tan;
using weft::acosh, weft::asinh, weft::atanh, weft::cosh, weft::sinh, weft::tanh;
using weft::cbrt, weft::hypot, weft::pow, weft::sqrt;
using weft::ceil, weft::floor, weft::max, weft::min, weft::round, weft::trunc;
using weft::erf, weft::erfc, weft::lgamma, weft::tgamma;
using weft::exp, weft::exp2, weft::expm1, weft::log, weft::log10, weft::log1p, weft::log2;

// Kokkos 4's reductions. They are in this namespace for argument-dependent lookup to find.
template <class M, class V>
WEFT_FUNCTION auto hmin(const weft::const_where_expression<M, V>& x) {
  return weft::reduce_min(x.value(), x.mask());
}
template <class M, class V>
WEFT_FUNCTION auto hmax(const weft::const_where_expression<M, V>& x) {
  return weft::reduce_max(x.value(), x.mask());
}
template <class M, class V, class Op = std::plus<>>
WEFT_FUNCTION auto reduce(const weft::const_where_expression<M, V>& x,
                          typename V::value_type identity = 0, Op op = {}) {
  return weft::reduce(x.value(), x.mask(), op, identity);
}

namespace Experimental {

namespace simd_abi {
using namespace weft::simd_abi;
template <int N>
using avx2_fixed_size = fixed_size<N>;
template <int N>
using avx512_fixed_size = fixed_size<N>;
template <int N>
using neon_fixed_size = fixed_size<N>;
}  // namespace simd_abi

using weft::basic_simd, weft::basic_simd_mask;
// The second parameter was a type before 4.6, and one template cannot take both.
#if KOKKOS_VERSION_LESS(4, 6, 0)
template <class T, class Abi = simd_abi::native<T>>
using simd = basic_simd<T, Abi>;
template <class T, class Abi = simd_abi::native<T>>
using simd_mask = basic_simd_mask<T, Abi>;
#else
using weft::simd, weft::simd_mask;
#endif
/// Every type has as many lanes as double, so that they convert and serve as indices.
template <class T>
using native_simd = basic_simd<T, simd_abi::native<>>;
template <class T>
using native_simd_mask = basic_simd_mask<T, simd_abi::native<>>;

using weft::element_aligned_tag, weft::simd_alignment_vector_aligned, weft::vector_aligned_tag;
using weft::simd_flag_aligned, weft::simd_flag_default, weft::simd_flags;

using weft::partial_gather_from, weft::unchecked_gather_from;
using weft::partial_scatter_to, weft::unchecked_scatter_to;
using weft::simd_partial_load, weft::simd_unchecked_load;
using weft::simd_partial_store, weft::simd_unchecked_store;

using Kokkos::hmax, Kokkos::hmin, Kokkos::reduce;
using weft::all_of, weft::any_of, weft::none_of, weft::reduce, weft::reduce_max, weft::reduce_min;
using weft::condition, weft::const_where_expression, weft::where, weft::where_expression;

// Where early versions of Kokkos 4 had them.
using weft::abs, weft::cbrt, weft::copysign, weft::exp, weft::fma, weft::hypot, weft::log;
using weft::max, weft::min, weft::pow, weft::sqrt;

template <class T>
WEFT_FUNCTION auto round_half_to_nearest_even(T x) {
  return weft::rint(x);
}

}  // namespace Experimental
}  // namespace Kokkos
