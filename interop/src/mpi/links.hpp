// The geometry of a halo: which cells go to which rank.
#pragma once

#include <array>
#include <weft/mpi/grid.hpp>

namespace weft::detail {

/// In a field's indices, which count the ghost cells.
struct CellBox {
  std::array<std::int64_t, mpi::CartesianGrid::most_dimensions> first{}, extent{};
};

/// All that this rank trades with one rank, which may be itself.
/// Ensures: the n-th box of `out` fills the n-th box of that rank's `in`.
struct Link {
  int rank;
  std::vector<CellBox> out = {}, in = {};
};

/// Requires: a width for each axis, none of them negative.
std::vector<Link> halo_links(const mpi::CartesianGrid& grid, const std::vector<int>& widths,
                             bool corners);

}  // namespace weft::detail
