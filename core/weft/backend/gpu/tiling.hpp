// How a range or a box is cut into tiles, one for a block of GPU threads to take at a time.
#pragma once

#include <cstdint>
#include <weft/backend/gpu/divisor.hpp>
#include <weft/policy/loop.hpp>

namespace weft::detail {

/// A run of bits of a thread's number gives its place on each axis.
struct TiledAxis {
  std::int64_t begin;
  std::uint64_t extent, tile_extent;
  Divisor tiles;
  unsigned shift, mask;
  unsigned step;  ///< How far a thread moves between its points; 0 on all axes but one.
  unsigned step_bits;
};

struct Tiling {
  unsigned tiles;
  unsigned steps;  ///< The points of a tile that each thread takes.
  int left_mask;   ///< All bits set if the first index is the fastest, and otherwise none.
};

/// Fills `axes`, fastest first. `threads` is a power of two.
Tiling plan_tiling(const Loop& loop, unsigned threads, int multiprocessors, TiledAxis* axes);

}  // namespace weft::detail
