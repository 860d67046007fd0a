// The built-in reducers that find where a value lies. Among equal values, the lowest location wins.
#pragma once

#include <weft/policy/reducers.hpp>

namespace weft {

template <class Scalar, class Index>
struct ValLocScalar {
  Scalar val;
  Index loc;
};
template <class Scalar, class Index>
struct MinMaxLocScalar {
  Scalar min_val, max_val;
  Index min_loc, max_loc;
};
template <class Index>
struct FirstLocScalar {
  Index min_loc_true;
};
template <class Index>
struct LastLocScalar {
  Index max_loc_true;
};

namespace detail {

/// Marks the reducers whose result would otherwise depend on the order of a box loop.
struct FindsLocation {};

/// Takes the other value if it is better, or equal and at a lower location (with `Last`, a higher).
/// A location of a type with no order is taken only in place of none.
template <bool Last = false, class Scalar, class Index>
WEFT_FUNCTION void keep_better(bool better, Scalar& value, Index& location,
                               const Scalar& other_value, const Index& other_location) {
  if (!better && other_value == value) {
    if constexpr (requires { other_location < location; })
      better = Last ? location < other_location : other_location < location;
    else if constexpr (requires { location == location; })
      better = location == reduction_identity<Index>::min();
  }
  if (better) value = other_value, location = other_location;
}

template <class Self, class Scalar, class Index, class Space, bool Minimum>
struct ExtremeLoc : ReducerBase<Self, ValLocScalar<std::remove_cv_t<Scalar>, Index>, Space>,
                    FindsLocation {
  using scalar_type = std::remove_cv_t<Scalar>;
  using index_type = Index;
  using value_type = ValLocScalar<scalar_type, Index>;
  using ReducerBase<Self, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const {
    if constexpr (Minimum)
      value.val = reduction_identity<scalar_type>::min();
    else
      value.val = reduction_identity<scalar_type>::max();
    value.loc = reduction_identity<Index>::min();
  }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    keep_better(Minimum ? b.val < a.val : a.val < b.val, a.val, a.loc, b.val, b.loc);
  }
};

template <class Self, class Scalar, class Index, class Space, bool LastMaximum>
struct ExtremesLoc : ReducerBase<Self, MinMaxLocScalar<std::remove_cv_t<Scalar>, Index>, Space>,
                     FindsLocation {
  using scalar_type = std::remove_cv_t<Scalar>;
  using index_type = Index;
  using value_type = MinMaxLocScalar<scalar_type, Index>;
  using ReducerBase<Self, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const {
    value.min_val = reduction_identity<scalar_type>::min();
    value.max_val = reduction_identity<scalar_type>::max();
    value.min_loc = value.max_loc = reduction_identity<Index>::min();
    if constexpr (LastMaximum) value.max_loc = reduction_identity<Index>::max();
  }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    keep_better(b.min_val < a.min_val, a.min_val, a.min_loc, b.min_val, b.min_loc);
    keep_better<LastMaximum>(a.max_val < b.max_val, a.max_val, a.max_loc, b.max_val, b.max_loc);
  }
};

}  // namespace detail

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_DETAIL_REDUCER(Name, Base, Value, flag)                                   \
  template <class Scalar, class Index, class Space = HostSpace>                        \
  struct Name : detail::Base<Name<Scalar, Index, Space>, Scalar, Index, Space, flag> { \
    using detail::Base<Name, Scalar, Index, Space, flag>::Base;                        \
  };                                                                                   \
  template <class Scalar, class Index>                                                 \
  Name(Value<Scalar, Index>&) -> Name<Scalar, Index>;                                  \
  template <class Scalar, class Index, class... P>                                     \
  Name(const View<Value<Scalar, Index>, P...>&)                                        \
      ->Name<Scalar, Index, typename View<Scalar, P...>::memory_space>
// NOLINTEND(bugprone-macro-parentheses)

WEFT_DETAIL_REDUCER(MinLoc, ExtremeLoc, ValLocScalar, true);
WEFT_DETAIL_REDUCER(MaxLoc, ExtremeLoc, ValLocScalar, false);
WEFT_DETAIL_REDUCER(MinFirstLoc, ExtremeLoc, ValLocScalar, true);
WEFT_DETAIL_REDUCER(MaxFirstLoc, ExtremeLoc, ValLocScalar, false);
WEFT_DETAIL_REDUCER(MinMaxLoc, ExtremesLoc, MinMaxLocScalar, false);
/// The first minimum and the last maximum.
WEFT_DETAIL_REDUCER(MinMaxFirstLastLoc, ExtremesLoc, MinMaxLocScalar, true);

#undef WEFT_DETAIL_REDUCER

template <class Index, class Space = HostSpace>
struct FirstLoc : detail::ReducerBase<FirstLoc<Index, Space>, FirstLocScalar<Index>, Space> {
  using index_type = Index;
  using value_type = FirstLocScalar<Index>;
  using detail::ReducerBase<FirstLoc, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const { value = {reduction_identity<Index>::min()}; }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    if (b.min_loc_true < a.min_loc_true) a = b;
  }
};
template <class Index>
FirstLoc(FirstLocScalar<Index>&) -> FirstLoc<Index>;
template <class Index, class... P>
FirstLoc(const View<FirstLocScalar<Index>, P...>&)
    -> FirstLoc<Index, typename View<Index, P...>::memory_space>;

template <class Index, class Space = HostSpace>
struct LastLoc : detail::ReducerBase<LastLoc<Index, Space>, LastLocScalar<Index>, Space> {
  using index_type = Index;
  using value_type = LastLocScalar<Index>;
  using detail::ReducerBase<LastLoc, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const { value = {reduction_identity<Index>::max()}; }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    if (a.max_loc_true < b.max_loc_true) a = b;
  }
};
template <class Index>
LastLoc(LastLocScalar<Index>&) -> LastLoc<Index>;
template <class Index, class... P>
LastLoc(const View<LastLocScalar<Index>, P...>&)
    -> LastLoc<Index, typename View<Index, P...>::memory_space>;

}  // namespace weft
