// Sorting whole Views.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/sort.hpp>

namespace Kokkos {

using weft::sort;

namespace Experimental {
using weft::sort_by_key;
}

}  // namespace Kokkos
