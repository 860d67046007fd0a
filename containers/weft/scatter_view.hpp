// ScatterView, and the functions that make, contribute and resize one.
#pragma once

#include <weft/scatter_view/scatter_view.hpp>

namespace weft {

template <class T>
inline constexpr bool is_scatter_view_v = false;
template <class... Arguments>
inline constexpr bool is_scatter_view_v<ScatterView<Arguments...>> = true;
template <class T>
inline constexpr bool is_scatter_view_v<const T> = is_scatter_view_v<T>;
template <class T>
struct is_scatter_view : std::bool_constant<is_scatter_view_v<T>> {};

namespace detail {

template <class Given, class Default>
using GivenOr = std::conditional_t<std::is_void_v<Given>, Default, Given>;

/// The ScatterView for a View. Void stands for the default; `Single` is as in DefaultDuplication.
template <class V, class Op, class Duplication, class Contribution,
          class Single = ScatterNonDuplicated,
          class Chosen = GivenOr<Duplication, DefaultDuplication<V, Single>>>
using ScatterViewFor =
    ScatterView<typename V::data_type, typename V::array_layout, typename V::device_type, Op,
                Chosen, GivenOr<Contribution, DefaultContribution<V, Chosen>>>;

}  // namespace detail

/// A ScatterView of the target's type and shape. The options are template arguments, or objects.
template <class Op = ScatterSum, class Duplication = void, class Contribution = void, class D,
          class... P>
auto create_scatter_view(const View<D, P...>& target) {
  return detail::ScatterViewFor<View<D, P...>, Op, Duplication, Contribution>(target);
}
template <class Op, class D, class... P>
auto create_scatter_view(Op /*operation*/, const View<D, P...>& target) {
  return detail::ScatterViewFor<View<D, P...>, Op, void, void>(target);
}
template <class Op, class Duplication, class Contribution, class D, class... P>
auto create_scatter_view(Op /*operation*/, Duplication /*duplication*/,
                         Contribution /*contribution*/, const View<D, P...>& target) {
  return detail::ScatterViewFor<View<D, P...>, Op, Duplication, Contribution>(target);
}

/// The same as scatter.contribute_into(dst).
template <class D, class... P, class... S>
void contribute(const View<D, P...>& dst, const ScatterView<S...>& scatter) {
  scatter.contribute_into(dst);
}
template <detail::Instance Space, class D, class... P, class... S>
void contribute(const Space& space, const View<D, P...>& dst, const ScatterView<S...>& scatter) {
  scatter.contribute_into(space, dst);
}

template <class... S, class... Shape>
void resize(ScatterView<S...>& scatter, Shape... shape) {
  scatter.resize(shape...);
}
template <detail::ResizeOption Option, class... S, class... Shape>
void resize(const Option& option, ScatterView<S...>& scatter, Shape... shape) {
  scatter.resize(option, shape...);
}

template <class... S, class... Shape>
void realloc(ScatterView<S...>& scatter, Shape... shape) {
  scatter.realloc(shape...);
}
template <detail::ResizeOption Option, class... S, class... Shape>
void realloc(const Option& option, ScatterView<S...>& scatter, Shape... shape) {
  scatter.realloc(option, shape...);
}

}  // namespace weft
