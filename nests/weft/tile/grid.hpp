// TileGrid: a league with one team for each tile of a box.
#pragma once

#include <cstdint>
#include <weft/base/array.hpp>
#include <weft/policy/team_member.hpp>
#include <weft/tile/shape.hpp>

namespace weft {
namespace detail {

/// Writes the number of tiles along each axis, and returns their product. Throws Error for a
/// negative extent, or more tiles than a league can have.
int count_tiles(int rank, const std::int64_t* extents, const int* shape, int* counts);

}  // namespace detail

/// Tiles cover the box from index 0, so the last along each axis may pass its end. A GPU limits a
/// thread's registers so that a multiprocessor holds `ResidentTeams`, as by LaunchBounds.
template <class Tile, unsigned ResidentTeams = 0>
class TileGrid {
  static constexpr int rank = Tile::rank;

 public:
  template <detail::Extent... N>
  explicit TileGrid(N... extents) {
    static_assert(sizeof...(N) == rank, "TileGrid: give one extent for each axis of the tile");
    const std::int64_t box[] = {static_cast<std::int64_t>(extents)...};
    const int shape[] = {Tile::shape::extent(0), Tile::shape::extent(1), Tile::shape::extent(2)};
    size_ = detail::count_tiles(rank, box, shape, counts_);
  }

  WEFT_FUNCTION int size() const { return size_; }

  /// Teams of the tile's threads, each with this much scratch at level 0.
  template <class Space>
  auto policy(const Space& space, std::size_t scratch_bytes = 0) const {
    TeamPolicy<Space, LaunchBounds<Tile::threads, ResidentTeams>> teams(space, size_,
                                                                        Tile::threads);
    return teams.set_scratch_size(0, PerTeam(scratch_bytes));
  }

  /// The indices of the first element of the team's tile. Tiles are in the order of their layout.
  template <detail::TeamHandle Team>
  WEFT_FORCEINLINE_FUNCTION Array<std::ptrdiff_t, rank> corner(const Team& team) const {
    Array<std::ptrdiff_t, rank> indices{};
    unsigned rest = team.league_rank();
    WEFT_UNROLL
    for (int n = 0; n < rank; ++n) {
      const int axis = Tile::left ? n : rank - 1 - n;
      const std::ptrdiff_t tile = n + 1 < rank ? rest % counts_[axis] : rest;
      indices[axis] = tile * Tile::shape::extent(axis);
      rest /= counts_[axis];
    }
    return indices;
  }

 private:
  int counts_[rank], size_;
};

}  // namespace weft
