// Kernels and their order, stated once and submitted many times.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/graph.hpp>

namespace Kokkos::Experimental {

using weft::create_graph, weft::Graph, weft::GraphNodeRef, weft::when_all;
using weft::ThenPolicy, weft::TypeErasedTag;

}  // namespace Kokkos::Experimental
