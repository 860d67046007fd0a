// Cuts a host copy of short runs into tiles. A tile moves straight to its place, unless it should
// stream and its registers do not hold whole lines. Then it turns into a buffer, and streams from
// there.
#include <memory>
#include <optional>

#include "copy/host.hpp"
#include "copy/host_sweeps.hpp"
#include "copy/vectors.hpp"

namespace weft::detail::copy {
namespace {

/// A tile's size, and the length that is enough for its rows in the destination. Stores mind short
/// rows less than loads do, so the rest goes to the source.
struct TileSize {
  Index bytes, row_bytes;
};
constexpr TileSize cached_tile{256 << 10, 256}, streamed_tile{256 << 10, line_bytes};
/// The buffer shares the second-level cache with the prefetched source.
constexpr TileSize buffered_tile{128 << 10, 512};
constexpr Index smallest_tile_bytes = 8 << 10;

/// One worker's tiles, in the order of the destination.
class Tiles {
 public:
  Tiles(const Worker& worker, const Plan& plan, TileSize size)
      : plan_(plan), grid_(plan), whole_(plan) {
    // Several tiles for each worker even out the shares.
    const Index bytes = std::clamp(plan.bytes() / worker.size / 4, smallest_tile_bytes, size.bytes);
    const PerAxis<Index> tile =
        choose_tile(plan, {bytes / plan.run, divide_up(size.row_bytes, plan.run)});
    for (int d = 0; d < plan.rank; ++d) {
      const auto [extent, to, from] = plan.axis[d];
      grid_.axis[d] = {divide_up(extent, tile[d]), to * tile[d], from * tile[d]};
      whole_.axis[d].extent = tile[d];
    }
    const Share share = worker.share(grid_.runs());
    at_ = Cursor(grid_, share.begin);
    left_ = share.end - share.begin;
  }

  /// The plan's first tile. Those at the end of an axis may be smaller.
  const Plan& whole() const { return whole_; }

  /// Calls visit(tile, the source of the next tile) for each.
  template <class Visit>
  void for_each(const Visit& visit) {
    for (Plan tile = whole_; left_ > 0; --left_) {
      tile.to = plan_.to + at_.to, tile.from = plan_.from + at_.from;
      for (int d = 0; d < tile.rank; ++d) {
        const Index extent = whole_.axis[d].extent;
        tile.axis[d].extent = std::min(extent, plan_.axis[d].extent - at_.index[d] * extent);
      }
      at_.advance(grid_);
      visit(tile, plan_.from + at_.from);
    }
  }

 private:
  const Plan& plan_;
  Plan grid_, whole_;
  Cursor at_;
  Index left_;
};

/// Keeps what moves each of the few shapes that tiles have.
class Movers {
 public:
  explicit Movers(Stores stores) : stores_(stores) {}

  void move(const Plan& box, Prefetcher* ahead) {
    PerAxis<Index> shape{};
    for (int d = 0; d < box.rank; ++d) shape[d] = box.axis[d].extent;
    auto known = std::find_if(routes_.begin(), routes_.end(),
                              [&](const Route& route) { return route.shape == shape; });
    const Route& route = known != routes_.end() ? *known : add(shape, box);
    move_box(route.first, route.second ? route.halfway.get() : box.to, box.from, ahead);
    if (route.second) move_box(*route.second, box.to, route.halfway.get(), nullptr);
  }

 private:
  struct Route {
    PerAxis<Index> shape;
    Matrix first;
    std::optional<Matrix> second = {};
    std::unique_ptr<std::byte[]> halfway = {};
  };

  /// No square fits a box whose rows are tiny on both sides. It goes by way of long rows along its
  /// middle axis, so that each half is thin on one side only.
  const Route& add(const PerAxis<Index>& shape, const Plan& box) {
    const bool is_tiny = box.rank == 3 && box.run <= 2 && box.axis[1].extent >= 256 &&
                         box.axis[0].to == box.run && box.axis[2].from == box.run &&
                         std::max(box.axis[1].to, box.axis[1].from) <= 8;
    if (!is_tiny) return routes_.emplace_back(Route{shape, matrix_of(box, stores_)});
    Plan middle_first = box;
    std::swap(middle_first.axis[0], middle_first.axis[1]);
    auto [in, out] = through(nullptr, middle_first);
    std::swap(out.axis[0], out.axis[1]);
    return routes_.emplace_back(Route{shape, matrix_of(in, Stores::Cached),
                                      matrix_of(out, Stores::Cached),
                                      std::make_unique_for_overwrite<std::byte[]>(box.bytes())});
  }

