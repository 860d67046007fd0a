// Chooses the order of a box loop from the layouts of the Views that its body captured.
#include <algorithm>
#include <cmath>
#include <limits>
#include <weft/base/timer.hpp>
#include <weft/dispatch/prepare.hpp>

#include "divide_up.hpp"
#include "settings.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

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
  static const Timer clock;
  return clock.seconds();
}

/// In bytes a second. A simple body in the wrong order stays well below it, and in the right one
/// well above.
double least_bandwidth_if_right(const Loop& loop) {
  return concurrency(loop.executor) * (is_gpu(loop.executor) ? 3.5e6 : 7e8);
}

bool can_wait_for([[maybe_unused]] Executor executor) {
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) return !vendor::is_capturing(stream_of(activate(executor)));
#endif
  return true;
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
  if (loop.extent(loop.nth_axis(0)) < 64 || loop.states_tiles()) return;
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
  capture.bytes += static_cast<double>(layout.size() * layout.element_size);
  capture.forward_misfit += misfit(capture, layout, false);
  capture.reverse_misfit += misfit(capture, layout, true);
}

OrderChoice::OrderChoice(Loop& loop, const Capture& capture, OrderTrial* trial) : loop_(loop) {
  const int with_default = loop.left ? capture.left : capture.right;
  const int against = loop.left ? capture.right : capture.left;
  if (capture.other > 0 || (against > 0) == (with_default > 0) || !settings().follow_layout) return;
  const bool forward = capture.forward_misfit < capture.reverse_misfit;
  const bool reversed = capture.reverse_misfit < capture.forward_misfit;
  if (against > 0 ? reversed : forward) return;  // The default order suits them.

  // Views that lie the default way and fit in reverse may be indexed in some third order, so only a
  // trial moves them; and not on one thread, where a program may rely on the order.
  if (against == 0 && !is_gpu(loop.executor) && concurrency(loop.executor) == 1) return;
  if (capture.has_thread_state && !is_gpu(loop.executor)) trial = nullptr;
  if (against == 0 && !reversed) {
    if (trial == nullptr) return;
    if (!trial->decided) seconds_if_right_ = capture.bytes / least_bandwidth_if_right(loop);
  }
  if (forward || try_orders(trial)) loop.left = loop.tiles_left = !loop.left;
}

/// Whether this launch takes the other order.
bool OrderChoice::try_orders(OrderTrial* trial) {
  if (trial != nullptr && trial->decided)
    return trial->seconds_in_other_order < clearly_faster * trial->seconds_in_default_order;
  const std::int64_t size = loop_.size();
  if (size < (is_gpu(loop_.executor) ? least_timed_on_gpu : least_timed_on_host)) return false;
  const bool default_is_likely = seconds_if_right_ > 0;
  if (trial == nullptr || size < trial->size || !can_wait_for(loop_.executor)) {
    if (!is_gpu(loop_.executor) && !default_is_likely) suit_both_orders(loop_);
    return false;
  }
  // A likely default gets one launch more to prove itself, since the first also loads the kernel.
  constexpr double never = std::numeric_limits<double>::max();
  if (size > trial->size) *trial = {size, default_is_likely ? -1 : 0, false, never, never};
  timed_ = trial;
  fence(loop_.executor);
  start_ = now();
  return trial->launches == launch_in_other_order;
}

void OrderChoice::finish() {
  if (timed_ == nullptr) return;
  fence(loop_.executor);
  const double seconds = now() - start_;
  const bool in_other_order = timed_->launches++ == launch_in_other_order;
  double& best = in_other_order ? timed_->seconds_in_other_order : timed_->seconds_in_default_order;
  best = std::min(best, seconds);
  timed_->decided =
      timed_->launches == trial_launches || timed_->seconds_in_default_order < seconds_if_right_;
}

}  // namespace weft::detail
