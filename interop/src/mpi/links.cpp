#include "mpi/links.hpp"

#include <algorithm>

#include "mpi/calls.hpp"

namespace weft::detail {
namespace {

constexpr int most = mpi::CartesianGrid::most_dimensions;

/// Cells along one axis, which a block at one place holds for a block at another.
struct Stretch {
  int place;           ///< Of the other block.
  std::int64_t first;  ///< In this block's field.
  std::int64_t extent;
  bool is_ghost;  ///< For the block that receives it.
};
using Stretches = std::array<std::vector<Stretch>, most>;

/// Adds what this block receives along an axis, and what it sends. Both sides of a pair find their
/// stretches in one order: that of the receiver's cells.
void walk_axis(const mpi::CartesianGrid& grid, int axis, std::int64_t width, Stretches& in,
               Stretches& out) {
  const std::vector<std::int64_t>& cuts = grid.cuts(axis);
  const std::int64_t cells = cuts.back();
  const int mine = grid.coordinate(axis);
  for (int receiver = 0; receiver < grid.ranks(axis); ++receiver) {
    const std::int64_t origin = cuts[receiver] - width;
    std::int64_t at = origin, end = cuts[receiver + 1] + width;
    if (!grid.is_periodic(axis)) at = std::max<std::int64_t>(at, 0), end = std::min(end, cells);
    while (at < end) {
      const std::int64_t cell = (at % cells + cells) % cells;
      const auto owner =
          static_cast<int>(std::upper_bound(cuts.begin(), cuts.end(), cell) - cuts.begin() - 1);
      const std::int64_t extent = std::min(end - at, cuts[owner + 1] - cell);
      const bool is_ghost = at != cuts[receiver];
      if (receiver == mine) in[axis].push_back({owner, at - origin, extent, is_ghost});
      if (owner == mine)
        out[axis].push_back({receiver, cell - cuts[owner] + width, extent, is_ghost});
      at += extent;
    }
  }
}

/// Puts each box of ghost cells that the stretches span on that side of its rank's link.
void add_boxes(std::vector<Link>& links, std::vector<CellBox> Link::*side, const Stretches& along,
               MPI_Comm comm, bool corners) {
  for (const Stretch& x : along[0]) {
    for (const Stretch& y : along[1]) {
      for (const Stretch& z : along[2]) {
        const int ghost_axes = int{x.is_ghost} + int{y.is_ghost} + int{z.is_ghost};
        if (ghost_axes == 0 || (ghost_axes > 1 && !corners)) continue;
        const int place[] = {x.place, y.place, z.place};
        int rank = 0;
        check_mpi(MPI_Cart_rank(comm, place, &rank), "mpi::HaloExchange");
        auto link = std::find_if(links.begin(), links.end(),
                                 [rank](const Link& known) { return known.rank == rank; });
        if (link == links.end()) link = links.insert(link, {rank});
        (*link.*side).push_back({{x.first, y.first, z.first}, {x.extent, y.extent, z.extent}});
      }
    }
  }
}

}  // namespace

std::vector<Link> halo_links(const mpi::CartesianGrid& grid, const std::vector<int>& widths,
                             bool corners) {
  Stretches in, out;
  for (int d = 0; d < most; ++d) {
    if (d < grid.dimensions())
      walk_axis(grid, d, widths[d], in, out);
    else
      in[d] = out[d] = {{0, 0, 1, false}};
  }
  std::vector<Link> links;
  add_boxes(links, &Link::out, out, grid.comm(), corners);
  add_boxes(links, &Link::in, in, grid.comm(), corners);
  return links;
}

}  // namespace weft::detail
