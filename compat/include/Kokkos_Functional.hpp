// Comparisons and a hash, as function objects.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/functional.hpp>

namespace Kokkos {

using weft::equal_to, weft::not_equal_to;
using weft::greater, weft::greater_equal, weft::less, weft::less_equal;
using weft::pod_equal_to, weft::pod_hash, weft::pod_not_equal_to;

}  // namespace Kokkos
