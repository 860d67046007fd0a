#include <algorithm>
#include <bit>
#include <weft/backend/gpu/tiling.hpp>

#include "divide_up.hpp"
#include "fail.hpp"

namespace weft::detail {
namespace {

// A GPU starts about one block in a nanosecond, too few to feed a light body one point a thread.
// So threads take several, as long as that leaves each multiprocessor enough tiles to balance. On
// an H200, more than 4 slows a range by a few percent; a box, with more to set up, gains up to 8.
constexpr std::int64_t most_range_steps = 4, most_box_steps = 8;
constexpr std::int64_t least_tiles_per_multiprocessor = 32;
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

}  // namespace

Tiling plan_tiling(const Loop& loop, unsigned threads, int multiprocessors, TiledAxis* axes) {
  std::fill_n(axes, loop.rank, TiledAxis{});
  if (loop.size() == 0) return {};
  int bits[max_rank] = {};
  deal_bits(loop, std::countr_zero(threads), bits);

  std::int64_t along[max_rank] = {}, tiles = 1;
  for (int n = 0; n < loop.rank; ++n)
    tiles *= along[n] = ((loop.extent(loop.nth_axis(n)) - 1) >> bits[n]) + 1;

  // Threads step along the third axis where they can: a stencil then finds two of its three planes
  // in the cache.
  std::int64_t steps =
      std::clamp<std::int64_t>(tiles / (multiprocessors * least_tiles_per_multiprocessor), 1,
                               loop.rank == 1 ? most_range_steps : most_box_steps);
  steps = std::max(steps, 2 * (tiles / Divisor::limit + 1) - 2);
  int stepped = std::min(loop.rank - 1, 2);
  if (along[stepped] < 4 * steps)
    stepped = static_cast<int>(std::max_element(along, along + loop.rank) - along);
  steps = std::min(steps, along[stepped]);
  tiles /= along[stepped];
  tiles *= along[stepped] = divide_up(along[stepped], steps);
  if (tiles >= Divisor::limit || steps > Divisor::limit / threads - 1)
    fail("kernel ", quote(loop.label), ": its ", loop.size(), " iterations exceed a GPU's grid");

  unsigned shift = 0;
  for (int n = 0; n < loop.rank; shift += bits[n++]) {
    const int d = loop.nth_axis(n);
    const unsigned width = 1U << bits[n];
    axes[n] = {loop.begin[d],
               static_cast<std::uint64_t>(loop.extent(d)),
               static_cast<std::uint64_t>(n == stepped ? steps * width : width),
               n + 1 < loop.rank ? Divisor(along[n]) : Divisor(),
               shift,
               width - 1,
               n == stepped ? width : 0,
               static_cast<unsigned>(bits[n])};
  }
  return {static_cast<unsigned>(tiles), static_cast<unsigned>(steps), loop.left ? -1 : 0};
}

}  // namespace weft::detail
