// Compressed rows of fixed lengths.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/static_crs_graph.hpp>

namespace Kokkos {

using weft::create_staticcrsgraph, weft::GraphRowViewConst, weft::maximum_entry;
using weft::StaticCrsGraph;
// A using-declaration names only the overloads before it.
using weft::create_mirror, weft::create_mirror_view;

}  // namespace Kokkos
