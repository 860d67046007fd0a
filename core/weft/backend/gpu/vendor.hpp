// Selects the vendor header. Both declare the same names in weft::detail::vendor.
#pragma once

#include <weft/base/macros.hpp>

#if defined(WEFT_ENABLE_CUDA)
#include <weft/backend/gpu/cuda.hpp>
#elif defined(WEFT_ENABLE_HIP)
#include <weft/backend/gpu/hip.hpp>
#endif
