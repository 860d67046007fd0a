// Copies and fills by the host's threads. Plans are simplified, and their sides do not overlap.
#pragma once

#include <cstring>
#include <type_traits>
#include <weft/backend/host/threads.hpp>

#include "copy/plan.hpp"
#include "copy/streaming.hpp"

namespace weft::detail::copy {

void host_copy(Executor threads, const Plan& plan, Stores stores);

/// Requires: both sides of the plan are the destination.
void host_fill(Executor threads, const Plan& plan, Pattern pattern);

/// One worker's part of a copy, in the order of the destination.
void copy_rows(const Worker& worker, const Plan& plan, Stores stores);

/// One worker's part of a copy, tile by tile through a buffer in the first-level cache.
/// Requires: the run is shorter than `long_run`.
void copy_tiles(const Worker& worker, const Plan& plan, Stores stores);

/// A run of this many bytes is worth a call of its own, in whatever order the runs come.
inline constexpr Index long_run = 256;

/// Calls use(move), where move(to, from) copies `size` bytes inline.
/// Requires: 0 < size < 2 * Width.
template <Index Width = long_run / 2, class Use>
void with_mover(Index size, const Use& use) {
  if (size == Width) {
    use([](std::byte* to, const std::byte* from) { std::memcpy(to, from, Width); });
  } else if constexpr (Width > 1) {
    if (size < Width) return with_mover<Width / 2>(size, use);
    use([rest = size - Width](std::byte* to, const std::byte* from) {
      std::memcpy(to, from, Width);
      std::memcpy(to + rest, from + rest, Width);
    });
  }
}

}  // namespace weft::detail::copy
