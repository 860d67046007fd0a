// Fills the ghost cells around each rank's block of a Cartesian grid.
#pragma once

#include <weft/mpi/grid.hpp>
#include <weft/mpi/operand.hpp>

namespace weft {
namespace detail {

class Halo;

}  // namespace detail

namespace mpi {

/// Whether ghost cells that lie beside the block on several axes, at its edges and corners, are
/// filled too.
enum class Corners : bool { No, Yes };

/// A field is a View whose first axes are the grid's, each with the block's extent plus twice the
/// width. Further axes hold components. The fields of one exchange may differ in type and layout,
/// but each must be alike on all ranks.
///
/// All calls but progress() are collective, and ranks make them in one order.
class HaloExchange {
 public:
  /// A width may be 0, or more than a block's extent.
  HaloExchange(const CartesianGrid& grid, const std::vector<int>& widths,
               Corners corners = Corners::No);
  HaloExchange(const CartesianGrid& grid, int width, Corners corners = Corners::No)
      : HaloExchange(grid, std::vector<int>(grid.dimensions(), width), corners) {}
  HaloExchange(HaloExchange&& other) noexcept;
  HaloExchange& operator=(HaloExchange&& other) noexcept;
  /// Finishes an exchange that was started, unless an exception unwinds.
  ~HaloExchange();

  /// Packs all faces of all fields in one launch. The arguments are Views, or ranges of Views.
  /// Like a loop, it is ordered with the work of the instance, or else of the default instance of
  /// the fields' memory, and does not wait for a GPU. Later work may read and change the block,
  /// but must leave the ghost cells alone until finish().
  template <class... Fields>
  void start(const Fields&... fields) {
    start_on(nullptr, fields...);
  }
  template <detail::Instance Space, class... Fields>
  void start(const Space& space, const Fields&... fields) {
    start_on(detail::EngineOrder(space), fields...);
  }

  /// Sends what a GPU has packed, and lets MPI move data. Returns whether all has come and gone.
  /// It is worth calling before the host is busy for long.
  bool progress();

  /// Ensures: for later work on the instance, each ghost cell holds what its cell held at start().
  /// Those beyond an end that is not periodic stay as they were.
  /// Throws Error if a neighbour's fields are not like these.
  void finish();

  /// start(), and then finish().
  template <class... Arguments>
  void exchange(const Arguments&... arguments) {
    start(arguments...);
    finish();
  }

 private:
  template <class... Fields>
  void start_on(const detail::Executor* instance, const Fields&... fields) {
    given_.clear();
    (add(fields), ...);
    start_given(instance);
  }

  template <class Fields>
  void add(const Fields& fields) {
    if constexpr (is_view_v<Fields>)
      given_.push_back(detail::written_by_mpi(fields));
    else
      for (const auto& field : fields) given_.push_back(detail::written_by_mpi(field));
  }

  void start_given(const detail::Executor* instance);

  std::vector<detail::Operand> given_;
  std::unique_ptr<detail::Halo> halo_;
};

}  // namespace mpi
}  // namespace weft
