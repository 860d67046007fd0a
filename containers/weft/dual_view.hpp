// DualView, and the functions of Views that also take one.
#pragma once

#include <weft/dual_view/dual_view.hpp>

namespace weft {

template <class T>
inline constexpr bool is_dual_view_v = false;
template <class DataType, class... Properties>
inline constexpr bool is_dual_view_v<DualView<DataType, Properties...>> = true;
template <class T>
inline constexpr bool is_dual_view_v<const T> = is_dual_view_v<T>;
template <class T>
struct is_dual_view : std::bool_constant<is_dual_view_v<T>> {};

/// The same part of both sides. A sync of the result copies that part alone.
template <class D, class... P, class... Slices>
auto subview(const DualView<D, P...>& dual, Slices... slices) {
  using Part = Subview<View<D, P...>, Slices...>;
  return DualView<typename Part::data_type, typename Part::array_layout, typename Part::device_type,
                  typename Part::memory_traits>(dual, slices...);
}

namespace detail {

struct DualCopy {
  template <class Order, class Dst, class Src>
  static void run(const Order& order, const Dst& dst, const Src& src) {
    if (src.need_sync_device())
      dst.overwrite(order, DualSide::Host, src.h_view);
    else
      dst.overwrite(order, DualSide::Device, src.d_view);
  }
};

}  // namespace detail

/// Copies the newer side of src, by default the device's, to that side of dst, and marks it. A
/// subview takes the copy on its other side if its parent has changes there.
template <class D, class... DP, class S, class... SP>
void deep_copy(const DualView<D, DP...>& dst, const DualView<S, SP...>& src) {
  detail::DualCopy::run(detail::NoSpace(), dst, src);
}
template <detail::Instance Space, class D, class... DP, class S, class... SP>
void deep_copy(const Space& space, const DualView<D, DP...>& dst, const DualView<S, SP...>& src) {
  detail::DualCopy::run(space, dst, src);
}

template <class D, class... P, class... Shape>
void resize(DualView<D, P...>& dual, Shape... shape) {
  dual.resize(shape...);
}
template <detail::ResizeOption Option, class D, class... P, class... Shape>
void resize(const Option& option, DualView<D, P...>& dual, Shape... shape) {
  dual.resize(option, shape...);
}

template <class D, class... P, class... Shape>
void realloc(DualView<D, P...>& dual, Shape... shape) {
  dual.realloc(shape...);
}
template <detail::ResizeOption Option, class D, class... P, class... Shape>
void realloc(const Option& option, DualView<D, P...>& dual, Shape... shape) {
  dual.realloc(option, shape...);
}

}  // namespace weft
