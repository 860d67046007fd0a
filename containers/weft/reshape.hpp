// permute and reshape: other Views of the same elements, with no copy. Both share ownership and
// work in kernels, where a GPU checks their arguments only under WEFT_CHECKED.
#pragma once

#include <weft/view.hpp>

namespace weft {
namespace detail {

template <class V, std::size_t Rank, class Layout>
using Rearranged = View<DataTypeOf<typename V::value_type, Shape<Rank>>, Layout,
                        typename V::device_type, typename V::memory_traits>;

enum class ReshapeFault { None, Size, Strides, Layout };

[[noreturn]] void throw_bad_permutation(const ViewInfo& view, const std::ptrdiff_t* axes);
[[noreturn]] void throw_bad_reshape(const ViewInfo& view, ReshapeFault fault, LayoutType order,
                                    int rank, const std::size_t* extents);

WEFT_INLINE_FUNCTION constexpr bool is_permutation(const std::ptrdiff_t* axes, int rank) {
  unsigned seen = 0;
  for (int d = 0; d < rank; ++d)
    if (axes[d] >= 0 && axes[d] < rank) seen |= 1U << axes[d];
  return seen + 1 == 1U << rank;
}

template <class Layout, class V>
WEFT_FUNCTION auto permuted(const V& view, const std::ptrdiff_t* axes) {
  constexpr int rank = V::dimension::rank;
  std::size_t extents[rank + 1] = {}, strides[rank + 1] = {};
  for (int d = 0; d < rank; ++d) {
    extents[d] = view.extent(axes[d]);
    strides[d] = view.stride(axes[d]);
  }
  return ViewAccess::assemble<Rearranged<V, rank, Layout>>(view.data(), extents, strides,
                                                           ViewAccess::owner(view));
}

/// Reversing the axes turns Left into Right, and Right into Left.
template <class Layout, int... Axes>
struct PermutedLayout {
  template <int... D>
  static auto find(std::integer_sequence<int, D...>) -> std::conditional_t<
      ((Axes == D) && ...), Layout,
      std::conditional_t<
          Layout::type == LayoutType::Stride || ((Axes + D + 1 != sizeof...(D)) || ...),
          LayoutStride,
          std::conditional_t<Layout::type == LayoutType::Left, LayoutRight, LayoutLeft>>>;
  using type = decltype(find(std::make_integer_sequence<int, sizeof...(Axes)>()));
};

/// Whether no extent is negative and their product, which may overflow, is `size`.
WEFT_INLINE_FUNCTION bool multiply_to(std::size_t size, const std::size_t* extents, int rank) {
  bool empty = false;
  std::size_t rest = size;
  for (int d = 0; d < rank; ++d) {
    if (static_cast<std::ptrdiff_t>(extents[d]) < 0) return false;
    empty = empty || extents[d] == 0;
    rest = extents[d] > 0 && rest % extents[d] == 0 ? rest / extents[d] : 0;
  }
  return size == 0 ? empty : rest == 1;
}

/// Finds strides with which the new extents list the View's elements in the same order, if any do.
/// Fastest first, each new axis is cut from a run of evenly spaced elements; the next old axis can
/// extend the run only if it keeps that spacing.
template <class V>
WEFT_FUNCTION bool find_strides(const V& view, bool left, int rank, const std::size_t* extents,
                                std::size_t* strides) {
  constexpr int old_rank = V::dimension::rank;
  const bool empty = view.size() == 0;
  std::size_t run = 1, spacing = 1;
  for (int n = 0, used = 0; n < rank; ++n) {
    const int d = left ? n : rank - 1 - n;
    for (; !empty && used < old_rank && run % extents[d] != 0; ++used) {
      const int old = left ? used : old_rank - 1 - used;
      if (view.extent(old) == 1) continue;
      if (run == 1) spacing = view.stride(old);
      if (view.stride(old) != run * spacing) return false;
      run *= view.extent(old);
    }
    strides[d] = spacing;
    spacing *= extents[d];
    if (!empty) run /= extents[d];
  }
  return true;
}

template <class Layout, LayoutType Order, class V, class... N>
WEFT_FUNCTION auto reshaped(const V& view, N... new_extents) {
  static_assert(Order != LayoutType::Stride,
                "reshape: LayoutStride gives no order to count the elements in; call "
                "reshape<LayoutLeft> or reshape<LayoutRight>");
  constexpr int rank = sizeof...(N);
  const std::size_t extents[] = {static_cast<std::size_t>(new_extents)..., 0};
  std::size_t strides[rank + 1] = {};
  ReshapeFault fault = ReshapeFault::None;
  if (checks_views_here() && !multiply_to(view.size(), extents, rank))
    fault = ReshapeFault::Size;
  else if (!find_strides(view, Order == LayoutType::Left, rank, extents, strides))
    fault = ReshapeFault::Strides;

  const Mapping<LayoutType::Stride, Shape<rank>> found(extents, strides);
  const auto mapping = Mapping<Layout::type, Shape<rank>>::from(found);
  if (fault == ReshapeFault::None && !mapping.equals(found)) fault = ReshapeFault::Layout;
  if (checks_views_here() && fault != ReshapeFault::None) {
    WEFT_IF_ON_HOST((throw_bad_reshape(info_of(view), fault, Order, rank, extents);))
    WEFT_IF_ON_DEVICE((weft::abort("reshape: the View cannot take these extents without a copy");))
  }
  for (int d = 0; d < rank; ++d) strides[d] = mapping.stride(d);
  return ViewAccess::assemble<Rearranged<V, rank, Layout>>(view.data(), extents, strides,
                                                           ViewAccess::owner(view));
}

}  // namespace detail

/// Axis d of the result, which has LayoutStride, is axis axes[d] of the View.
/// Requires: `axes` names each axis once.
/// Ensures:  &permute(v, a0, a1, ...)(i[a0], i[a1], ...) == &v(i[0], i[1], ...).
template <class D, class... P, detail::IndexLike... Axes>
WEFT_FUNCTION auto permute(const View<D, P...>& view, Axes... axes) {
  static_assert(sizeof...(Axes) == View<D, P...>::dimension::rank, "permute: name each axis once");
  const std::ptrdiff_t order[] = {static_cast<std::ptrdiff_t>(axes)..., 0};
  if (detail::checks_views_here() && !detail::is_permutation(order, sizeof...(Axes))) {
    WEFT_IF_ON_HOST((detail::throw_bad_permutation(detail::info_of(view), order);))
    WEFT_IF_ON_DEVICE((weft::abort("permute: name each axis once");))
  }
  return detail::permuted<LayoutStride>(view, order);
}

/// The same, but keeping or reversing the order of all axes gives a Left or Right View such a
/// layout again.
template <int First, int... Rest, class D, class... P>
WEFT_FUNCTION auto permute(const View<D, P...>& view) {
  using V = View<D, P...>;
  constexpr std::ptrdiff_t order[] = {First, Rest...};
  static_assert(1 + sizeof...(Rest) == V::dimension::rank &&
                    detail::is_permutation(order, 1 + sizeof...(Rest)),
                "permute: name each axis once");
  using Layout = typename detail::PermutedLayout<typename V::array_layout, First, Rest...>::type;
  return detail::permuted<Layout>(view, order);
}

/// The same elements under new extents, in the View's own Left or Right layout.
/// Requires: the size is the same, and no new axis crosses padding or a gap.
/// Ensures:  counted in the order of that layout, element k of the result is element k of the View.
template <class D, class... P, detail::IndexLike... N>
WEFT_FUNCTION auto reshape(const View<D, P...>& view, N... extents) {
  using Layout = typename View<D, P...>::array_layout;
  return detail::reshaped<Layout, Layout::type>(view, extents...);
}

/// The same for a View of any layout, counted in the order of LayoutLeft (first index fastest) or
/// LayoutRight. The result has LayoutStride, so it fails only if no strides obey the law.
template <class Order, class D, class... P, detail::IndexLike... N>
requires is_array_layout_v<Order> WEFT_FUNCTION auto reshape(const View<D, P...>& view,
                                                             N... extents) {
  return detail::reshaped<LayoutStride, Order::type>(view, extents...);
}

}  // namespace weft
