// The one GPU kernel of the copy engine. All its tiles have one shape, so a thread finds its places
// in a tile once, and keeps them in registers from tile to tile.
#pragma once

#include <weft/backend/gpu/divisor.hpp>
#include <weft/backend/gpu/vendor.hpp>

#include "copy/plan.hpp"

namespace weft::detail::copy {

inline constexpr unsigned block_threads = 256;

/// The widest word that a thread moves at once.
struct alignas(16) Wide {
  std::uint64_t half[2];
};

/// An axis inside a tile, as one side sees it. Strides are in words.
struct TileAxis {
  Divisor extent;
  unsigned stride;
  unsigned slot_stride;  ///< In shared memory, in cells.
};

/// An axis of the grid of tiles. Its last tile steps back to be whole, and so writes again some of
/// what its neighbour writes.
struct GridAxis {
  Divisor tiles;
  unsigned tile_extent;
  Index last_start;
  Index to, from;
};

struct Job {
  void* to;
  const void* from;  ///< Null for a fill.
  Wide pattern;
  Index to_step, from_step;  ///< Between the words of a cell.
  unsigned cells, tiles;
  int tile_rank, grid_rank;
  bool turns;  ///< Whether the sides take the axes in different orders.
  TileAxis read[max_axes], write[max_axes];
  GridAxis grid[max_axes];
};

/// One word, or a square of elements so small that each of its rows is one word.
template <class Word, int Side>
struct alignas(sizeof(Word) * Side) Cell {
  Word row[Side];

  WEFT_DEVICE Word column(int c) const {
    if constexpr (Side == 1) {
      return row[0];
    } else {
      constexpr int bits = 8 * sizeof(Word) / Side;
      Word result = 0;
#pragma unroll
      for (int r = 0; r < Side; ++r)
        result |= (row[r] >> c * bits & ((1U << bits) - 1)) << r * bits;
      return result;
    }
  }
};

/// Where this thread's cells lie in a tile. It adds their slots, times `slot_scale`, to `slot`.
template <int Count>
WEFT_DEVICE void place(const TileAxis* axes, int rank, unsigned (&offset)[Count],
                       unsigned (&slot)[Count], unsigned slot_scale) {
  unsigned number[Count];
#pragma unroll
  for (int u = 0; u < Count; ++u) number[u] = threadIdx.x + u * block_threads;
#pragma unroll 1
  for (int d = 0; d < rank; ++d) {
#pragma unroll
    for (int u = 0; u < Count; ++u) {
      const unsigned i = axes[d].extent.take_digit(number[u]);
      offset[u] += i * axes[d].stride;
      slot[u] += i * axes[d].slot_stride * slot_scale;
    }
  }
}

/// The cells of a tile that one thread moves. With more, their offsets crowd out other blocks.
template <class Cell>
inline constexpr int cells_per_thread = sizeof(Cell) < sizeof(Wide) ? 8 : 4;

template <class Word, int Side>
__global__ void __launch_bounds__(block_threads, sizeof(Word) * Side < 8 ? 5 : 4)
    move_tiles(const WEFT_GRID_CONSTANT Job job) {
  constexpr int count = cells_per_thread<Cell<Word, Side>>;
  extern __shared__ Wide shared_words[];
  auto* const shared = reinterpret_cast<Cell<Word, Side>*>(shared_words);

  // A cell's two slots share a register, in which 16 bits are ample for each.
  unsigned from_offset[count] = {}, to_offset[count] = {}, slots[count] = {};
  if (job.from != nullptr) place(job.read, job.tile_rank, from_offset, slots, 1);
  place(job.write, job.tile_rank, to_offset, slots, 1 << 16);
  const int mine = static_cast<int>((job.cells + block_threads - 1 - threadIdx.x) / block_threads);
  const auto for_my_cells = [mine](const auto& body) {
#pragma unroll
    for (int u = 0; u < count; ++u) {
      if (u < mine) body(u);
    }
  };

  Cell<Word, Side> cell[count];
#pragma unroll
  for (int u = 0; u < count; ++u) cell[u] = reinterpret_cast<const Cell<Word, Side>&>(job.pattern);

  for (unsigned tile = blockIdx.x; tile < job.tiles; tile += gridDim.x) {
    auto* to = static_cast<Word*>(job.to);
    const auto* from = static_cast<const Word*>(job.from);
    unsigned number = tile;
#pragma unroll 1
    for (int d = 0; d < job.grid_rank; ++d) {
      const GridAxis& axis = job.grid[d];
      const Index wanted = Index{axis.tiles.take_digit(number)} * axis.tile_extent;
      const Index start = wanted < axis.last_start ? wanted : axis.last_start;
      to += start * axis.to;
      from += start * axis.from;
    }
    // Always 0. It keeps the compiler from unpacking each offset and slot ahead of the loop, which
    // would take twice the registers.
    const unsigned zero = tile / Divisor::limit;
    if (job.from != nullptr) {
      for_my_cells([&](int u) {
#pragma unroll
        for (int r = 0; r < Side; ++r)
          cell[u].row[r] = (from + r * job.from_step)[from_offset[u] + zero];
      });
    }
    if (job.turns) {
      __syncthreads();  // The last tile has left shared memory.
      for_my_cells([&](int u) { shared[(slots[u] + zero) & 0xffff] = cell[u]; });
      __syncthreads();
      for_my_cells([&](int u) { cell[u] = shared[(slots[u] + zero) >> 16]; });
    }
    for_my_cells([&](int u) {
#pragma unroll
      for (int c = 0; c < Side; ++c)
        (to + c * job.to_step)[to_offset[u] + zero] = cell[u].column(c);
    });
  }
}

}  // namespace weft::detail::copy
