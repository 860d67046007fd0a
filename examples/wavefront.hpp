// A Gauss-Seidel sweep in parallel. A point needs the new values above it and to its left, so the
// tiles run as one wavefront, and the points of a tile as another.
#pragma once

#include <weft/nest.hpp>
#include <weft/weft.hpp>

namespace wavefront {

using namespace weft::nest;
using Grid = weft::View<float**, weft::LayoutRight>;

constexpr int edge = 32;
using Patch = float[edge + 2][edge + 2];  // A tile, and its neighbours on each side.

constexpr Axis<"row"> row;
constexpr Axis<"column"> column;
constexpr Variable<"patch", Patch> patch;
constexpr Body<"load"> load;
constexpr Body<"relax"> relax;
constexpr Body<"store"> store;

constexpr auto y = offset(row);
constexpr auto x = offset(column);
constexpr auto each_point = loop(row, threads) | loop(column, lanes);
constexpr auto schedule =
    hyperplane(tiles<edge>(row), tiles<edge>(column), teams) | shared(patch) |
    steps(each_point | load(row, column, y, x, length(row), length(column), patch), sync_team,
          hyperplane(row, column, lanes) | relax(y, x, patch), sync_team,
          each_point | store(row, column, y, x, patch));

/// Gives the bits of a sweep row by row. The outermost points stay as they are.
inline void sweep(const Grid& u) {
  run(
      "sweep", schedule, row = range(1, u.extent_int(0) - 1),
      column = range(1, u.extent_int(1) - 1),
      load =
          WEFT_LAMBDA(int i, int j, int a, int b, int height, int width, Patch& p) {
            p[a + 1][b + 1] = u(i, j);
            if (a == 0) p[0][b + 1] = u(i - 1, j);
            if (b == 0) p[a + 1][0] = u(i, j - 1);
            if (a == height - 1) p[a + 2][b + 1] = u(i + 1, j);
            if (b == width - 1) p[a + 1][b + 2] = u(i, j + 1);
          },
      relax =
          WEFT_LAMBDA(int a, int b, Patch& p) {
            p[a + 1][b + 1] =
                0.25F * (p[a][b + 1] + p[a + 2][b + 1] + p[a + 1][b] + p[a + 1][b + 2]);
          },
      store =
          WEFT_LAMBDA(int i, int j, int a, int b, const Patch& p) { u(i, j) = p[a + 1][b + 1]; });
}

/// What a sweep makes of `start`, by plain loops on the host.
inline Grid swept_in_order(const Grid& start) {
  const auto u = weft::create_mirror(start);
  weft::deep_copy(u, start);
  for (int i = 1; i < u.extent_int(0) - 1; ++i)
    for (int j = 1; j < u.extent_int(1) - 1; ++j)
      u(i, j) = 0.25F * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1));
  return weft::create_mirror_view_and_copy(Grid::memory_space(), u);
}

}  // namespace wavefront
