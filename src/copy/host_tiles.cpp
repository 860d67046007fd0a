// The host's transposition: gather a tile into a buffer in the order of the source, then write it
// out in the order of the destination. Both sides so see long rows, whatever the strides.
#include <memory>
#include <utility>

#include "copy/host.hpp"

namespace weft::detail::copy {
namespace {

/// The buffer and the prefetched source of the next tile share the second-level cache.
constexpr Index tile_bytes = 128 << 10;

/// One worker's walk over its tiles, which all have one shape.
class TileWalk {
 public:
  TileWalk(const Plan& plan, TileLimits limits, Stores stores)
      : plan_(plan), order_(source_order(plan)), tile_(choose_tile(plan, limits)), stores_(stores) {
    gather_ = scatter_ = plan;
    Index stride = plan.run;
    for (int d = 0; d < plan.rank; ++d) {
      // Where a row of the destination ends, an odd number of lines spreads rows over the cache.
      if (stride % (4 * line_bytes) == 0 && stride != plan.axis[d].to) stride += line_bytes;
      gather_.axis[d] = {tile_[d], stride, plan.axis[d].from};
      scatter_.axis[d] = {tile_[d], plan.axis[d].to, stride};
      stride *= tile_[d];
    }
    buffer_ = std::make_unique_for_overwrite<Line[]>(divide_up(stride, line_bytes));
    scatter_.from = gather_.to = buffer_[0].bytes;

    // The two inner loops take the fastest axis of each side; `gather_` keeps the others.
    const int across = order_[0] != 0 || plan.rank == 1 ? order_[0] : order_[1];
    const Axis down = std::exchange(gather_.axis[0], Axis{1, 0, 0});
    const Axis along = std::exchange(gather_.axis[across], Axis{1, 0, 0});
    plane_ = order_[0] != 0 ? Plane{along, down, plan.run} : Plane{down, along, plan.run};
  }

  void run(const Worker& worker) {
    Index tiles = 1;
    for (int d = 0; d < plan_.rank; ++d) tiles *= divide_up(plan_.axis[d].extent, tile_[d]);
    const Share share = worker.share(tiles);
    const PlaneMover move = mover_for(plane_);
    Tile next = locate(share.begin);
    for (Index number = share.begin; number < share.end; ++number) {
      const Tile tile = std::exchange(next, locate(number + 1));
      // The rows of a tile are too many and too short for the processor to foresee.
      plane_.ahead = next.from - tile.from;
      walk(Worker{}, gather_, [&](Index to, Index from, Index /*one*/) {
        move(gather_.to + to, tile.from + from, plane_);
      });
      copy_rows(Worker{}, tile.out, stores_);
    }
  }

 private:
  struct alignas(line_bytes) Line {
    std::byte bytes[line_bytes];
  };

  struct Tile {
    const std::byte* from;
    Plan out;  ///< From the buffer to the destination.
  };

  /// The last tile of an axis steps back to be whole, and writes only what its neighbour has not.
  Tile locate(Index number) const {
    const std::byte* from = plan_.from;
    Plan out = scatter_;
    for (int k = 0; k < plan_.rank; ++k) {
      const int d = order_[k];
      const Axis axis = plan_.axis[d];
      const Index tiles = divide_up(axis.extent, tile_[d]), wanted = number % tiles * tile_[d];
      const Index start = std::min(wanted, axis.extent - tile_[d]);
      number /= tiles;
      from += start * axis.from;
      out.to += start * axis.to;
      out.narrow(d, wanted - start, tile_[d] - (wanted - start));
    }
    out.simplify();
    return {from, out};
  }

  const Plan& plan_;
  PerAxis<int> order_;
  PerAxis<Index> tile_;
  Stores stores_;
  std::unique_ptr<Line[]> buffer_;
  Plan gather_, scatter_;  ///< Of the first tile, to and from the buffer.
  Plane plane_{};
};

}  // namespace

void copy_tiles(const Worker& worker, const Plan& plan, Stores stores) {
  // Several tiles for each worker even out the shares.
  const Index bytes =
      std::clamp<Index>(plan.bytes() / worker.size / 4, tile_bytes / 16, tile_bytes);
  // The lines at the ends of a row cannot stream, so rows of tiny runs are made longer.
  TileWalk(plan, {bytes / plan.run, plan.run < 4 ? 4 : 1}, stores).run(worker);
}

}  // namespace weft::detail::copy
