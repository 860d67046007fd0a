// Chooses the order of a box loop from the layouts of the Views that its body captured.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <weft/dispatch/prepare.hpp>

#include "divide_up.hpp"
#include "settings.hpp"

namespace weft::detail {
namespace {

// A trial costs one launch in the worse order, and on a GPU a few waits. Below these sizes its
// times would show the launch, not the loop.
constexpr std::int64_t least_timed_on_host = 1 << 14, least_timed_on_gpu = 1 << 18;
// The launches of a trial: the default order, which also warms the caches; the other; and the
// default again.
constexpr int trial_launches = 3, launch_in_other_order = 1;
// A wrong order costs several times, so anything less is noise.
constexpr double clearly_faster = 0.8;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// How far the loop's bounds are from the best-fitting run of the View's extents. Halos leave an
/// extent a little above its bound; one below it is much less likely.
double misfit(const Capture& capture, const PhysicalLayout& layout, bool reverse) {
  double best = std::numeric_limits<double>::max();
  for (int first = 0; first + capture.rank <= layout.rank; ++first) {
    double sum = 0;
    for (int d = 0; d < capture.rank; ++d) {
      const int axis = first + (reverse ? capture.rank - 1 - d : d);
      const double slack =
          static_cast<double>(layout.extent[axis]) - static_cast<double>(capture.end[d]);
      sum += slack >= 0 ? slack : -4 * slack;
    }
    best = std::min(best, sum);
  }
  return best;
}

/// Tiles with long rows, which also use whole cache lines should the slowest axis be contiguous.
/// A GPU's tiles are of that kind already.
void suit_both_orders(Loop& loop) {
  if (loop.extent(loop.nth_axis(0)) < 64 ||
      std::any_of(loop.tile, loop.tile + loop.rank, [](auto tile) { return tile > 0; }))
    return;
  std::int64_t tile[max_rank] = {}, tiles = 1;
  tile[loop.nth_axis(0)] = 512;
  tile[loop.nth_axis(1)] = 4;
  tile[loop.nth_axis(loop.rank - 1)] = 8;
  for (int d = 0; d < loop.rank; ++d)
    tiles *= divide_up(loop.extent(d), std::max<std::int64_t>(tile[d], 1));
  // With fewer, the threads' shares would be uneven.
  if (tiles >= std::int64_t{8} * concurrency(loop.executor)) std::copy_n(tile, max_rank, loop.tile);
}

}  // namespace

__thread Capture* active_capture = nullptr;

void note_layout(Capture& capture, const PhysicalLayout& layout) {
  if (layout.rank < capture.rank || layout.size() == 0) return;
  bool left = layout.layout_type == LayoutType::Left;
  bool right = layout.layout_type == LayoutType::Right;
  if (layout.layout_type == LayoutType::Stride) {
    const int fastest = layout.fastest_axis();
    const auto is_long = [](std::size_t extent) { return extent > 1; };
    left = std::none_of(layout.extent, layout.extent + fastest, is_long);
    right = std::none_of(layout.extent + fastest + 1, layout.extent + layout.rank, is_long);
    if (left && right) return;
  }
  ++(left ? capture.left : right ? capture.right : capture.other);
  capture.forward_misfit += misfit(capture, layout, false);
  capture.reverse_misfit += misfit(capture, layout, true);
}

OrderChoice::OrderChoice(Loop& loop, const Capture& capture, OrderTrial* trial) : loop_(loop) {
  const int with_default = loop.left ? capture.left : capture.right;
  const int against = loop.left ? capture.right : capture.left;
  if (capture.other > 0 || (against > 0) == (with_default > 0) || !settings().follow_layout) return;
  const bool reversed = capture.reverse_misfit < capture.forward_misfit;
  if (reversed == (against > 0)) return;  // The default order suits them.

  // Views that lie the default way and fit in reverse may be indexed in some third order, so only a
  // trial moves them; and not on one thread, where a program may rely on the order.
  const bool on_gpu = loop.executor.backend == Backend::Gpu;
  if (reversed && !on_gpu && concurrency(loop.executor) == 1) return;
  bool leave = against > 0 && capture.forward_misfit < capture.reverse_misfit;
  const std::int64_t size = loop.size();
  if (!leave && trial != nullptr && trial->launches == trial_launches) {
    leave = trial->seconds_in_other_order < clearly_faster * trial->seconds_in_default_order;
  } else if (!leave && size >= (on_gpu ? least_timed_on_gpu : least_timed_on_host)) {
    if (trial != nullptr && size > trial->size)
      *trial = {size, 0, 0, std::numeric_limits<double>::max()};
    if (trial != nullptr && size == trial->size) {
      leave = trial->launches == launch_in_other_order;
      timed_ = trial;
      fence(loop.executor);
      start_ = now();
    } else if (!on_gpu) {
      suit_both_orders(loop);
    }
  }
  if (leave) loop.left = loop.tiles_left = !loop.left;
}

void OrderChoice::finish() {
  if (timed_ == nullptr) return;
  fence(loop_.executor);
  const double seconds = now() - start_;
  if (timed_->launches++ == launch_in_other_order)
    timed_->seconds_in_other_order = seconds;
  else
    timed_->seconds_in_default_order = std::min(timed_->seconds_in_default_order, seconds);
}

}  // namespace weft::detail
