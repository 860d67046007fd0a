// OffsetView, whose indices need not start at 0, and all that cuts and copies one.
#pragma once

#include <weft/view_kinds/offset.hpp>

namespace weft {
namespace detail {

/// The slice of view.view() that this slice of an OffsetView stands for.
template <class V, class S>
WEFT_FUNCTION auto from_zero(const V& view, int axis, const S& slice) {
  const auto shifted = [&](auto first, auto second) {
    const auto from = static_cast<std::int64_t>(first), to = static_cast<std::int64_t>(second);
    if (checks_views_here() && from != to) require_offsets(view, axis, from, to);
    return pair<std::int64_t, std::int64_t>(from - view.begin(axis), to - view.begin(axis));
  };
  if constexpr (slice_kind<S> == SliceKind::Index) {
    return shifted(slice, static_cast<std::int64_t>(slice) + 1).first;
  } else if constexpr (slice_kind<S> == SliceKind::Range) {
    return shifted(slice.first, slice.second);
  } else if constexpr (slice_kind<S> == SliceKind::Stepped) {
    const auto range = shifted(slice.begin, slice.end);
    return Slice(range.first, range.second, slice.step);
  } else {
    return slice;
  }
}

template <class V, std::size_t... D, class... Slices>
WEFT_FUNCTION auto offset_subview(const V& view, std::index_sequence<D...>, Slices... slices) {
  const auto part = weft::subview(view.view(), from_zero(view, D, slices)...);
  IndexList begins;
  ((slice_kind<Slices> != SliceKind::Index
        ? void(begins.at[begins.size++] = slice_kind<Slices> == SliceKind::All ? view.begin(D) : 0)
        : void()),
   ...);
  using Part = decltype(part);
  return OffsetView<typename Part::data_type, typename Part::array_layout,
                    typename Part::device_type, typename Part::memory_traits>(part, begins);
}

template <class A, class B>
concept OffsetPair = (is_offset_view_v<A> && (is_offset_view_v<B> || is_view_v<B>)) ||
                     (is_view_v<A> && is_offset_view_v<B>);

template <class V>
const auto& without_offsets(const V& view) {
  if constexpr (is_view_v<V>)
    return view;
  else
    return WrapperAccess::stored(view);
}

}  // namespace detail

/// The slices are in the OffsetView's own indices. An axis that ALL keeps has its old begin; one
/// that a pair or a Slice keeps begins at 0.
template <class D, class... P, class... Slices>
WEFT_FUNCTION auto subview(const OffsetView<D, P...>& view, Slices... slices) {
  return detail::offset_subview(view, std::index_sequence_for<Slices...>(), slices...);
}

/// Either side may be a View. The extents must be equal, but the begins may differ.
template <class Dst, class Src>
requires detail::OffsetPair<Dst, Src>
void deep_copy(const Dst& dst, const Src& src) {
  weft::deep_copy(detail::without_offsets(dst), detail::without_offsets(src));
}
template <detail::Instance Space, class Dst, class Src>
requires detail::OffsetPair<Dst, Src>
void deep_copy(const Space& space, const Dst& dst, const Src& src) {
  weft::deep_copy(space, detail::without_offsets(dst), detail::without_offsets(src));
}

template <class D, class... P>
void deep_copy(const OffsetView<D, P...>& dst,
               typename ViewTraits<D, P...>::const_value_type& value) {
  weft::deep_copy(dst.view(), value);
}
template <detail::Instance Space, class D, class... P>
void deep_copy(const Space& space, const OffsetView<D, P...>& dst,
               typename ViewTraits<D, P...>::const_value_type& value) {
  weft::deep_copy(space, dst.view(), value);
}

/// Reads one of rank 0.
template <class D, class... P>
void deep_copy(typename ViewTraits<D, P...>::non_const_value_type& value,
               const OffsetView<D, P...>& src) {
  weft::deep_copy(value, src.view());
}

}  // namespace weft
