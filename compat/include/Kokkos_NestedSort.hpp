// Sorting inside a team's body.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/nested_sort.hpp>

namespace Kokkos::Experimental {

using weft::sort_by_key_team, weft::sort_by_key_thread, weft::sort_team, weft::sort_thread;

}  // namespace Kokkos::Experimental
