// ScatterView. Kokkos's updates its target directly where it has no duplicates, and programs rely
// on that: they read the target with no contribute. So here "not duplicated" is ScatterInPlace.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/scatter_view.hpp>

namespace Kokkos {

using weft::realloc, weft::resize;

namespace Experimental {

using weft::contribute, weft::ScatterAtomic, weft::ScatterDuplicated, weft::ScatterNonAtomic;
using weft::is_scatter_view, weft::is_scatter_view_v;
using weft::ScatterMax, weft::ScatterMin, weft::ScatterProd, weft::ScatterSum;
using ScatterNonDuplicated = weft::ScatterInPlace;

template <class DataType, class Layout = typename DefaultExecutionSpace::array_layout,
          class Space = DefaultExecutionSpace, class Op = ScatterSum,
          class Duplication = weft::detail::DefaultDuplication<Space, ScatterNonDuplicated>,
          class Contribution = weft::detail::DefaultContribution<Space, Duplication>>
using ScatterView = weft::ScatterView<DataType, Layout, Space, Op, Duplication, Contribution>;

// An unqualified call also finds Weft's functions. The constraints make it prefer these.
template <class Op = ScatterSum, class Duplication = void, class Contribution = void, class D,
          class... P>
requires std::is_class_v<Op>
auto create_scatter_view(const View<D, P...>& target) {
  return weft::detail::ScatterViewFor<View<D, P...>, Op, Duplication, Contribution,
                                      ScatterNonDuplicated>(target);
}
template <class Op, class D, class... P>
requires std::is_class_v<Op>
auto create_scatter_view(Op /*operation*/, const View<D, P...>& target) {
  return Experimental::create_scatter_view<Op, void, void>(target);
}
template <class Op, class Duplication, class Contribution, class D, class... P>
requires std::is_class_v<Op>
auto create_scatter_view(Op /*operation*/, Duplication /*duplication*/,
                         Contribution /*contribution*/, const View<D, P...>& target) {
  return Experimental::create_scatter_view<Op, Duplication, Contribution>(target);
}

}  // namespace Experimental

// Not part of Kokkos's interface, but programs have had no other way to name the defaults.
namespace Impl::Experimental {

template <class Space>
struct DefaultDuplication {
  using type = weft::detail::DefaultDuplication<Space, weft::ScatterInPlace>;
};
template <class Space, class Duplication>
struct DefaultContribution {
  using type = weft::detail::DefaultContribution<Space, Duplication>;
};

}  // namespace Impl::Experimental
}  // namespace Kokkos
