// Copies and fills by the host's threads. Plans are simplified, and their sides do not overlap.
#pragma once

#include <algorithm>
#include <weft/backend/host/threads.hpp>

#include "copy/plan.hpp"
#include "copy/streaming.hpp"

namespace weft::detail::copy {

void host_copy(Executor threads, const Plan& plan, Stores stores);

/// Requires: both sides of the plan are the destination.
void host_fill(Executor threads, const Plan& plan, Pattern pattern);

/// One worker's part of a copy, in the order of the destination.
void copy_rows(const Worker& worker, const Plan& plan, Stores stores);

/// One worker's part of a copy, tile by tile through a buffer that stays in the cache.
/// Requires: the run is shorter than `long_run`.
void copy_tiles(const Worker& worker, const Plan& plan, Stores stores);

/// A run of this many bytes is worth a call of its own, in whatever order the runs come.
inline constexpr Index long_run = 256;

/// Calls visit(to, from, count) for each stretch of the first axis in the worker's share, with the
/// offsets of its first run. Requires: rank > 0.
template <class Visit>
void walk(const Worker& worker, const Plan& plan, const Visit& visit) {
  const Share share = worker.size == 1 ? Share{0, plan.runs()} : worker.share(plan.runs());
  Index index[max_axes] = {}, to = 0, from = 0;
  const auto step = [&](int d, Index by) {
    index[d] += by;
    to += by * plan.axis[d].to;
    from += by * plan.axis[d].from;
  };
  Index rest = share.begin;
  for (int d = 0; d < plan.rank && rest > 0; rest /= plan.axis[d++].extent) {
    step(d, rest % plan.axis[d].extent);
  }
  for (Index left = share.end - share.begin; left > 0;) {
    const Index count = std::min(left, plan.axis[0].extent - index[0]);
    visit(to, from, count);
    left -= count;
    step(0, -index[0]);
    int d = 1;
    for (; d < plan.rank && index[d] + 1 == plan.axis[d].extent; ++d) step(d, -index[d]);
    if (d < plan.rank) step(d, 1);
  }
}

/// Two axes of runs that are shorter than `long_run`.
struct Plane {
  Axis inner, outer;
  Index run;
  Index ahead = 0;  ///< The distance in the source to what should be prefetched.
};
using PlaneMover = void (*)(std::byte* to, const std::byte* from, const Plane& plane);

/// The fastest loop for the plane, whose axes it may swap to suit that loop.
PlaneMover mover_for(Plane& plane);

}  // namespace weft::detail::copy
