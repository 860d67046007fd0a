#include "profile/gpu_clock.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "gpu/runtime.hpp"

namespace weft::detail::profile {
namespace {

constexpr std::size_t least_batch = 32;
/// A driver's queues fill, and hold the host back, long before this.
constexpr std::size_t most_running = 1 << 16;
/// The vendor gives differences as floats, which over this span still resolve 0.1 microseconds.
constexpr double anchor_seconds = 1;

}  // namespace

std::unique_ptr<Interval> GpuClock::open(Executor executor, const Call& call) {
  const GpuQueue& queue = activate(executor);
  if (running_.size() >= most_running || vendor::is_capturing(stream_of(queue))) return nullptr;
  if (spare_.empty()) spare_.push_back(std::make_unique<Interval>());
  std::unique_ptr<Interval> interval = std::move(spare_.back());
  spare_.pop_back();
  const auto stream =
      static_cast<int>(std::find(streams_.begin(), streams_.end(), &queue) - streams_.begin());
  if (stream == std::ssize(streams_) && stream < most_streams - 1) streams_.push_back(&queue);
  interval->time = {call, device_of(queue), stream};
  interval->queue = &queue;
  return interval;
}

/// No event comes before the host records it. So each one is a lower bound on the offset of the two
/// clocks, and one on an idle stream a tight one.
GpuTime GpuClock::read(std::unique_ptr<Interval>& interval) {
  GpuTime time = interval->time;
  time.seconds = std::max(0.0, interval->end.seconds_since(interval->begin));
  if (time.device >= std::ssize(anchors_)) anchors_.resize(time.device + 1);
  Anchor& anchor = anchors_[time.device];
  const double since = anchor.interval ? interval->begin.seconds_since(anchor.interval->begin) : 0;
  anchor.time = std::max(anchor.time, time.start - since);
  time.start = anchor.time + since;
  if (!anchor.interval || since > anchor_seconds) {
    std::swap(anchor.interval, interval);
    anchor.time = time.start;
  }
  if (interval) spare_.push_back(std::move(interval));
  return time;
}

std::vector<GpuTime> GpuClock::collect(bool waits) {
  if (!waits && running_.size() < std::max(next_collection_, least_batch)) return {};
  std::vector<GpuTime> times;
  std::set<const GpuQueue*> busy;
  for (std::unique_ptr<Interval>& interval : std::exchange(running_, {})) {
    if (waits || (!busy.contains(interval->queue) && interval->end.reached())) {
      times.push_back(read(interval));
    } else {
      busy.insert(interval->queue);
      running_.push_back(std::move(interval));
    }
  }
  next_collection_ = running_.size() + running_.size() / 4 + least_batch;
  return times;
}

}  // namespace weft::detail::profile
