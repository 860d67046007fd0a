// A transposition through scratch, so that both matrices are read and written along their rows.
#pragma once

#include <weft/tile.hpp>

namespace transposition {

using Space = weft::DefaultExecutionSpace;
using Team = weft::TeamPolicy<Space>::member_type;
using Matrix = weft::View<float**, weft::LayoutRight>;

constexpr int edge = 64, threads = 256;
using Buffer = weft::TileBuffer<float[edge][edge + 1]>;  // Padded, to spread a column over banks.

template <int AccessBytes>
void transpose_by(const Matrix& to, const Matrix& from) {
  using Tile = weft::Tile<float, weft::TileShape<edge, edge>, weft::TileThreads<Space, threads>,
                          weft::LayoutRight, AccessBytes>;
  // Teams that run together write side by side, and so complete each other's cache lines.
  const weft::TileGrid<Tile> grid(to.extent(0), to.extent(1));
  weft::parallel_for(
      "transpose", grid.policy(Space(), Buffer::bytes), WEFT_LAMBDA(const Team& team) {
        const auto [j, i] = grid.corner(team);
        const Buffer buffer(team);
        Tile::at(team, buffer).copy_from(Tile::at(team, from, i, j));
        team.team_barrier();
        Tile::at(team, to, j, i).copy_from(Tile::at(team, weft::transposed(buffer)));
      });
}

/// to(j, i) = from(i, j).
inline void transpose(const Matrix& to, const Matrix& from) {
  if (to.extent(0) != from.extent(1) || to.extent(1) != from.extent(0))
    throw weft::Error("transpose: '" + to.label() + "' needs the extents of '" + from.label() +
                      "', exchanged");
  // Where rows allow no wide access, neighbouring threads should hold neighbouring elements.
  const bool aligned = to.stride(0) % 4 == 0 && from.stride(0) % 4 == 0;
  aligned ? transpose_by<16>(to, from) : transpose_by<4>(to, from);
}

}  // namespace transposition
