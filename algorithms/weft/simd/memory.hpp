// Loads, stores, gathers and scatters. A lane that a mask leaves out touches no memory.
#pragma once

#include <weft/simd/values.hpp>

namespace weft {
namespace detail {

/// The simd that the caller named, or else the one that follows from the arguments.
template <class Named, class T, class Abi>
using SimdOr =
    std::conditional_t<std::is_void_v<Named>, basic_simd<std::remove_cvref_t<T>, Abi>, Named>;
template <class Named, class Range, class Abi>
using Gathered = SimdOr<Named, decltype(std::declval<const Range&>()[0]), Abi>;

/// The lanes of `mask` whose index lies in the range.
WEFT_DETAIL_EITHER_SIDE
template <class Range, class M, class I, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd_mask<M, Abi> within(const Range& range,
                                                         const basic_simd_mask<M, Abi>& mask,
                                                         const basic_simd<I, Abi>& index) {
  std::size_t size = std::extent_v<Range>;
  if constexpr (!std::is_array_v<Range>) size = range.size();
  return basic_simd_mask<M, Abi>(
      [&](std::size_t i) { return mask[i] && static_cast<std::size_t>(index[i]) < size; });
}

}  // namespace detail

// A pointer has no end to check against, so the partial loads and stores are the unchecked ones.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define WEFT_DETAIL_LOAD_STORE(load, store)                                                 \
  template <class V = void, class T, class... F>                                            \
  WEFT_FORCEINLINE_FUNCTION auto load(const T* memory, simd_flags<F...> flags = {}) {       \
    return detail::SimdOr<V, T, simd_abi::native<T>>(memory, flags);                        \
  }                                                                                         \
  template <class V = void, class T, class M, class Abi, class... F>                        \
  WEFT_FORCEINLINE_FUNCTION auto load(const T* memory, const basic_simd_mask<M, Abi>& mask, \
                                      simd_flags<F...> flags = {}) {                        \
    return detail::SimdOr<V, T, Abi>(memory, mask, flags);                                  \
  }                                                                                         \
  template <class T, class Abi, class U, class... F>                                        \
  WEFT_FORCEINLINE_FUNCTION void store(const basic_simd<T, Abi>& x, U* memory,              \
                                       simd_flags<F...> flags = {}) {                       \
    x.copy_to(memory, flags);                                                               \
  }                                                                                         \
  template <class T, class Abi, class U, class M, class... F>                               \
  WEFT_FORCEINLINE_FUNCTION void store(const basic_simd<T, Abi>& x, U* memory,              \
                                       const basic_simd_mask<M, Abi>& mask,                 \
                                       simd_flags<F...> = {}) {                             \
    for (std::size_t i = 0; i < Abi::lanes; ++i)                                            \
      if (mask[i]) memory[i] = static_cast<U>(x[i]);                                        \
  }
// NOLINTEND(bugprone-macro-parentheses)
WEFT_DETAIL_LOAD_STORE(simd_unchecked_load, simd_unchecked_store)
WEFT_DETAIL_LOAD_STORE(simd_partial_load, simd_partial_store)
#undef WEFT_DETAIL_LOAD_STORE

// A range is whatever has operator[]: a pointer, an array, or a View of rank 1 with any stride.

/// Ensures: result[i] is mask[i] ? in[index[i]] : 0.
WEFT_DETAIL_EITHER_SIDE
template <class V = void, class Range, class M, class I, class Abi, class... F>
WEFT_FORCEINLINE_FUNCTION auto unchecked_gather_from(const Range& in,
                                                     const basic_simd_mask<M, Abi>& mask,
                                                     const basic_simd<I, Abi>& index,
                                                     simd_flags<F...> /*flags*/ = {}) {
  using Result = detail::Gathered<V, Range, Abi>;
  using T = typename Result::value_type;
  return Result([&](std::size_t i) { return mask[i] ? static_cast<T>(in[index[i]]) : T(); });
}
template <class V = void, class Range, class I, class Abi, class... F>
WEFT_FORCEINLINE_FUNCTION auto unchecked_gather_from(const Range& in,
                                                     const basic_simd<I, Abi>& index,
                                                     simd_flags<F...> /*flags*/ = {}) {
  return weft::unchecked_gather_from<V>(in, basic_simd_mask<I, Abi>(true), index);
}

/// Sets out[index[i]] to x[i] where mask[i]. Of lanes with the same index, the last wins.
WEFT_DETAIL_EITHER_SIDE
template <class T, class Abi, class Range, class M, class I, class... F>
WEFT_FORCEINLINE_FUNCTION void unchecked_scatter_to(const basic_simd<T, Abi>& x, Range&& out,
                                                    const basic_simd_mask<M, Abi>& mask,
                                                    const basic_simd<I, Abi>& index,
                                                    simd_flags<F...> /*flags*/ = {}) {
  for (std::size_t i = 0; i < Abi::lanes; ++i)
    if (mask[i]) out[index[i]] = x[i];
}
template <class T, class Abi, class Range, class I, class... F>
WEFT_FORCEINLINE_FUNCTION void unchecked_scatter_to(const basic_simd<T, Abi>& x, Range&& out,
                                                    const basic_simd<I, Abi>& index,
                                                    simd_flags<F...> /*flags*/ = {}) {
  weft::unchecked_scatter_to(x, out, basic_simd_mask<I, Abi>(true), index);
}

// These also leave out a lane whose index lies outside the range, which must have a size.

template <class V = void, class Range, class M, class I, class Abi, class... F>
WEFT_FORCEINLINE_FUNCTION auto partial_gather_from(const Range& in,
                                                   const basic_simd_mask<M, Abi>& mask,
                                                   const basic_simd<I, Abi>& index,
                                                   simd_flags<F...> /*flags*/ = {}) {
  return weft::unchecked_gather_from<V>(in, detail::within(in, mask, index), index);
}
template <class V = void, class Range, class I, class Abi, class... F>
WEFT_FORCEINLINE_FUNCTION auto partial_gather_from(const Range& in, const basic_simd<I, Abi>& index,
                                                   simd_flags<F...> /*flags*/ = {}) {
  return weft::partial_gather_from<V>(in, basic_simd_mask<I, Abi>(true), index);
}
template <class T, class Abi, class Range, class M, class I, class... F>
WEFT_FORCEINLINE_FUNCTION void partial_scatter_to(const basic_simd<T, Abi>& x, Range&& out,
                                                  const basic_simd_mask<M, Abi>& mask,
                                                  const basic_simd<I, Abi>& index,
                                                  simd_flags<F...> /*flags*/ = {}) {
  weft::unchecked_scatter_to(x, out, detail::within(out, mask, index), index);
}
template <class T, class Abi, class Range, class I, class... F>
WEFT_FORCEINLINE_FUNCTION void partial_scatter_to(const basic_simd<T, Abi>& x, Range&& out,
                                                  const basic_simd<I, Abi>& index,
                                                  simd_flags<F...> /*flags*/ = {}) {
  weft::partial_scatter_to(x, out, basic_simd_mask<I, Abi>(true), index);
}

}  // namespace weft
