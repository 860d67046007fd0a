// A transposition through scratch, so that both matrices are read and written along their rows.
#pragma once

#include <weft/tile.hpp>

namespace transposition {

using Space = weft::DefaultExecutionSpace;
using Team = weft::TeamPolicy<Space>::member_type;
using Matrix = weft::View<float**, weft::LayoutRight>;

constexpr int edge = 64, threads = 256;
using Tile = weft::Tile<float, weft::TileShape<edge, edge>, weft::TileThreads<Space, threads>>;
using Buffer = weft::TileBuffer<float[edge][edge + 1]>;  // Padded, to spread a column over banks.

/// to(j, i) = from(i, j).
inline void transpose(const Matrix& to, const Matrix& from) {
  if (to.extent(0) != from.extent(1) || to.extent(1) != from.extent(0))
    throw weft::Error("transpose: '" + to.label() + "' needs the extents of '" + from.label() +
                      "', exchanged");
  const weft::TileGrid<Tile> grid(from.extent(0), from.extent(1));
  weft::parallel_for(
      "transpose", grid.policy(Space(), Buffer::bytes), WEFT_LAMBDA(const Team& team) {
        const auto [i, j] = grid.corner(team);
        const Buffer buffer(team);
        Tile::at(team, buffer).store(Tile::at(team, from, i, j).load());
        team.team_barrier();
        Tile::at(team, to, j, i).store(Tile::at(team, weft::transposed(buffer)).load());
      });
}

}  // namespace transposition
