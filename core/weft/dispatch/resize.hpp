// resize and realloc: give a View new extents. Other Views keep the old elements.
#pragma once

#include <weft/dispatch/deep_copy.hpp>

namespace weft {
namespace detail {

template <class V, class... Shape>
auto new_layout(const char* operation, const V& view, const Shape&... shape) {
  using Layout = typename V::array_layout;
  constexpr bool is_layout = sizeof...(Shape) == 1 && (std::is_same_v<Shape, Layout> && ...);
  static_assert(is_layout || (Layout::is_extent_constructible && (Extent<Shape> && ...)),
                "resize and realloc take extents, or a layout; LayoutStride needs its layout");
  const Layout layout(shape...);
  const auto mapping = ViewAccess::mapping<V>(operation, ViewAccess::owner(view).label(), layout,
                                              is_layout ? -1 : int{sizeof...(Shape)});
  bool same = view.is_allocated();
  for (int d = 0; d < int{V::dimension::rank}; ++d) {
    same = same && mapping.extent(d) == view.extent(d);
    if (!Layout::is_extent_constructible) same = same && mapping.stride(d) == view.stride(d);
  }
  struct {
    Layout layout;
    bool same;
  } result{layout, same};
  return result;
}

template <class Option, class V>
auto options_for(const Option& option, const V& view) {
  auto options = [&] {
    if constexpr (is_alloc_options<Option>)
      return option;
    else
      return weft::view_alloc(option);
  }();
  if (options.label.empty()) options.label = view.label();
  return options;
}

template <class T>
concept ResizeOption = is_alloc_flag<T> || is_alloc_options<T> || is_execution_space_v<T>;

}  // namespace detail

// The new shape is a list of extents or a layout. Before the View may come WithoutInitializing, an
// instance or view_alloc(...). A shape that the View's type refuses throws, and changes nothing.

/// Keeps the elements whose indices are in both shapes. With the same shape it does nothing.
template <detail::ResizeOption Option, class D, class... P, class... Shape>
void resize(const Option& option, View<D, P...>& view, Shape... shape) {
  using V = View<D, P...>;
  const auto [layout, same] = detail::new_layout("resize", view, shape...);
  if (same) return;
  const auto options = detail::options_for(option, view);
  using Options = decltype(options);
  using T = typename V::value_type;
  // Assigning to an element with a destructor needs a constructed one.
  constexpr bool must_construct =
      !std::is_trivially_destructible_v<T> && std::is_default_constructible_v<T>;
  V resized(detail::AllocOptions<typename Options::execution_space, detail::NoSpace,
                                 (Options::initialize || must_construct), Options::pad,
                                 Options::sequential>{options.label, options.instance},
            layout);
  if (view.is_allocated()) {
    detail::ViewInfo to = detail::info_of(resized), from = detail::info_of(view);
    for (int d = 0; d < to.layout.rank; ++d) {
      std::size_t &a = to.layout.extent[d], &b = from.layout.extent[d];
      a = b = a < b ? a : b;
    }
    // The old elements are destroyed, so those that own something must be assigned.
    if constexpr (std::is_trivially_copyable_v<T>)
      copy_bytes(detail::EngineOrder(options.instance), to, from);
    else
      detail::assign<V, T>(options.instance, to, from);
  }
  view = static_cast<V&&>(resized);
}
template <class D, class... P, class... Shape>
void resize(View<D, P...>& view, Shape... shape) {
  weft::resize(view_alloc(), view, shape...);
}

/// Keeps no element. It lets go of the old memory before it asks for new, and with the same shape
/// initialises the old memory again.
template <detail::ResizeOption Option, class D, class... P, class... Shape>
void realloc(const Option& option, View<D, P...>& view, Shape... shape) {
  using V = View<D, P...>;
  using T = typename V::value_type;
  const auto [layout, same] = detail::new_layout("realloc", view, shape...);
  const auto options = detail::options_for(option, view);
  using Options = decltype(options);
  if constexpr (!Options::initialize) {
    if (same) return;
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    if (same) return detail::fill_view(options.instance, view, T());
  }
  view = V();
  view = V(options, layout);
}
template <class D, class... P, class... Shape>
void realloc(View<D, P...>& view, Shape... shape) {
  weft::realloc(view_alloc(), view, shape...);
}

}  // namespace weft
