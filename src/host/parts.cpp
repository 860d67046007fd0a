// Cuts a loop into parts, and the parts into boxes.
#include <algorithm>
#include <atomic>
#include <bit>
#include <weft/backend/host/threads.hpp>
#include <weft/backend/host/walk.hpp>

#include "divide_up.hpp"

#ifndef WEFT_ENABLE_GPU
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace {

constexpr std::int64_t dynamic_parts_per_thread = 256, reducing_parts_per_thread = 64;
// A stencil reads each plane three times or more. Strips of this many points stay in the cache
// meanwhile; narrower ones lose more at their edges than they gain.
constexpr std::int64_t strip_points = 1 << 15;

/// A loop that is not empty, as a row of units: its tiles if it states some, or else its points.
class Units {
 public:
  explicit Units(const Loop& loop, bool in_strips = false)
      : loop_(loop), tiled_(loop.states_tiles()) {
    for (int n = 0; n < loop.rank; ++n) {
      const int d = axis_[n] = (tiled_ ? loop.tiles_left : loop.left) ? n : loop.rank - 1 - n;
      width_[n] = !tiled_                 ? 1
                  : loop.tile[d] > 0      ? std::min(loop.tile[d], loop.extent(d))
                  : d == loop.nth_axis(0) ? loop.extent(d)
                                          : 1;
      along_[n] = tiled_ ? divide_up(loop.extent(d), width_[n]) : loop.extent(d);
      count_ *= along_[n];
    }
    if (in_strips && !tiled_ && loop.rank >= 3) {
      const std::int64_t rows = std::max<std::int64_t>(strip_points / along_[0], 16);
      strip_rows_ = divide_up(along_[1], divide_up(along_[1], rows));
    }
  }

  std::int64_t count() const { return count_; }

  /// Visits a run of units: tile by tile, or points in as few boxes as will hold them.
  template <class Visit>
  void for_each_box(Share run, const Visit& visit) const {
    std::int64_t lower[max_rank], upper[max_rank];
    while (run.begin < run.end) {
      // The box takes whole axes for as long as it can, then part of one, then one unit of each.
      std::int64_t rest = run.begin, taken = 1;
      bool growing = !tiled_;
      for (int n = 0; n < loop_.rank; ++n) {
        const int d = axis_[n];
        std::int64_t place = rest, length = 1;
        if (n + 1 < loop_.rank) place = rest % along_[n], rest /= along_[n];
        if (growing) length = std::min(along_[n] - place, (run.end - run.begin) / taken);
        growing = growing && length == along_[n];
        taken *= length;
        lower[d] = loop_.begin[d] + place * width_[n];
        upper[d] = lower[d] + std::min(length * width_[n], loop_.end[d] - lower[d]);
      }
      if (strip_rows_ == 0) {
        visit(lower, upper);
      } else {
        const int d = axis_[1];
        for (const std::int64_t end = upper[d]; lower[d] < end; lower[d] = upper[d]) {
          upper[d] = lower[d] + std::min(strip_rows_, end - lower[d]);
          visit(lower, upper);
        }
      }
      run.begin += taken;
    }
  }

 private:
  const Loop& loop_;
  bool tiled_;
  int axis_[max_rank];  // The fastest first, as are the next two.
  std::int64_t width_[max_rank], along_[max_rank];
  std::int64_t count_ = 1;
  std::int64_t strip_rows_ = 0;
};

/// Visits one part of a range. Long parts start at round indices, so that their vectors do not
/// straddle cache lines; that makes none longer by more than 1 in 256.
template <class Visit>
void for_part_of_range(std::int64_t first, std::int64_t size, std::int64_t part, std::int64_t parts,
                       const Visit& visit) {
  const Share even = share_of(size, part, parts);
  const auto unit = static_cast<std::int64_t>(
      std::bit_floor<std::uint64_t>(std::clamp<std::int64_t>(size / parts / 256, 1, 64)));
  const auto round = [&](std::int64_t at) { return (first + at + unit - 1) & -unit; };
  if (part == 0 && round(0) > first) visit(first, round(0));
  visit(round(even.begin), even.end == size ? first + size : round(even.end));
}

}  // namespace

std::int64_t count_parts(const Loop& loop, bool reduction) {
#ifndef WEFT_ENABLE_GPU
  if (loop.executor.backend == Backend::Debug) return debug::count_parts(loop.size(), reduction);
#endif
  const std::int64_t threads = available_threads(loop.executor);
  if (threads == 1 || loop.size() == 0) return 1;
  const std::int64_t units = Units(loop).count();
  if (!loop.dynamic) return std::min(threads, units);
  const std::int64_t wanted =
      loop.chunk > 0 ? divide_up(units, loop.chunk) : threads * dynamic_parts_per_thread;
  return std::min({wanted, units, reduction ? threads * reducing_parts_per_thread : wanted});
}

void visit_parts(const Loop& loop, std::int64_t parts, BoxVisitor visitor, const void* context) {
  const std::int64_t size = loop.size();
  if (size == 0) return;
#ifndef WEFT_ENABLE_GPU
  if (loop.executor.backend == Backend::Debug)
    return debug::visit_points(loop, parts, visitor, context);
#endif
  const InstanceTurn turn(loop.executor);
  const Executor executor = parts > 1 ? loop.executor : Executor{};
  const Independent independent{reinterpret_cast<const void*>(visitor), loop.dynamic ? 0 : size};
  if (loop.rank == 1 && !loop.dynamic) {
    // The commonest loop takes along all that it needs, which fits a small task.
    return on_threads(
        executor,
        [=, first = loop.begin[0], label = loop.label](const Worker& me) {
          const RunningKernel running(label);
          for (std::int64_t part = me.rank; part < parts; part += me.size) {
            const auto visit = [&](std::int64_t lower, std::int64_t upper) {
              visitor(context, part, &lower, &upper);
            };
            for_part_of_range(first, size, part, parts, visit);
          }
        },
        independent);
  }

  const Units units(loop, parts > 1);  // One thread keeps the order of a plain loop.
  alignas(64) std::atomic<std::int64_t> claimed = 0;

  on_threads(
      executor,
      [&](const Worker& me) {
        const RunningKernel running(loop.label);
        for (std::int64_t part = me.rank; part < parts;) {
          units.for_each_box(share_of(units.count(), part, parts),
                             [&](const std::int64_t* lower, const std::int64_t* upper) {
                               visitor(context, part, lower, upper);
                             });
          part = me.size + (loop.dynamic ? claimed.fetch_add(1, std::memory_order_relaxed) : part);
        }
      },
      independent);
}

}  // namespace weft::detail
