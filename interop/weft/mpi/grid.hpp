// A box of cells in 1 to 3 dimensions, cut into one block for each rank.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>
#include <weft/mpi/session.hpp>

namespace weft::mpi {

/// A list is empty, or has an entry for each axis.
struct GridOptions {
  std::vector<bool> periodic = {};
  /// Along each axis. Those left 0 are chosen so that a block has the least surface.
  std::vector<int> ranks = {};
  MPI_Comm comm = MPI_COMM_WORLD;
};

class CartesianGrid {
 public:
  static constexpr int most_dimensions = 3;

  /// Collective. The blocks along an axis differ by one cell at most, and ranks keep their numbers.
  /// Throws Error if the ranks cannot be arranged so that each has a cell.
  explicit CartesianGrid(const std::vector<std::int64_t>& cells, const GridOptions& options = {});

  /// Collective. Adopts a decomposition of your own: a communicator from MPI_Cart_create, and the
  /// extents of this rank's block. Throws Error on all ranks unless the blocks line up.
  static CartesianGrid adopt(MPI_Comm cartesian, const std::vector<std::int64_t>& extents);

  /// A Cartesian communicator of the grid's own.
  MPI_Comm comm() const { return *comm_; }
  int dimensions() const { return static_cast<int>(axes_.size()); }

  int ranks(int axis) const { return static_cast<int>(cuts(axis).size()) - 1; }
  bool is_periodic(int axis) const { return at(axis).periodic; }
  std::int64_t cells(int axis) const { return cuts(axis).back(); }
  /// Where each block along the axis begins, and last where they all end.
  const std::vector<std::int64_t>& cuts(int axis) const { return at(axis).cuts; }

  // This rank's block.
  int coordinate(int axis) const { return at(axis).coordinate; }
  std::int64_t begin(int axis) const { return cuts(axis)[coordinate(axis)]; }
  std::int64_t extent(int axis) const { return cuts(axis)[coordinate(axis) + 1] - begin(axis); }

 private:
  struct Axis {
    bool periodic;
    int coordinate;
    std::vector<std::int64_t> cuts;
  };

  CartesianGrid() = default;
  /// Takes over the communicator, and learns the axes from it. Their cuts are all 0.
  void take(MPI_Comm cartesian, int dimensions);
  const Axis& at(int axis) const;

  std::shared_ptr<const MPI_Comm> comm_;
  std::vector<Axis> axes_;
};

}  // namespace weft::mpi
