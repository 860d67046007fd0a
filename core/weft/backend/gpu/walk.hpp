// Walks a range or a box on a GPU. The order of the axes is a run-time value, so a body is compiled
// once for both.
#pragma once

#include <utility>
#include <weft/backend/gpu/launch.hpp>
#include <weft/backend/gpu/tiling.hpp>

namespace weft::detail {

template <class Policy, int Rank = Policy::iteration_pattern::rank>
struct BoxWalk : KernelBounds<typename Policy::launch_bounds> {
  TiledAxis axes[Rank];
  Tiling tiling;

  BoxWalk(const Loop& loop, const GpuQueue& queue)
      : tiling(plan_tiling(loop, BoxWalk::threads, multiprocessors_of(queue), axes)) {}

  /// A grid of up to `most` blocks. A block takes every tile that many apart.
  Grid grid(unsigned most = vendor::max_blocks) const {
    return {tiling.tiles < most ? tiling.tiles : most, BoxWalk::threads};
  }

  /// Whether a reduction counts this thread's value.
  WEFT_DEVICE bool contributes() const { return true; }

  /// Calls visit(indices...) for each point of this thread. `Extras` lists the body's arguments
  /// after the indices.
  template <class Body, class Extras, class Visit>
  WEFT_DEVICE void for_each(const Visit& visit) const {
    walk<LoopIndex<Policy, Body, Extras>, !std::is_same_v<Extras, TypeList<>>>(
        visit, std::make_index_sequence<Rank>());
  }

 private:
  template <class Index, bool Unroll, class Visit, std::size_t... D>
  WEFT_DEVICE void walk(const Visit& visit, std::index_sequence<D...>) const {
    using Offset = std::conditional_t<(sizeof(Index) > 4), std::uint64_t, unsigned>;
    for (unsigned tile = blockIdx.x; tile < tiling.tiles; tile += gridDim.x) {
      Index at[Rank];
      unsigned rest = tile, steps = tiling.steps;
#pragma unroll
      for (int n = 0; n < Rank; ++n) {
        const TiledAxis& axis = axes[n];
        const Offset place = n + 1 < Rank ? axis.tiles.take_digit(rest) : rest;
        const Offset offset = place * static_cast<Offset>(axis.tile_extent) +
                              (Rank == 1 ? threadIdx.x : threadIdx.x >> axis.shift & axis.mask);
        const auto extent = static_cast<Offset>(axis.extent);
        const Offset room = ((extent - offset - 1) >> axis.step_bits) + 1;
        if (offset >= extent) steps = 0;
        if ((Rank == 1 || axis.step != 0) && room < steps) steps = static_cast<unsigned>(room);
        at[n] = static_cast<Index>(static_cast<Offset>(axis.begin) + offset);
      }

      // Masks, not a condition: the compiler would make a copy of the body for each order.
      const auto left = static_cast<Index>(Rank == 1 ? -1 : tiling.left_mask);
      const Index first[] = {static_cast<Index>((at[D] & left) | (at[Rank - 1 - D] & ~left))...};
      const int step[] = {static_cast<int>(Rank == 1 ? BoxWalk::threads
                                                     : (axes[D].step & left) |
                                                           (axes[Rank - 1 - D].step & ~left))...};
      const auto visit_step = [&](int k) { visit(static_cast<Index>(first[D] + k * step[D])...); };
      if constexpr (Unroll) {
        // A reduction stores nothing, so unrolling puts several loads in flight.
        for (int k = 0; k < static_cast<int>(steps); ++k) visit_step(k);
      } else {
#pragma unroll 1
        for (int k = 0; k < static_cast<int>(steps); ++k) visit_step(k);
      }
    }
  }
};

}  // namespace weft::detail
