// Reductions over the lanes of one simd. They join from the first lane to the last.
#pragma once

#include <functional>
#include <weft/policy/reduction_identity.hpp>
#include <weft/simd/values.hpp>

namespace weft {
namespace detail {

/// A kernel cannot call the standard library's function objects, so it calls their operators.
template <class Op>
struct LaneJoin {
  WEFT_DETAIL_EITHER_SIDE
  template <class T>
  WEFT_FORCEINLINE_FUNCTION static T join(const Op& op, T a, T b) {
    return op(a, b);
  }
};
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and an operator.
#define WEFT_DETAIL_JOIN(name, op, neutral)                                  \
  template <class U>                                                         \
  struct LaneJoin<std::name<U>> {                                            \
    template <class T>                                                       \
    WEFT_FORCEINLINE_FUNCTION static T join(const std::name<U>&, T a, T b) { \
      return static_cast<T>(a op b);                                         \
    }                                                                        \
    static constexpr int identity = neutral;                                 \
  };
// NOLINTEND(bugprone-macro-parentheses)
WEFT_DETAIL_JOIN(plus, +, 0)
WEFT_DETAIL_JOIN(multiplies, *, 1)
WEFT_DETAIL_JOIN(bit_and, &, -1)
WEFT_DETAIL_JOIN(bit_or, |, 0)
WEFT_DETAIL_JOIN(bit_xor, ^, 0)
#undef WEFT_DETAIL_JOIN

template <class Op, class T>
concept JoinsLanes = std::is_invocable_r_v<T, const Op&, T, T>;

}  // namespace detail

template <class T, class Abi, detail::JoinsLanes<T> Op = std::plus<>>
WEFT_FORCEINLINE_FUNCTION T reduce(const basic_simd<T, Abi>& x, Op op = {}) {
  T result = x[0];
  for (std::size_t i = 1; i < Abi::lanes; ++i)
    result = detail::LaneJoin<Op>::join(op, result, x[i]);
  return result;
}

/// Over the chosen lanes; with none, `identity`. The standard's plus, multiplies, bit_and, bit_or
/// and bit_xor have their own. Requires, if a lane is chosen: op(identity, y) is y.
template <class T, class Abi, detail::JoinsLanes<T> Op = std::plus<>>
WEFT_FORCEINLINE_FUNCTION T
reduce(const basic_simd<T, Abi>& x, const typename basic_simd<T, Abi>::mask_type& mask, Op op = {},
       std::type_identity_t<T> identity = static_cast<T>(detail::LaneJoin<Op>::identity)) {
  return weft::none_of(mask) ? identity : weft::reduce(weft::condition(mask, x, identity), op);
}

template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& x) {
  return weft::reduce(x, [](T a, T b) { return b < a ? b : a; });
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& x) {
  return weft::reduce(x, [](T a, T b) { return a < b ? b : a; });
}

/// With no lane chosen, they give the reduction_identity.
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_min(const basic_simd<T, Abi>& x,
                                       const typename basic_simd<T, Abi>::mask_type& mask) {
  return weft::reduce_min(weft::condition(mask, x, reduction_identity<T>::min()));
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION T reduce_max(const basic_simd<T, Abi>& x,
                                       const typename basic_simd<T, Abi>::mask_type& mask) {
  return weft::reduce_max(weft::condition(mask, x, reduction_identity<T>::max()));
}

}  // namespace weft
