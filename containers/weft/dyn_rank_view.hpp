// DynRankView, and all that cuts, copies and resizes one.
#pragma once

#include <weft/view_kinds/dyn_rank.hpp>

namespace weft {

template <class T, class... P>
WEFT_FUNCTION constexpr std::size_t rank(const DynRankView<T, P...>& view) {
  return view.rank();
}

/// The View of the same elements. Fails unless the rank is `Rank`.
template <std::size_t Rank, class T, class... P>
WEFT_FUNCTION auto as_view(const DynRankView<T, P...>& view) {
  if (detail::checks_views_here() && view.rank() != Rank) detail::fail_rank("as_view", view, Rank);
  const auto& stored = detail::WrapperAccess::stored(view);
  const LayoutStride layout = stored.layout();
  return detail::ViewAccess::assemble<View<detail::DataTypeOf<T, detail::Shape<Rank>>, P...>>(
      view.data(), layout.dimension, layout.stride, detail::ViewAccess::owner(stored));
}

namespace detail {

template <class V, std::size_t... Spare, class... Slices>
WEFT_FUNCTION auto slice_first_axes(const V& view, std::index_sequence<Spare...>,
                                    Slices... slices) {
  return weft::subview(view, slices..., (static_cast<void>(Spare), ALL_t())...);
}

template <class V>
concept DynRanked = is_dyn_rank_view_v<V>;
template <class A, class B>
concept DynRankedPair = (DynRanked<A> && (DynRanked<B> || is_view_v<B>)) ||
                        (is_view_v<A> && DynRanked<B>);

template <class Order, class Dst, class Src>
void copy_dyn_rank(const Order& order, const Dst& dst, const Src& src) {
  // First, so that a message shows the ranks as the caller knows them.
  require_same_extents("deep_copy", info_of(dst), info_of(src));
  const DynRankView<typename Dst::value_type, LayoutStride, typename Dst::device_type> to(dst);
  const DynRankView<typename Src::value_type, LayoutStride, typename Src::device_type> from(src);
  copy_view(order, WrapperAccess::stored(to), WrapperAccess::stored(from));
}

/// Calls change(stored View, its new strides), and gives the DynRankView the outcome.
template <class Option, class V, class Change, class... Shape>
void change_shape(V& view, const Change& change, Shape... shape) {
  using Ranked = RankedLayout<typename V::array_layout>;
  const Ranked wanted(shape...);
  auto& stored = WrapperAccess::stored(view);
  using Options = decltype(options_for(std::declval<Option>(), stored));
  // A padded one that has these extents stays as it is.
  const bool same = view.is_allocated() && wanted.layout == view.layout();
  change(stored,
         same ? stored.layout() : wanted.template strides_for<typename V::value_type, Options>());
  view = V(stored, wanted.rank);
}

}  // namespace detail

/// As for a View, but the result always has LayoutStride. Slices beyond the rank may be ALL or 0.
template <class T, class... P, class... Slices>
WEFT_FUNCTION auto subview(const DynRankView<T, P...>& view, Slices... slices) {
  using V = DynRankView<T, P...>;
  constexpr std::size_t given = sizeof...(Slices), most = detail::max_dyn_rank;
  static_assert(given <= most, "subview: a DynRankView has at most 7 axes");
  if (detail::checks_views_here() && given < view.rank()) detail::fail_rank("subview", view, given);
  const bool keeps[] = {detail::slice_kind<Slices> != detail::SliceKind::Index..., false};
  std::size_t kept = 0;
  for (std::size_t d = 0; d != given; ++d) kept += d < view.rank() && keeps[d];
  return DynRankView<T, LayoutStride, typename V::device_type, typename V::memory_traits>(
      detail::slice_first_axes(detail::WrapperAccess::stored(view),
                               std::make_index_sequence<(given < most ? most - given : 0)>(),
                               slices...),
      kept);
}

/// Either side may be a View. The ranks may differ by trailing axes of extent 1.
template <class Dst, class Src>
requires detail::DynRankedPair<Dst, Src>
void deep_copy(const Dst& dst, const Src& src) {
  detail::copy_dyn_rank(detail::NoSpace(), dst, src);
}
template <detail::Instance Space, class Dst, class Src>
requires detail::DynRankedPair<Dst, Src>
void deep_copy(const Space& space, const Dst& dst, const Src& src) {
  detail::copy_dyn_rank(space, dst, src);
}

template <class T, class... P>
void deep_copy(const DynRankView<T, P...>& dst, const std::type_identity_t<T>& value) {
  weft::deep_copy(detail::WrapperAccess::stored(dst), value);
}
template <detail::Instance Space, class T, class... P>
void deep_copy(const Space& space, const DynRankView<T, P...>& dst,
               const std::type_identity_t<T>& value) {
  weft::deep_copy(space, detail::WrapperAccess::stored(dst), value);
}

/// Reads one of rank 0.
template <class T, class... P>
void deep_copy(std::remove_const_t<T>& value, const DynRankView<T, P...>& src) {
  weft::deep_copy(value, weft::as_view<0>(src));
}
template <detail::Instance Space, class T, class... P>
void deep_copy(const Space& space, std::remove_const_t<T>& value, const DynRankView<T, P...>& src) {
  weft::deep_copy(space, value, weft::as_view<0>(src));
}

/// As for a View, but the rank may change. An axis that one shape lacks has extent 1 there.
template <detail::ResizeOption Option, class T, class... P, class... Shape>
void resize(const Option& option, DynRankView<T, P...>& view, Shape... shape) {
  detail::change_shape<Option>(
      view, [&](auto& stored, const LayoutStride& to) { weft::resize(option, stored, to); },
      shape...);
}
template <class T, class... P, class... Shape>
void resize(DynRankView<T, P...>& view, Shape... shape) {
  weft::resize(view_alloc(), view, shape...);
}

template <detail::ResizeOption Option, class T, class... P, class... Shape>
void realloc(const Option& option, DynRankView<T, P...>& view, Shape... shape) {
  detail::change_shape<Option>(
      view, [&](auto& stored, const LayoutStride& to) { weft::realloc(option, stored, to); },
      shape...);
}
template <class T, class... P, class... Shape>
void realloc(DynRankView<T, P...>& view, Shape... shape) {
  weft::realloc(view_alloc(), view, shape...);
}

}  // namespace weft
