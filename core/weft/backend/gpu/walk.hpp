// How the threads of a kernel find their points of a range or a box. Each Walk offers:
//   for_each<Body, Extras>(visit)   calls visit(indices...) for each point of this thread; `Extras`
//                                   lists the body's arguments after the indices
//   contributes()                   whether a reduction counts this thread's value
#pragma once

#include <utility>
#include <weft/backend/gpu/launch.hpp>
#include <weft/backend/gpu/tiling.hpp>

namespace weft::detail {

template <class Index>
using OffsetOf = std::conditional_t<(sizeof(Index) > 4), std::uint64_t, unsigned>;

template <class Policy>
struct LoopWalk : KernelBounds<typename Policy::launch_bounds> {
  unsigned blocks = 0;

  /// A reduction takes few blocks, as each adds to the time of the last; and one block even if it
  /// is empty, to deliver its value.
  void fit_reduction(std::int64_t pieces, const Kernel& kernel) {
    blocks = pieces > kernel.reducing_blocks ? kernel.reducing_blocks
             : pieces > 0                    ? static_cast<unsigned>(pieces)
                                             : 1;
  }

  /// Goes on to what the grid has left of the loop. No blocks mean that nothing is left.
  void advance(const Loop&) { blocks = 0; }

  Grid grid() const { return {blocks, this->threads}; }
  WEFT_DEVICE bool contributes() const { return true; }
};

/// A parallel_for over a range. It is kept short, since a small kernel's time is mostly that of
/// fetching its instructions and arguments. Only with `Steps` may a thread take several points.
template <class Policy, bool Steps>
struct StretchWalk : LoopWalk<Policy> {
  unsigned stretch, last_stretch = 0;
  std::int64_t begin;

  StretchWalk(const Loop& loop, const Kernel& kernel)
      : stretch(plan_stretch(loop, kernel, Steps)), begin(loop.begin[0]) {
    advance(loop);
  }

  void advance(const Loop& loop) {
    if (this->blocks > 0) begin += std::int64_t{this->blocks - 1} * stretch + last_stretch;
    const std::int64_t left = loop.end[0] - begin,
                       most = std::int64_t{vendor::max_blocks} * stretch;
    const std::int64_t last = (left < most ? left : most) - 1;
    this->blocks = last < 0 ? 0 : static_cast<unsigned>(last / stretch + 1);
    last_stretch = static_cast<unsigned>(last % stretch + 1);
  }

  Grid grid() const { return {this->blocks, stretch < this->threads ? stretch : this->threads}; }

  template <class Body, class Extras, class Visit>
  WEFT_DEVICE void for_each(const Visit& visit) const {
    using Index = LoopIndex<Policy, Body, Extras>;
    const auto first = static_cast<Index>(begin + std::int64_t{blockIdx.x} * stretch);
    const int count = static_cast<int>(blockIdx.x + 1 < this->blocks ? stretch : last_stretch);
#pragma unroll 1
    for (int n = static_cast<int>(threadIdx.x); n < count; n += this->threads) {
      visit(static_cast<Index>(first + n));
      if constexpr (!Steps) break;
    }
  }
};

/// A reduction over a range. The whole grid moves along it, and the compiler unrolls the loop, as
/// it stores nothing, which puts several loads in flight.
template <class Policy>
struct StrideWalk : LoopWalk<Policy> {
  unsigned longer;  ///< So many threads take one point more than `rounds`.
  std::int64_t begin, rounds;

  StrideWalk(const Loop& loop, const Kernel& kernel) : begin(loop.begin[0]) {
    const std::int64_t size = loop.size();
    this->fit_reduction((size - 1) / this->threads + 1, kernel);
    longer = static_cast<unsigned>(size % (this->blocks * this->threads));
    rounds = size / (this->blocks * this->threads);
  }

