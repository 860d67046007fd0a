#include <algorithm>
#include <bit>
#include <weft/backend/gpu/tiling.hpp>

#include "divide_up.hpp"
#include "fail.hpp"

namespace weft::detail {
namespace {

// A GPU starts about one block in a nanosecond, too few to feed a light body one point a thread.
// So threads take several, as long as that leaves each multiprocessor enough blocks to balance.
constexpr std::int64_t least_stretches = 32, least_tiles = 16;
// On an H100, a stencil of doubles is fastest with 4, and one of floats with 16.
constexpr std::int64_t most_box_steps = 6, most_reducing_steps = 12;
// Beyond so many, few blocks of full size fit a multiprocessor, and a box gets smaller ones.
constexpr int heavy_box_registers = 64;
// Rows of 64 threads leave a block four rows, which share their neighbours in a stencil.
constexpr int row_bits = 6;

int bits_to_cover(std::int64_t count) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count - 1)));
}

/// Deals the bits of a thread's number to the axes, the fastest first.
void deal_bits(const Loop& loop, int left_over, int* bits) {
  const auto grow = [&](int n, int wanted) {
    const int more = std::clamp(wanted - bits[n], 0, left_over);
    bits[n] += more;
    left_over -= more;
  };
  const auto extent = [&](int n) { return loop.extent(loop.nth_axis(n)); };
  for (int n = 0; n < loop.rank; ++n)
    if (const std::int64_t tile = loop.tile[loop.nth_axis(n)]; tile > 0)
      grow(n, bits_to_cover(std::min(tile, extent(n))));

  for (int n = 0; n < loop.rank; ++n) {
    int wanted = std::min(bits_to_cover(extent(n)), n == 0 ? row_bits : bits[n] + left_over);
    // A narrower tile, where the last one would leave over an eighth of all threads idle. A row
    // keeps enough to fill its memory transactions.
    const auto wastes = [&] {
      const std::int64_t idle = -extent(n) & ((std::int64_t{1} << wanted) - 1);
      return idle > extent(n) / 7;
    };
    while (wanted > (n == 0 ? 3 : 0) && wastes()) --wanted;
    grow(n, wanted);
  }
  for (int n = 0; n < loop.rank; ++n) grow(n, bits_to_cover(extent(n)));
  bits[0] += left_over;
}

std::int64_t steps_for_box(std::int64_t tiles, const Kernel& kernel, bool reduces) {
  const std::int64_t wanted =
      reduces ? std::min(divide_up(tiles, kernel.reducing_blocks), most_reducing_steps)
              : std::clamp<std::int64_t>(tiles / (kernel.multiprocessors * least_tiles), 1,
                                         most_box_steps);
  return std::max(wanted, 2 * (tiles / Divisor::limit + 1) - 2);
}

[[noreturn]] void fail_too_large(const Loop& loop) {
  fail("kernel ", quote(loop.label), ": its ", loop.size(), " iterations exceed a GPU's grid");
}

/// The tiles of a box, with its axes fastest first.
struct Tiles {
  int bits[max_rank] = {};
  std::int64_t along[max_rank] = {}, count = 1;
  int stepped = 0;
  std::int64_t steps = 1;
  unsigned per_piece = 1;

  void cover(const Loop& loop) {
    for (int n = 0; n < loop.rank; ++n)
      count *= along[n] = ((loop.extent(loop.nth_axis(n)) - 1) >> bits[n]) + 1;
  }

  /// Has each thread take up to `most` points along an axis, and all about as many.
  void step(int axis, std::int64_t most) {
    stepped = axis;
    const std::int64_t fewer = divide_up(along[axis], most);
    steps = divide_up(along[axis], fewer);
    count = count / along[axis] * fewer;
    along[axis] = fewer;
  }
};

/// Threads step along the third axis where they can: a stencil then finds two of its three planes
/// in the cache.
int first_to_step(const Loop& loop) { return std::min(loop.rank - 1, 2); }

