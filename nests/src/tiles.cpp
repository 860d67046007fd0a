// The size of a grid of tiles, and reports of misused tiles.
#include <algorithm>
#include <climits>
#include <weft/tile/buffer.hpp>
#include <weft/tile/grid.hpp>
#include <weft/tile/tile.hpp>

#include "divide_up.hpp"
#include "fail.hpp"

namespace weft::detail {

int count_tiles(int rank, const std::int64_t* extents, const int* shape, int* counts) {
  constexpr std::int64_t too_many = std::int64_t{INT_MAX} + 1;
  std::int64_t total = 1;
  std::string box;
  for (int axis = 0; axis < rank; ++axis) {
    if (extents[axis] < 0) fail("TileGrid: axis ", axis, " has the extent ", extents[axis]);
    const std::int64_t count = divide_up(extents[axis], shape[axis]);
    counts[axis] = static_cast<int>(count);
    total = std::min(total * std::min(count, too_many), too_many);
    box += join_text(axis > 0 ? " x " : "", count);
  }
  if (total == too_many) fail("TileGrid: ", box, " tiles exceed the ", INT_MAX, " of a league");
  return static_cast<int>(total);
}

void throw_tile_threads(int tile_threads, int team_size) {
  fail("Tile::at", in_running_kernel(), ": the tile is shared among ", tile_threads,
       " threads, but the team has ", team_size, ": use TileThreads and TileGrid::policy");
}

void throw_no_room_for_buffer(std::size_t bytes) {
  fail("TileBuffer", in_running_kernel(), ": too little scratch is left at level 0: add its ",
       bytes, " bytes to the policy's");
}

}  // namespace weft::detail
