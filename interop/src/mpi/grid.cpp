#include <array>
#include <limits>
#include <weft/backend/host/threads.hpp>
#include <weft/mpi/grid.hpp>
#include <weft/mpi/operand.hpp>

#include "divide_up.hpp"
#include "fail.hpp"
#include "mpi/calls.hpp"

namespace weft::mpi {
namespace {

using detail::check_mpi;
using detail::fail;

constexpr const char* operation = "mpi::CartesianGrid";
constexpr int most = CartesianGrid::most_dimensions;
using Triple = std::array<int, most>;

/// For example "4 x 5".
template <class T>
std::string shape(const std::vector<T>& extents) {
  std::string text;
  for (const T extent : extents) text += (text.empty() ? "" : " x ") + std::to_string(extent);
  return text;
}

/// The ranks along each axis that give the largest block the smallest faces. Axes that the grid
/// lacks have one rank.
Triple arrange(int size, const std::vector<std::int64_t>& cells, const std::vector<int>& wanted) {
  const auto dimensions = static_cast<int>(cells.size());
  const auto surface = [&](const Triple& ranks) {
    double volume = 1, per_cell = 0;
    for (int d = 0; d < most; ++d) {
      const bool is_free = d >= std::ssize(wanted) || wanted[d] == 0;
      if (ranks[d] > (d < dimensions ? cells[d] : 1) || (!is_free && wanted[d] != ranks[d]))
        return std::numeric_limits<double>::infinity();
      if (d >= dimensions) continue;
      const auto extent = static_cast<double>(detail::divide_up(cells[d], ranks[d]));
      volume *= extent;
      per_cell += 1 / extent;
    }
    return volume * per_cell;
  };
  // Among equals, the first cuts least across the axis that is contiguous in a default View, since
  // such a face is the slowest to pack.
  constexpr bool first_is_contiguous = default_order == LayoutType::Left;
  Triple best{};
  double least = std::numeric_limits<double>::infinity();
  for (int a = 1; a <= size; ++a) {
    for (int b = 1; size % a == 0 && b <= size / a; ++b) {
      if (size / a % b != 0) continue;
      const int c = size / a / b;
      const Triple ranks = first_is_contiguous ? Triple{a, b, c} : Triple{c, b, a};
      if (const double area = surface(ranks); area < least * (1 - 1e-9)) least = area, best = ranks;
    }
  }
  if (best[0] == 0)
    fail(operation, ": ", size, " ranks cannot share ", shape(cells), " cells",
         wanted.empty() ? "" : " as " + shape(wanted), " so that each has a block");
  return best;
}

}  // namespace

CartesianGrid::CartesianGrid(const std::vector<std::int64_t>& cells, const GridOptions& options) {
  const int size = detail::checked_size(operation, options.comm);
  const auto dimensions = static_cast<int>(cells.size());
  if (dimensions < 1 || dimensions > most)
    fail(operation, ": a grid has 1 to ", most, " dimensions, not ", dimensions);
  for (const auto& [name, length] :
       {std::pair{"periodic", options.periodic.size()}, {"ranks", options.ranks.size()}})
    if (length != 0 && length != cells.size())
      fail(operation, ": `", name, "` has ", length, " entries for ", dimensions, " dimensions");

  const Triple along = arrange(size, cells, options.ranks);
  Triple periods{};
  std::copy(options.periodic.begin(), options.periodic.end(), periods.begin());
  MPI_Comm cartesian = MPI_COMM_NULL;
  check_mpi(MPI_Cart_create(options.comm, dimensions, along.data(), periods.data(), 0, &cartesian),
            operation);
  take(cartesian, dimensions);
  for (int d = 0; d < dimensions; ++d)
    for (int n = 0; n < along[d]; ++n)
      axes_[d].cuts[n + 1] = detail::share_of(cells[d], n, along[d]).end;
}

CartesianGrid CartesianGrid::adopt(MPI_Comm cartesian, const std::vector<std::int64_t>& extents) {
  detail::checked_size(operation, cartesian);
  int topology = 0, dimensions = 0;
  check_mpi(MPI_Topo_test(cartesian, &topology), operation);
  if (topology != MPI_CART) fail(operation, ": the communicator is not from MPI_Cart_create");
  check_mpi(MPI_Cartdim_get(cartesian, &dimensions), operation);
  if (dimensions < 1 || dimensions > most || dimensions != std::ssize(extents))
    fail(operation, ": the communicator has ", dimensions, " dimensions and the block ",
         extents.size(), ", but they need one number, from 1 to ", most);

  CartesianGrid grid;
  MPI_Comm copy = MPI_COMM_NULL;
  check_mpi(MPI_Comm_dup(cartesian, &copy), operation);
  grid.take(copy, dimensions);
  for (int d = 0; d < dimensions; ++d) {
    Axis& axis = grid.axes_[d];
    // For each place along the axis, the greatest extent there, and the least negated.
    std::vector<std::int64_t> bounds(2 * axis.cuts.size(),
                                     std::numeric_limits<std::int64_t>::min());
    bounds[2 * axis.coordinate] = extents[d];
    bounds[2 * axis.coordinate + 1] = -extents[d];
    check_mpi(
        MPI_Allreduce(MPI_IN_PLACE, bounds.data(), 2 * grid.ranks(d), MPI_INT64_T, MPI_MAX, copy),
        operation);
    for (int n = 0; n < grid.ranks(d); ++n) {
      const std::int64_t greatest = bounds[2 * n], least = -bounds[2 * n + 1];
      if (least != greatest || least < 1)
        fail(operation, ": the blocks at place ", n, " of axis ", d,
             " need one positive extent, but have from ", least, " to ", greatest);
      axis.cuts[n + 1] = axis.cuts[n] + least;
    }
  }
  return grid;
}

void CartesianGrid::take(MPI_Comm cartesian, int dimensions) {
  comm_ = detail::owned(cartesian);
  Triple along{}, periods{}, place{};
  check_mpi(MPI_Cart_get(cartesian, dimensions, along.data(), periods.data(), place.data()),
            operation);
  for (int d = 0; d < dimensions; ++d)
    axes_.push_back({periods[d] != 0, place[d], std::vector<std::int64_t>(along[d] + 1)});
}

const CartesianGrid::Axis& CartesianGrid::at(int axis) const {
  if (axis < 0 || axis >= dimensions())
    fail(operation, ": there is no axis ", axis, " in ", dimensions(), " dimensions");
  return axes_[axis];
}

}  // namespace weft::mpi
