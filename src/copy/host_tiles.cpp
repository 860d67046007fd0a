// The host's transposition: gather a tile in the order of the source, write it in that of the
// destination. All tiles have one shape, so one table of offsets serves them all.
#include <algorithm>
#include <utility>

#include "copy/host.hpp"

namespace weft::detail::copy {
namespace {

constexpr Index tile_bytes = 32 << 10;
constexpr Index max_cells = 4096;
constexpr Index vector_bytes = 16;

/// What one step of a gather moves: a run, or a square of runs that is transposed in registers.
struct Cell {
  Index from;
  Index slot;  ///< In the buffer.
};

/// Lists the cells of a gather in the order of its source, and returns their number. They have
/// `side` runs along the fastest axis of each side; the last on an axis steps back to fit.
Index list_cells(Cell* cells, const Plan& gather, const PerAxis<int>& order, Index side) {
  cells[0] = {0, 0};
  Index count = 1;
  for (int k = 0; k < gather.rank; ++k) {
    const Axis axis = gather.axis[order[k]];
    const Index step = k == 0 || order[k] == 0 ? side : 1, inner = count;
    for (Index next = step; next < axis.extent; next += step) {
      const Index i = std::min(next, axis.extent - step);
      for (Index c = 0; c < inner; ++c) {
        cells[count++] = {cells[c].from + i * axis.from, cells[c].slot + i * axis.to};
      }
    }
  }
  return count;
}

/// Transposes a square with one vector to a row. Each round interleaves the upper half of the rows
/// with the lower half, which SSE2 and Neon do in one instruction a row.
template <class T, int... Lane>
void transpose_square(std::byte* to, Index to_step, const std::byte* from, Index from_step,
                      std::integer_sequence<int, Lane...> /*lanes*/) {
  using Vector [[gnu::vector_size(vector_bytes)]] = T;
  constexpr int side = sizeof...(Lane), half = side / 2;
  Vector row[side];
  (std::memcpy(&row[Lane], from + Lane * from_step, vector_bytes), ...);
#pragma GCC unroll 4
  for (int round = 1; round < side; round *= 2) {
    const Vector old[side] = {row[Lane]...};
#pragma GCC unroll 8
    for (int r = 0; r < half; ++r) {
      row[2 * r] = __builtin_shufflevector(old[r], old[r + half], (Lane / 2 + Lane % 2 * side)...);
      row[2 * r + 1] =
          __builtin_shufflevector(old[r], old[r + half], (half + Lane / 2 + Lane % 2 * side)...);
    }
  }
  (std::memcpy(to + Lane * to_step, &row[Lane], vector_bytes), ...);
}

/// One worker's walk over its tiles.
class TileWalk {
 public:
  TileWalk(const Plan& plan, Stores stores)
      : plan_(plan), order_(source_order(plan)), stores_(stores) {
    const Index runs = std::min<Index>(TUNE(0, 16 << 10), plan.bytes() / 4 + plan.run) / plan.run;
    const int across = order_[0];
    if (across != 0 && plan.axis[across].from == plan.run && vector_bytes % plan.run == 0) {
      side_ = vector_bytes / plan.run;
      tile_ = choose_tile(plan, {std::min(runs, max_cells * side_ * side_ / 4), TUNE(1, 1)});
      if (std::min(tile_[0], tile_[across]) < side_) side_ = 1;
    }
    if (side_ == 1) tile_ = choose_tile(plan, {std::min(runs, max_cells), TUNE(1, 1)});
    Plan box = plan;
    for (int d = 0; d < plan.rank; ++d) box.axis[d].extent = tile_[d];
    first_ = through(buffer_, box);
    cell_count_ = list_cells(cells_, first_.in, order_, side_);
  }

  void run(const Worker& worker) {
    if (side_ == 1) return with_mover(plan_.run, [&](auto move) { run(worker, 1, move); });
    if (plan_.run == 1) return run_squares<std::uint8_t>(worker);
    if (plan_.run == 2) return run_squares<std::uint16_t>(worker);
    if (plan_.run == 4) return run_squares<std::uint32_t>(worker);
    run_squares<std::uint64_t>(worker);
  }

 private:
  /// The source of tile `number`, and the copy that writes it from the buffer. The last tile of an
  /// axis steps back to be whole, and writes only what its neighbour has not.
  std::pair<const std::byte*, Plan> locate(Index number) const {
    const std::byte* from = plan_.from;
    Plan out = first_.out;
    for (int k = 0; k < plan_.rank; ++k) {
      const int d = TUNE(2, 1) == 1 ? order_[k] : k;
      const Axis axis = plan_.axis[d];
      if (tile_[d] == axis.extent) continue;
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

  template <class T>
  void run_squares(const Worker& worker) {
    constexpr int side = vector_bytes / sizeof(T);
    const Index to_step = first_.in.axis[order_[0]].to, from_step = plan_.axis[0].from;
    run(worker, side, [=](std::byte* to, const std::byte* from) {
      transpose_square<T>(to, to_step, from, from_step, std::make_integer_sequence<int, side>());
    });
  }

  template <class Move>
  [[gnu::always_inline]] void run(const Worker& worker, int side, Move move) {
    Index tiles = 1;
    for (int d = 0; d < plan_.rank; ++d) tiles *= divide_up(plan_.axis[d].extent, tile_[d]);
    const Share share = worker.share(tiles);
    const Index from_step = plan_.axis[0].from, cell_count = cell_count_;
    const bool ahead = TUNE(3, 1) == 1 && stores_ == Stores::Streaming;
    auto next = locate(share.begin);
    for (Index number = share.begin; number < share.end; ++number) {
      const auto [from, out] = std::exchange(next, locate(number + 1));
      const std::byte* const coming = next.first;
      for (Index c = 0; c < cell_count; ++c) {
        const Cell cell = cells_[c];
        // The rows of a tile are too many and too short for the processor's own prefetcher.
        if (ahead)
          for (int r = 0; r < side; ++r)
            __builtin_prefetch(coming + cell.from + r * from_step, 0, 2);
        move(buffer_ + cell.slot, from + cell.from);
      }
      copy_rows(Worker{}, out, stores_);
    }
  }

  alignas(line_bytes) std::byte buffer_[tile_bytes];
  Cell cells_[max_cells];
  const Plan& plan_;
  PerAxis<int> order_;
  PerAxis<Index> tile_{};
  Detour first_;
  Index side_ = 1;
  Index cell_count_ = 0;
  Stores stores_;
};

}  // namespace

void copy_tiles(const Worker& worker, const Plan& plan, Stores stores) {
  TileWalk(plan, stores).run(worker);
}

}  // namespace weft::detail::copy
