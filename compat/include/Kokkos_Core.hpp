// Kokkos's core, over Weft's. `Kokkos` is a namespace of its own, so that programs can add to it.
#pragma once

#include <Kokkos_Macros.hpp>
#include <weft_kokkos/half.hpp>
#include <weft_kokkos/loops.hpp>
#include <weft_kokkos/memory_pool.hpp>
#include <weft_kokkos/numerics.hpp>
#include <weft_kokkos/runtime.hpp>
#include <weft_kokkos/search_reducers.hpp>
#include <weft_kokkos/spaces.hpp>
#include <weft_kokkos/special_functions.hpp>
#include <weft_kokkos/utilities.hpp>
#include <weft_kokkos/views.hpp>

// Programs use these without including them.
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <vector>

#if defined(KOKKOS_ENABLE_OPENMP) && defined(_OPENMP)
#include <omp.h>
#endif
#ifdef KOKKOS_ENABLE_CUDA
#include <cuda_runtime.h>
#endif
