// A View and its host mirror.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/dual_view.hpp>

namespace Kokkos {

using weft::deep_copy, weft::realloc, weft::resize, weft::subview;
using weft::DualView, weft::is_dual_view, weft::is_dual_view_v;

}  // namespace Kokkos