/// Tiles of one thread, so that a block runs on from row to row with no thread idle. They take no
/// steps that would break up what a warp reads.
Tiles unbroken_tiles(const Loop& loop, std::int64_t steps) {
  Tiles tiles;
  tiles.cover(loop);
  std::int64_t faster = 1;
  for (int n = 0; n < loop.rank && tiles.steps == 1; faster *= tiles.along[n++]) {
    const bool next_is_short = n + 1 == loop.rank || tiles.along[n + 1] < 3;
    if (faster >= 128 && tiles.along[n] >= 3 && (n >= first_to_step(loop) || next_is_short))
      tiles.step(n, steps);
  }
  return tiles;
}

Tiles choose_tiles(const Loop& loop, const Kernel& kernel, bool reduces) {
  Tiles tiles;
  deal_bits(loop, std::countr_zero(kernel.threads), tiles.bits);
  tiles.cover(loop);
  const std::int64_t steps = steps_for_box(tiles.count, kernel, reduces);

  const bool leave_idle = tiles.count - tiles.count / 32 > divide_up(loop.size(), kernel.threads);
  if (leave_idle && !loop.states_tiles()) {
    Tiles unbroken = unbroken_tiles(loop, steps);
    unbroken.per_piece = kernel.threads;
    // Steps are worth more than full warps, unless the tiles would cut short rows apart.
    if (unbroken.count < Divisor::limit / 2 &&
        (steps == 1 || unbroken.steps > 1 || tiles.along[0] > 1))
      return unbroken;
  }
  const auto longest = std::max_element(tiles.along, tiles.along + loop.rank) - tiles.along;
  const int wanted = first_to_step(loop);
  tiles.step(tiles.along[wanted] < 4 * steps ? static_cast<int>(longest) : wanted, steps);
  return tiles;
}

}  // namespace

unsigned plan_stretch(const Loop& loop, const Kernel& kernel, bool may_step) {
  // A heavier body fills the GPU with one point a thread, and more only lengthen the last wave.
  const std::int64_t most = !may_step || kernel.registers > 20 ? 1 : kernel.registers > 16 ? 2 : 4;
  const std::int64_t rows = divide_up(loop.size(), kernel.threads);
  const std::int64_t steps = std::min(rows / (kernel.multiprocessors * least_stretches), most);
  return steps > 1 ? static_cast<unsigned>(steps * kernel.threads) : kernel.fullest_threads;
}

Tiling plan_tiling(const Loop& loop, Kernel kernel, bool reduces, TiledAxis* axes) {
  if (!reduces && kernel.registers > heavy_box_registers) kernel.threads = kernel.fullest_threads;
  std::fill_n(axes, loop.rank, TiledAxis{});
  if (loop.size() == 0) return {0, kernel.threads, 1, 0, 0};
  const Tiles tiles = choose_tiles(loop, kernel, reduces);
  if (tiles.count >= Divisor::limit || tiles.steps > Divisor::limit / kernel.threads - 1)
    fail_too_large(loop);

  unsigned shift = 0;
  for (int n = 0; n < loop.rank; shift += tiles.bits[n++]) {
    const int d = loop.nth_axis(n);
    const unsigned width = 1U << tiles.bits[n];
    axes[n] = {loop.begin[d],
               static_cast<std::uint64_t>(loop.extent(d)),
               static_cast<std::uint64_t>(n == tiles.stepped ? tiles.steps * width : width),
               n + 1 < loop.rank ? Divisor(tiles.along[n]) : Divisor(),
               shift,
               width - 1,
               n == tiles.stepped ? width : 0,
               static_cast<unsigned>(tiles.bits[n])};
  }
  return {static_cast<unsigned>(divide_up(tiles.count, tiles.per_piece)), kernel.threads,
          tiles.per_piece, static_cast<unsigned>(tiles.steps), loop.left ? -1 : 0};
}

}  // namespace weft::detail
