// Blocks of memory that kernels allocate and free.
#pragma once

#include <weft/memory_pool.hpp>

namespace Kokkos {

using weft::MemoryPool;

}  // namespace Kokkos
