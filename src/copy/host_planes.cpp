// The host's inner loops over short runs, compiled for each size of run.
#include <cstring>
#include <utility>

#include "copy/host.hpp"

namespace weft::detail::copy {
namespace {

constexpr Index vector_bytes = 16;

/// Calls move(to, from) for each square of `Side` runs. The last of an axis steps back to fit.
template <int Side, class Move>
void for_squares(std::byte* to, const std::byte* from, Plane plane, Move move) {
  const Axis inner = plane.inner, outer = plane.outer;
  for (Index row = 0; row < outer.extent; row += Side) {
    const Index o = std::min(row, outer.extent - Side);
    Index column = 0;
    // Small runs share a line, and so a prefetch.
    for (; Side == 1 && inner.from <= line_bytes / 4 && column + 4 <= inner.extent; column += 4) {
      const std::byte* const source = from + o * outer.from + column * inner.from;
      std::byte* const target = to + o * outer.to + column * inner.to;
      __builtin_prefetch(source + plane.ahead, 0, 2);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) move(target + i * inner.to, source + i * inner.from);
    }
    for (; column < inner.extent; column += Side) {
      const Index i = Side == 1 ? column : std::min(column, inner.extent - Side);
      const std::byte* const source = from + o * outer.from + i * inner.from;
      // One by one among the moves, since a processor drops prefetches that come in a burst.
      for (int r = 0; r < Side; ++r)
        __builtin_prefetch(source + plane.ahead + r * outer.from, 0, 2);
      move(to + o * outer.to + i * inner.to, source);
    }
  }
}

/// Moves each run as one word of `Width` bytes, or if it is longer, as two that overlap.
template <Index Width, bool Longer>
void move_runs(std::byte* to, const std::byte* from, const Plane& plane) {
  const Index rest = plane.run - Width;
  for_squares<1>(to, from, plane, [rest](std::byte* target, const std::byte* source) {
    std::memcpy(target, source, Width);
    if (Longer) std::memcpy(target + rest, source + rest, Width);
  });
}

template <Index Width>
PlaneMover run_mover(Index run) {
  if constexpr (Width > 1) {
    if (run < Width) return run_mover<Width / 2>(run);
    if (run > Width) return move_runs<Width, true>;
  }
  return move_runs<Width, false>;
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

template <class T>
void move_squares(std::byte* to, const std::byte* from, const Plane& plane) {
  constexpr int side = vector_bytes / sizeof(T);
  const Index to_step = plane.inner.to, from_step = plane.outer.from;
  for_squares<side>(to, from, plane, [=](std::byte* target, const std::byte* source) {
    transpose_square<T>(target, to_step, source, from_step,
                        std::make_integer_sequence<int, side>());
  });
}

}  // namespace

PlaneMover mover_for(Plane& plane) {
  const Index run = plane.run;
  if (plane.inner.from == run && plane.outer.to == run &&
      std::min(plane.inner.extent, plane.outer.extent) * run >= vector_bytes) {
    if (run == 1) return move_squares<std::uint8_t>;
    if (run == 2) return move_squares<std::uint16_t>;
    if (run == 4) return move_squares<std::uint32_t>;
    if (run == 8) return move_squares<std::uint64_t>;
  }
  if (plane.inner.extent < std::min<Index>(8, plane.outer.extent))
    std::swap(plane.inner, plane.outer);
  return run_mover<long_run / 2>(run);
}

}  // namespace weft::detail::copy
