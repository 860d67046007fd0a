// The built-in reducers of one value. A reducer says how to start and join values, and where the
// result goes: to a scalar or to a View of rank 0.
#pragma once

#include <weft/policy/reduction_identity.hpp>
#include <weft/view/view.hpp>

namespace weft {

template <class T>
inline constexpr bool is_reducer_v = requires {
  requires std::is_base_of_v<typename T::reducer, T>;
};
template <class T>
struct is_reducer : std::bool_constant<is_reducer_v<T>> {};

namespace detail {

template <class Self>
struct BuiltInReducer {};

template <class Self, class Value, class Space>
class ReducerBase : BuiltInReducer<Self> {
 public:
  using reducer = Self;
  using value_type = std::remove_cv_t<Value>;
  using result_view_type = View<value_type, Space>;

  /// Outside a kernel, the scalar lies in host memory, whatever Space says.
  WEFT_FUNCTION ReducerBase(value_type& result) : result_(&result), scalar_(true) {}
  WEFT_FUNCTION ReducerBase(const result_view_type& result) : result_(result) {}

  WEFT_FUNCTION value_type& reference() const { return *result_.data(); }
  WEFT_FUNCTION result_view_type view() const { return result_; }
  WEFT_FUNCTION bool references_scalar() const { return scalar_; }

 private:
  result_view_type result_;
  bool scalar_ = false;
};

/// A user's reducer may rely on meeting its values in order. The built-in ones do not.
template <class Reducer>
inline constexpr bool takes_any_order = std::is_base_of_v<BuiltInReducer<Reducer>, Reducer>;

}  // namespace detail

#define WEFT_DETAIL_REDUCER(Name, identity, ...)                                       \
  template <class Scalar, class Space = HostSpace>                                     \
  struct Name : detail::ReducerBase<Name<Scalar, Space>, Scalar, Space> {              \
    using detail::ReducerBase<Name, Scalar, Space>::ReducerBase;                       \
    using value_type = std::remove_cv_t<Scalar>;                                       \
    WEFT_FUNCTION void init(value_type& value) const {                                 \
      value = reduction_identity<value_type>::identity();                              \
    }                                                                                  \
    WEFT_FUNCTION void join(value_type& a, const value_type& b) const { __VA_ARGS__; } \
  };                                                                                   \
  template <class Scalar>                                                              \
  requires(!is_view_v<Scalar> && !is_reducer_v<Scalar>) Name(Scalar&)                  \
  ->Name<Scalar>;                                                                      \
  template <class Scalar, class... P>                                                  \
  Name(const View<Scalar, P...>&)->Name<Scalar, typename View<Scalar, P...>::memory_space>

WEFT_DETAIL_REDUCER(Sum, sum, a += b);
WEFT_DETAIL_REDUCER(Prod, prod, a *= b);
WEFT_DETAIL_REDUCER(Min, min, a = b < a ? b : a);
WEFT_DETAIL_REDUCER(Max, max, a = b > a ? b : a);
WEFT_DETAIL_REDUCER(LAnd, land, a = a && b);
WEFT_DETAIL_REDUCER(LOr, lor, a = a || b);
WEFT_DETAIL_REDUCER(BAnd, band, a = a & b);
WEFT_DETAIL_REDUCER(BOr, bor, a = a | b);

#undef WEFT_DETAIL_REDUCER

/// Every n-th factor may overflow, where those between would have cancelled it.
template <class Scalar, class Space>
inline constexpr bool detail::takes_any_order<Prod<Scalar, Space>> = false;

template <class Scalar>
struct MinMaxScalar {
  Scalar min_val, max_val;
};

template <class Scalar, class Space = HostSpace>
struct MinMax
    : detail::ReducerBase<MinMax<Scalar, Space>, MinMaxScalar<std::remove_cv_t<Scalar>>, Space> {
  using scalar_type = std::remove_cv_t<Scalar>;
  using value_type = MinMaxScalar<scalar_type>;
  using detail::ReducerBase<MinMax, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const {
    value = {reduction_identity<scalar_type>::min(), reduction_identity<scalar_type>::max()};
  }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    if (b.min_val < a.min_val) a.min_val = b.min_val;
    if (b.max_val > a.max_val) a.max_val = b.max_val;
  }
};
template <class Scalar>
MinMax(MinMaxScalar<Scalar>&) -> MinMax<Scalar>;
template <class Scalar, class... P>
MinMax(const View<MinMaxScalar<Scalar>, P...>&)
    -> MinMax<Scalar, typename View<Scalar, P...>::memory_space>;

}  // namespace weft
