// Blocks of memory that kernels allocate and free.
#pragma once

#include <Kokkos_Core.hpp>
