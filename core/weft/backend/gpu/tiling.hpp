// How a range or a box is shared among blocks of GPU threads.
#pragma once

#include <cstdint>
#include <weft/backend/gpu/divisor.hpp>
#include <weft/backend/gpu/queue.hpp>
#include <weft/policy/loop.hpp>

namespace weft::detail {

/// The neighbouring indices that one block takes of a parallel_for over a range. If they are
/// fewer than the kernel's threads, the block has only so many.
unsigned plan_stretch(const Loop& loop, const Kernel& kernel, bool may_step);

/// A run of bits of a thread's number gives its place on each axis of a tile.
struct TiledAxis {
  std::int64_t begin;
  std::uint64_t extent, tile_extent;
  Divisor tiles;
  unsigned shift, mask;
  unsigned step;  ///< How far a thread moves between its points; 0 on all axes but one.
  unsigned step_bits;
};

/// A block takes one piece at a time. That is a tile; or, where tiles would leave threads idle, a
/// tile one thread wide for each of its threads.
struct Tiling {
  unsigned pieces;
  unsigned threads;          ///< Of a block.
  unsigned tiles_per_piece;  ///< 1, or the threads of a block.
  unsigned steps;            ///< The points of a tile that each thread takes.
  int left_mask;  ///< All bits set if the first index is the fastest, and otherwise none.
};

/// Fills `axes`, fastest first.
Tiling plan_tiling(const Loop& loop, Kernel kernel, bool reduces, TiledAxis* axes);

}  // namespace weft::detail
