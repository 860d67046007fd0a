// Host copies and fills of long runs, and the choice of threads, and between rows and tiles.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "copy/host.hpp"

namespace weft::detail::copy {
namespace {

/// Below this, waking threads costs more than they save.
constexpr Index parallel_bytes = 128 << 10;
/// A fill copies from a block of its pattern, which stays in the first-level cache.
constexpr Index block_bytes = 4096;

/// In bytes of a contiguous copy. Runs with gaps move one by one, and bring the gaps along.
Index cost_of_run(const Plan& plan) {
  if (plan.rank == 0) return plan.run;
  const Index step = std::max(plan.axis[0].to, plan.axis[source_order(plan)[0]].from);
  return step == plan.run ? plan.run + 2
                          : std::max(plan.run, std::clamp<Index>(step, 8, line_bytes));
}

bool goes_by_tiles(const Plan& plan) { return plan.rank > 0 && plan.run < long_run; }

/// Runs the task on as many threads as the plan is worth.
template <class Task>
void spread(Executor threads, const Plan& plan, Stores stores, const Task& task) {
  if (plan.runs() * cost_of_run(plan) < parallel_bytes) threads = Executor{};
  Backlog backlog(goes_by_tiles(plan) ? available_threads(threads) : 0);
  // By value, since each reference is a miss on the other cores.
  on_threads(threads, [task, stores, &backlog](const Worker& worker) {
    task(worker, backlog, stores);
    if (stores == Stores::Streaming) finish_streaming();
  });
}

void put(std::byte* to, const std::byte* from, Index count, Stores stores) {
  if (stores == Stores::Streaming) return stream_bytes(to, from, count);
  std::memcpy(to, from, count);
}

/// Writes `count` bytes of the pattern. Requires: count >= pattern.period.
void repeat(std::byte* to, Index count, Pattern pattern) {
  if (pattern.period == 1) {
    std::memset(to, static_cast<int>(*pattern.bytes), count);
    return;
  }
  std::memmove(to, pattern.bytes, pattern.period);  // The value may be one of the elements.
  for (Index done = pattern.period; done < count; done *= 2) {
    std::memcpy(to + done, to, std::min(done, count - done));
  }
}

/// Calls visit(to, from, count) for each stretch of a run in the worker's share of the bytes, with
/// the offsets of its start.
template <class Visit>
void for_stretches(const Worker& worker, const Plan& plan, const Visit& visit) {
  const Share share = worker.share(plan.bytes());
  Cursor at(plan, share.begin / plan.run);
  for (Index left = share.end - share.begin, skip = share.begin % plan.run; left > 0; skip = 0) {
    const Index count = std::min(left, plan.run - skip);
    visit(at.to + skip, at.from + skip, count);
    left -= count;
    at.advance(plan);
  }
}

void copy_part(const Worker& worker, Backlog& backlog, const Plan& plan, Stores stores) {
  if (goes_by_tiles(plan)) return copy_tiles(worker, backlog, plan, stores);
  for_stretches(worker, plan, [&](Index to, Index from, Index count) {
    put(plan.to + to, plan.from + from, count, stores);
  });
}

}  // namespace

void host_copy(Executor threads, const Plan& plan, Stores stores) {
  if (plan.rank == 0 && plan.run < parallel_bytes && stores == Stores::Cached) {
    return put(plan.to, plan.from, plan.run, stores);
  }
  spread(threads, plan, stores, [&plan](const Worker& worker, Backlog& backlog, Stores how) {
    copy_part(worker, backlog, plan, how);
  });
}

void host_fill(Executor threads, const Plan& plan, Pattern pattern, Stores stores) {
  const bool is_short = plan.run < (pattern.period == 1 ? parallel_bytes : block_bytes);
  if (plan.rank == 0 && is_short && stores == Stores::Cached) {
    return repeat(plan.to, plan.run, pattern);
  }
  if (pattern.period >= long_run) return host_copy(threads, broadcast(plan, pattern), stores);

  // Steps of whole periods and whole lines, from any phase of the pattern.
  const Index unit = std::lcm(pattern.period, line_bytes);
  const Index step = divide_up(block_bytes, unit) * unit;
  // The value may be one of the elements.
  std::byte value[long_run];
  std::memcpy(value, pattern.bytes, pattern.period);
  const Index period = pattern.period;
  const auto part = [&plan, &value, period, step](const Worker& worker, Backlog& backlog,
                                                  Stores how) {
    // Each worker has its own, since lines are slow to come from another core.
    alignas(line_bytes) std::byte block[long_run * (line_bytes + 1)];
    repeat(block, std::min(plan.run, step + period), {value, period});
    const Plan rows = broadcast(plan, {block, plan.run});
    if (plan.run <= step) return copy_part(worker, backlog, rows, how);
    for_stretches(worker, rows, [&](Index to, Index phase, Index count) {
      const Index skew = bytes_into_line(plan.to + to);
      for (Index at = 0, end = step - skew; at < count; at = end, end += step) {
        put(plan.to + to + at, block + (phase + at) % period, std::min(end, count) - at, how);
      }
    });
  };
  spread(threads, plan, stores, part);
}

}  // namespace weft::detail::copy
