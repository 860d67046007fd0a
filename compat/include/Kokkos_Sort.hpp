// Sorting whole Views, by order or into bins.
#pragma once

#include <Kokkos_Core.hpp>
#include <Kokkos_NestedSort.hpp>
#include <weft/bin_sort.hpp>
#include <weft/sort.hpp>

namespace Kokkos {

using weft::BinOp1D, weft::BinOp3D, weft::BinSort, weft::sort;

namespace Experimental {
using weft::sort_by_key;
}

}  // namespace Kokkos
