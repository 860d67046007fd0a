// The reducers that Kokkos offers for searches: extremes under a comparator, and partitions.
#pragma once

#include <weft/policy/location_reducers.hpp>

namespace Kokkos {
namespace Impl {

/// `Plain` is the built-in reducer that finds the same under operator<.
template <class Self, class Plain, class Less, class Space>
class ComparingReducer : public weft::detail::ReducerBase<Self, typename Plain::value_type, Space>,
                         public weft::detail::FindsLocation {
 public:
  using value_type = typename Plain::value_type;
  using index_type = typename Plain::index_type;

  template <class Result>
  WEFT_FUNCTION ComparingReducer(Result&& result, Less less)
      : weft::detail::ReducerBase<Self, value_type, Space>(result), less_(less) {}

  WEFT_FUNCTION void init(value_type& value) const { Plain(value).init(value); }

 protected:
  /// A value with the location `none` is an identity, which the comparator need not rank last.
  template <bool Greatest, bool Last, class Scalar>
  WEFT_FUNCTION void keep(Scalar& value, index_type& place, const Scalar& other,
                          const index_type& other_place) const {
    using Identity = weft::reduction_identity<index_type>;
    const index_type none = Last ? Identity::max() : Identity::min();
    if (other_place == none) return;
    const bool better = Greatest ? less_(value, other) : less_(other, value);
    const bool worse = Greatest ? less_(other, value) : less_(value, other);
    if (place == none || better || (!worse && (Last ? place < other_place : other_place < place)))
      value = other, place = other_place;
  }

 private:
  Less less_;
};

}  // namespace Impl

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_KOKKOS_COMPARING(Name, Plain, Value, ...)                                             \
  template <class Scalar, class Index, class Less, class Space = weft::HostSpace>                  \
  struct Name : Impl::ComparingReducer<Name<Scalar, Index, Less, Space>,                           \
                                       weft::Plain<Scalar, Index>, Less, Space> {                  \
    using Impl::ComparingReducer<Name, weft::Plain<Scalar, Index>, Less, Space>::ComparingReducer; \
    using value_type = typename weft::Plain<Scalar, Index>::value_type;                            \
    WEFT_FUNCTION void join(value_type& a, const value_type& b) const { __VA_ARGS__; }             \
  };                                                                                               \
  template <class Scalar, class Index, class... P, class Less>                                     \
  Name(const weft::View<weft::Value<Scalar, Index>, P...>&, Less)                                  \
      ->Name<Scalar, Index, Less, typename weft::View<Scalar, P...>::memory_space>
// NOLINTEND(bugprone-macro-parentheses)

WEFT_KOKKOS_COMPARING(MinFirstLocCustomComparator, MinFirstLoc, ValLocScalar,
                      this->template keep<false, false>(a.val, a.loc, b.val, b.loc));
WEFT_KOKKOS_COMPARING(MaxFirstLocCustomComparator, MaxFirstLoc, ValLocScalar,
                      this->template keep<true, false>(a.val, a.loc, b.val, b.loc));
WEFT_KOKKOS_COMPARING(MinMaxFirstLastLocCustomComparator, MinMaxFirstLastLoc, MinMaxLocScalar,
                      this->template keep<false, false>(a.min_val, a.min_loc, b.min_val, b.min_loc);
                      this->template keep<true, true>(a.max_val, a.max_loc, b.max_val, b.max_loc));

#undef WEFT_KOKKOS_COMPARING

template <class Index>
struct StdIsPartScalar {
  Index max_loc_true, min_loc_false;
};
template <class Index>
struct StdPartPointScalar {
  Index min_loc_false;
};

template <class Index, class Space = weft::HostSpace>
struct StdIsPartitioned
    : weft::detail::ReducerBase<StdIsPartitioned<Index, Space>, StdIsPartScalar<Index>, Space> {
  using value_type = StdIsPartScalar<Index>;
  using weft::detail::ReducerBase<StdIsPartitioned, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const {
    value = {weft::reduction_identity<Index>::max(), weft::reduction_identity<Index>::min()};
  }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    if (a.max_loc_true < b.max_loc_true) a.max_loc_true = b.max_loc_true;
    if (b.min_loc_false < a.min_loc_false) a.min_loc_false = b.min_loc_false;
  }
};
template <class Index, class... P>
StdIsPartitioned(const weft::View<StdIsPartScalar<Index>, P...>&)
    -> StdIsPartitioned<Index, typename weft::View<Index, P...>::memory_space>;

template <class Index, class Space = weft::HostSpace>
struct StdPartitionPoint
    : weft::detail::ReducerBase<StdPartitionPoint<Index, Space>, StdPartPointScalar<Index>, Space> {
  using value_type = StdPartPointScalar<Index>;
  using weft::detail::ReducerBase<StdPartitionPoint, value_type, Space>::ReducerBase;

  WEFT_FUNCTION void init(value_type& value) const {
    value = {weft::reduction_identity<Index>::min()};
  }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    if (b.min_loc_false < a.min_loc_false) a = b;
  }
};
template <class Index, class... P>
StdPartitionPoint(const weft::View<StdPartPointScalar<Index>, P...>&)
    -> StdPartitionPoint<Index, typename weft::View<Index, P...>::memory_space>;

}  // namespace Kokkos
