// Copies and fills by the host's threads. Plans are simplified, and their sides do not overlap.
#pragma once

#include <algorithm>
#include <weft/backend/host/threads.hpp>

#include "copy/plan.hpp"
#include "copy/streaming.hpp"
#include "host/backlog.hpp"

namespace weft::detail::copy {

void host_copy(Executor threads, const Plan& plan, Stores stores);

/// Requires: both sides of the plan are the destination.
void host_fill(Executor threads, const Plan& plan, Pattern pattern, Stores stores);

/// One worker's part of a copy, tile by tile. Requires: rank > 0, and the run is shorter than
/// `long_run`.
void copy_tiles(const Worker& worker, Backlog& backlog, const Plan& plan, Stores stores);

/// A run of this many bytes is worth a call of its own, in whatever order the runs come.
inline constexpr Index long_run = 256;

}  // namespace weft::detail::copy