  Stores stores_;
  std::vector<Route> routes_;
};

/// A tile's places in a buffer: dense, but for a line or two between the rows of the destination.
struct BufferLayout {
  PerAxis<Index> stride{};
  Index row, bytes;

  explicit BufferLayout(const Plan& tile) : row(tile.run) {
    int d = 0;
    for (; d < tile.rank && tile.axis[d].to == row; row *= tile.axis[d++].extent) stride[d] = row;
    // An odd number of lines spreads the rows over the cache.
    bytes = ((divide_up(row, line_bytes) + 1) | 1) * line_bytes;
    for (; d < tile.rank; bytes *= tile.axis[d++].extent) stride[d] = bytes;
  }
};

/// Whether each row of `next` starts where the same row of `rows` ends.
bool continues(const Plan& rows, const Plan& next) {
  return next.to == rows.to + rows.run && std::min(rows.run, next.run) >= line_bytes &&
         std::equal(rows.axis, rows.axis + rows.rank, next.axis, next.axis + next.rank);
}

/// Streams rows from the buffer. Where they are `continued`, each leaves its last line in the gap
/// before it, from which the next, which `inherits`, completes the line that they share.
[[WEFT_VECTOR_TARGET]] void stream_rows(const Plan& rows, bool inherits, bool continued) {
  const Index run = rows.run, last = run - line_bytes;
  Cursor row;
  do {
    std::byte* const to = rows.to + row.to;
    std::byte* const from = const_cast<std::byte*>(rows.from) + row.from;
    Index at = -bytes_into_line(to);
    if (at < 0 && !inherits) {
      at += line_bytes;
      std::memcpy(to, from, std::min(at, run));
    }
    for (; at <= last; at += line_bytes) stream_line(to + at, from + at);
    if (continued) {
      std::memcpy(from - line_bytes, from + last, line_bytes);
    } else if (at < run) {
      std::memcpy(to + at, from + at, run - at);
    }
  } while (row.advance(rows));
}

void move_through_buffer(Tiles& tiles, const BufferLayout& layout) {
  struct alignas(line_bytes) Line {
    std::byte bytes[line_bytes];
  };
  const auto lines = std::make_unique_for_overwrite<Line[]>(layout.bytes / line_bytes + 1);
  Movers movers(Stores::Cached);
  Prefetcher ahead(tiles.whole());
  std::optional<Plan> waiting;
  bool inherits = false;
  tiles.for_each([&](const Plan& tile, const std::byte* next) {
    Plan in = tile, out = tile;
    out.from = in.to = lines[1].bytes;
    for (int d = 0; d < tile.rank; ++d) out.axis[d].from = in.axis[d].to = layout.stride[d];
    out.simplify();
    const bool continued = waiting && continues(*waiting, out);
    if (waiting) stream_rows(*waiting, inherits, continued);
    ahead.aim(tile, next);
    movers.move(in, &ahead);
    waiting = out, inherits = continued;
  });
  if (waiting) stream_rows(*waiting, inherits, false);
}

void move_straight(const Worker& worker, const Plan& plan, Stores stores) {
  Movers movers(stores);
  // Where both sides run the same way, tiles only share the work out, and one slab each does too.
  const int last = plan.rank - 1;
  const bool is_small = plan.bytes() <= cached_tile.bytes * worker.size;
  if (is_small && worker.size == 1) return movers.move(plan, nullptr);
  if (source_order(plan)[0] == 0 && (is_small || last == 0) &&
      plan.axis[last].extent >= 8 * worker.size) {
    const Share share = worker.share(plan.axis[last].extent);
    Plan slab = plan;
    slab.narrow(last, share.begin, share.end - share.begin);
    return movers.move(slab, nullptr);
  }
  Tiles(worker, plan, stores == Stores::Streaming ? streamed_tile : cached_tile)
      .for_each([&](const Plan& tile, const std::byte* /*next*/) { movers.move(tile, nullptr); });
}

}  // namespace

void copy_tiles(const Worker& worker, const Plan& plan, Stores stores) {
  if (stores == Stores::Streaming && can_stream(plan)) return move_straight(worker, plan, stores);
  if (stores == Stores::Streaming && has_vectors()) {
    Tiles tiles(worker, plan, buffered_tile);
    const BufferLayout layout(tiles.whole());
    if (layout.row >= 2 * line_bytes) return move_through_buffer(tiles, layout);
  }
  move_straight(worker, plan, Stores::Cached);
}

}  // namespace weft::detail::copy
