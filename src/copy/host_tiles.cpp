// The host's transposition: gather a tile into a buffer in the order of the source, then write it
// out in the order of the destination. Both sides so see long rows, whatever the strides.
#include <memory>
#include <utility>

#include "copy/host.hpp"

namespace weft::detail::copy {
namespace {

constexpr Index tile_bytes = 64 << 10;

/// One worker's walk over its tiles, which all have one shape.
class TileWalk {
 public:
  TileWalk(const Plan& plan, Index bytes, Stores stores)
      : plan_(plan),
        order_(source_order(plan)),
        tile_(choose_tile(plan, {bytes / plan.run, TUNE(1, 1)})),
        stores_(stores) {
    gather_ = scatter_ = plan;
    Index stride = plan.run;
    for (int d = 0; d < plan.rank; ++d) {
      // Where a row of the destination ends, an odd number of lines spreads rows over the cache.
      if (stride % (4 * line_bytes) == 0 && stride != plan.axis[d].to) stride += line_bytes;
      gather_.axis[d] = {tile_[d], stride, plan.axis[d].from};
      scatter_.axis[d] = {tile_[d], plan.axis[d].to, stride};
      stride *= tile_[d];
    }
    buffer_.reset(new Line[divide_up(stride, line_bytes)]);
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
      plane_.ahead = TUNE(3, 1) == 1 ? next.from - tile.from : 0;
      if (stores_ == Stores::Streaming && TUNE(12, 1) == 1) prefetch_row_ends(tile.out);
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
      const int d = TUNE(2, 1) == 1 ? order_[k] : k;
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

  /// The lines in which rows begin and end cannot stream, so they must be read first.
  static void prefetch_row_ends(const Plan& out) {
    if (out.rank == 0 || out.run < long_run) return;
    walk(Worker{}, out, [&](Index to, Index /*from*/, Index count) {
      for (Index i = 0; i < count; ++i, to += out.axis[0].to) {
        for (const std::byte* end : {out.to + to, out.to + to + out.run}) {
          if (bytes_into_line(end) != 0) __builtin_prefetch(end, 1, 2);
        }
      }
    });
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
      std::clamp<Index>(plan.bytes() / worker.size / 4, tile_bytes / 8, TUNE(0, tile_bytes));
  TileWalk(plan, bytes, stores).run(worker);
}

}  // namespace weft::detail::copy
