// How the block that finishes last learns that it did.
#pragma once

#include <weft/base/macros.hpp>

namespace weft::detail {

/// Whether all other blocks have been here. All that they wrote before is then visible. `counter`
/// starts and ends as 0.
WEFT_DEVICE bool is_last_block(unsigned* counter) {
  __shared__ bool last;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    last = atomicInc(counter, gridDim.x - 1) == gridDim.x - 1;
    __threadfence();
  }
  __syncthreads();
  return last;
}

}  // namespace weft::detail
