// A vendor header for the emulated GPU, and the words of the GPU languages that kernels use. It
// must come before the back end's headers. As on AMD's GPUs, a mask has 64 bits at either warp
// width.
#pragma once

#include <cstddef>
#include <weft/base/macros.hpp>

#include "emulator.hpp"

#define WEFT_GPU_COMPILER
#define WEFT_DEVICE inline
#define WEFT_GRID_CONSTANT
#define WEFT_LAUNCH_BOUNDS(threads, blocks)

#define __global__
#define __shared__ thread_local
#define threadIdx (emulator::Axis{emulator::place().thread})
#define blockDim (emulator::Axis{emulator::place().threads})
#define blockIdx (emulator::Axis{emulator::place().block})
#define gridDim (emulator::Axis{emulator::place().blocks})

inline void __syncthreads() { emulator::sync_block(); }
// Blocks talk to each other at these, so there others get to run.
inline void __threadfence() { emulator::yield(); }
inline void __threadfence_system() { emulator::yield(); }
inline unsigned atomicInc(unsigned* word, unsigned most) {
  const unsigned old = *word;
  *word = old < most ? old + 1 : 0;
  emulator::yield();
  return old;
}
inline int __ffsll(long long bits) { return __builtin_ffsll(bits); }

namespace emulator {

struct Axis {
  unsigned x;
};

/// For all later launches of Weft's kernels.
inline Order order = Order::Oldest;
inline unsigned resident_blocks = 2;
/// Of every kernel. A light body, so that even in a small loop threads take several points.
inline int registers = 16;

}  // namespace emulator

namespace weft::detail::vendor {

using Status = int;
using Stream = void*;

inline constexpr std::size_t max_argument_bytes = 4096;
/// So few that a test can have more work than one grid holds.
inline constexpr unsigned max_blocks = 200;
inline constexpr int warp_size = WEFT_EMULATED_WARP_SIZE;

using LaneMask = unsigned long long;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

inline void await_earlier_kernel() {}
inline void keep_waiting() { emulator::yield(); }
inline void before_awaiting_lane() {}
inline unsigned shuffle(unsigned word, int lane, LaneMask lanes) {
  return emulator::shuffle(word, lane, lanes);
}
inline void sync_lanes(LaneMask lanes) { emulator::sync_lanes(lanes); }
inline unsigned long long ballot(bool vote) { return emulator::ballot(vote, all_lanes); }

}  // namespace weft::detail::vendor
