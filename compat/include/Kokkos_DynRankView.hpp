// Views whose rank is set at run time.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/dyn_rank_view.hpp>

namespace Kokkos {

using weft::DynRankView, weft::is_dyn_rank_view, weft::is_dyn_rank_view_v, weft::rank;
// A using-declaration names only the overloads before it.
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy;
using weft::deep_copy, weft::realloc, weft::resize, weft::subview;

template <class T, class... Properties, class... Slices>
WEFT_FUNCTION auto subdynrankview(const DynRankView<T, Properties...>& view, Slices... slices) {
  return weft::subview(view, slices...);
}

template <class V, class... Slices>
using Subdynrankview = decltype(weft::subview(std::declval<V>(), std::declval<Slices>()...));

namespace Impl {

/// Not part of Kokkos's interface, but programs have had no other way to get a View.
template <unsigned Rank, class T, class... Properties>
WEFT_FUNCTION auto as_view_of_rank_n(const DynRankView<T, Properties...>& view) {
  return weft::as_view<Rank>(view);
}

}  // namespace Impl
}  // namespace Kokkos
