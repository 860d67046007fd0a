// A matrix product whose sums stay in registers, with two stages of its operands in scratch.
#pragma once

#include <weft/tile.hpp>

namespace product {

using Space = weft::DefaultExecutionSpace;
using Team = weft::TeamPolicy<Space>::member_type;
using Matrix = weft::View<float**, weft::LayoutRight>;

/// A team makes one block of C, from slices of A and B that are `depth` thick. It works on one
/// patch of the block at a time, which fills its registers: on a GPU that is the whole block.
struct Tuning {
  int height, width, depth, patch_height, patch_width;
};
constexpr bool on_gpu = !std::is_same_v<Space, weft::DefaultHostExecutionSpace>;
#ifdef __AVX2__
constexpr int vector = 8;
#else
constexpr int vector = 4;
#endif
constexpr Tuning tuning =
    on_gpu ? Tuning{128, 128, 16, 128, 128} : Tuning{192, 256, 32, 2, 4 * vector};
constexpr int height = tuning.height, width = tuning.width, depth = tuning.depth;
constexpr int patch_height = tuning.patch_height, patch_width = tuning.patch_width;

template <int Height, int Width, int... Threads>
using Tile =
    weft::Tile<float, weft::TileShape<Height, Width>, weft::TileThreads<Space, Threads...>>;
using Block = Tile<height, width, 256>;
using SliceA = Tile<height, depth, 256>;
using SliceB = Tile<depth, width, 256>;
// With the same grid of threads, each gets the parts of a column and a row that its sums need.
using Patch = Tile<patch_height, patch_width, 16, 16>;
using Column = Tile<patch_height, 1, 16, 16>;
using Row = Tile<1, patch_width, 16, 16>;

using BufferA = weft::TileBuffer<float[2][depth][height + 4]>;  // Transposed, and padded for that.
using BufferB = weft::TileBuffer<float[2][depth][width]>;

/// c = a b.
inline void multiply(const Matrix& c, const Matrix& a, const Matrix& b) {
  if (a.extent(0) != c.extent(0) || a.extent(1) != b.extent(0) || b.extent(1) != c.extent(1))
    throw weft::Error("multiply: '" + c.label() + "' needs the shape of the product of '" +
                      a.label() + "' and '" + b.label() + "'");
  const weft::TileGrid<Block, 2> grid(c.extent(0), c.extent(1));
  const auto policy = grid.policy(Space(), BufferA::bytes + BufferB::bytes);
  weft::parallel_for(
      "multiply", policy, WEFT_LAMBDA(const Team& team) {
        const auto [i, j] = grid.corner(team);
        const BufferA buffer_a(team);
        const BufferB buffer_b(team);
        auto from_a = SliceA::at(team, a, i, 0);
        auto from_b = SliceB::at(team, b, 0, j).advancing_by(depth, 0);
        auto to_a = SliceA::at(team, weft::transposed(buffer_a));
        auto to_b = SliceB::at(team, buffer_b);
        auto columns = Column::at(team, weft::transposed(buffer_a));
        auto rows = Row::at(team, buffer_b);

        weft::Fragment<Patch> sums[height / patch_height][width / patch_width] = {};
        to_a.store(from_a.load_and_advance());
        to_b.store(from_b.load_and_advance());
        for (int left = a.extent_int(1); left > 0; left -= depth) {
          team.team_barrier();
          // The next slices are on their way during the arithmetic. Past the end they are zeros.
          const auto next_a = from_a.load_and_advance();
          const auto next_b = from_b.load_and_advance();
          for (int y = 0; y < height; y += patch_height) {
            for (int x = 0; x < width; x += patch_width) {
              auto patch = sums[y / patch_height][x / patch_width];
              WEFT_UNROLL
              for (int k = 0; k < depth; ++k)
                weft::add_outer_product(patch, columns.load({.offset = {y, k}}),
                                        rows.load({.offset = {k, x}}));
              sums[y / patch_height][x / patch_width] = patch;
            }
          }
          to_a.next_stage().store(next_a);
          to_b.next_stage().store(next_b);
          columns.next_stage();
          rows.next_stage();
        }

        for (int y = 0; y < height; y += patch_height)
          for (int x = 0; x < width; x += patch_width)
            Patch::at(team, c, i + y, j + x).store(sums[y / patch_height][x / patch_width]);
      });
}

}  // namespace product