  template <class Body, class Extras, class Visit>
  WEFT_DEVICE void for_each(const Visit& visit) const {
    using Index = LoopIndex<Policy, Body, Extras>;
    using Offset = OffsetOf<Index>;
    const unsigned stride = this->blocks * this->threads;
    // A reduction of long arrays has a smaller grid.
#pragma unroll 1
    for (unsigned block = blockIdx.x; block < this->blocks; block += gridDim.x) {
      const unsigned me = block * this->threads + threadIdx.x;
      const auto first = static_cast<Offset>(begin) + me;
      const auto count = static_cast<Offset>(rounds + (me < longer));
      for (Offset k = 0; k < count; ++k) visit(static_cast<Index>(first + k * stride));
    }
  }
};

/// The order of the axes is a run-time value, so a body is compiled once for both.
template <class Policy, bool Reduces, int Rank = Policy::iteration_pattern::rank>
struct BoxWalk : LoopWalk<Policy> {
  TiledAxis axes[Rank];
  Tiling tiling;

  BoxWalk(const Loop& loop, const Kernel& kernel)
      : tiling(plan_tiling(loop, kernel, Reduces, axes)) {
    if constexpr (Reduces)
      this->fit_reduction(tiling.pieces, kernel);
    else
      this->blocks = tiling.pieces < vendor::max_blocks ? tiling.pieces : vendor::max_blocks;
  }

  Grid grid() const { return {this->blocks, tiling.threads}; }

  template <class Body, class Extras, class Visit>
  WEFT_DEVICE void for_each(const Visit& visit) const {
    walk<LoopIndex<Policy, Body, Extras>>(visit, std::make_index_sequence<Rank>());
  }

 private:
  template <class Index, class Visit, std::size_t... D>
  WEFT_DEVICE void walk(const Visit& visit, std::index_sequence<D...>) const {
    using Offset = OffsetOf<Index>;
    for (unsigned piece = blockIdx.x; piece < tiling.pieces; piece += gridDim.x) {
      Index at[Rank];
      unsigned rest = piece * tiling.tiles_per_piece + (threadIdx.x & (tiling.tiles_per_piece - 1));
      unsigned steps = tiling.steps;
#pragma unroll
      for (int n = 0; n < Rank; ++n) {
        const TiledAxis& axis = axes[n];
        const Offset place = n + 1 < Rank ? axis.tiles.take_digit(rest) : rest;
        const Offset offset =
            place * static_cast<Offset>(axis.tile_extent) + (threadIdx.x >> axis.shift & axis.mask);
        const auto extent = static_cast<Offset>(axis.extent);
        const Offset room = ((extent - offset - 1) >> axis.step_bits) + 1;
        if (offset >= extent) steps = 0;
        if (axis.step != 0 && room < steps) steps = static_cast<unsigned>(room);
        at[n] = static_cast<Index>(static_cast<Offset>(axis.begin) + offset);
      }

      // Masks, not a condition: the compiler would make a copy of the body for each order.
      const auto left = static_cast<Index>(tiling.left_mask);
      const Index first[] = {static_cast<Index>((at[D] & left) | (at[Rank - 1 - D] & ~left))...};
      const int step[] = {
          static_cast<int>((axes[D].step & left) | (axes[Rank - 1 - D].step & ~left))...};
      const auto visit_step = [&](int k) { visit(static_cast<Index>(first[D] + k * step[D])...); };
      if constexpr (Reduces) {
        for (int k = 0; k < static_cast<int>(steps); ++k) visit_step(k);
      } else {
#pragma unroll 1
        for (int k = 0; k < static_cast<int>(steps); ++k) visit_step(k);
      }
    }
  }
};

/// A loop around a body takes registers for all that the compiler moves out of it, which grows with
/// what the body holds: up to a quarter more in a fluid code. Only a light body gains by the loop.
template <class Body>
inline constexpr bool may_be_light = sizeof(Body) <= 128;

template <class Policy, class Body, bool Reduces>
using WalkOf = std::conditional_t<
    (Policy::iteration_pattern::rank > 1), BoxWalk<Policy, Reduces>,
    std::conditional_t<Reduces, StrideWalk<Policy>, StretchWalk<Policy, may_be_light<Body>>>>;

}  // namespace weft::detail
