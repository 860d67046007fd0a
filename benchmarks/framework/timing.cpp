#include "framework/timing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <weft/base/timer.hpp>

#include "framework/interrupt.hpp"

namespace bench {
namespace {

constexpr double shortest_sample = 1e-9;
constexpr double largest_batch = 1 << 20;

double quantile(const std::vector<double>& sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], position - below);
}

bool is_settled(const Timing& timing, double max_noise) {
  if (!timing.noise) return false;
  const double median_error = 1.253 * *timing.noise / std::sqrt(timing.samples);
  return std::min(*timing.noise, 4 * median_error) <= max_noise;
}

}  // namespace

StopRule StopRule::exactly(std::int64_t samples) const {
  StopRule rule = *this;
  rule.min_samples = rule.max_samples = samples;
  rule.timeout = std::numeric_limits<double>::infinity();
  rule.sample_seconds = 0;
  return rule;
}

Timing summarise(std::vector<double> seconds) {
  std::sort(seconds.begin(), seconds.end());
  Timing timing;
  timing.samples = std::ssize(seconds);
  timing.minimum = seconds.front();
  timing.median = quantile(seconds, 0.5);
  timing.mean = std::accumulate(seconds.begin(), seconds.end(), 0.0) / timing.samples;
  timing.maximum = seconds.back();
  if (timing.samples > 1) {
    timing.noise = (quantile(seconds, 0.75) - quantile(seconds, 0.25)) / (1.349 * timing.median);
  }
  return timing;
}

double Clock::wall_seconds(const Pass& work) {
  const weft::Timer timer;
  work();
  fence();
  return timer.seconds();
}

Timing Clock::time(const StopRule& rule, const Pass& pass) {
  const bool uses_events = has_events() && !rule.wall;
  std::int64_t batch = 1;
  const Pass work = [&] {
    for (std::int64_t i = 0; i < batch; ++i) pass();
  };
  const auto sample = [&] {
    throw_if_interrupted();
    if (rule.cold) evict();
    if (!rule.cold || !uses_events) fence();  // Events need none, and the device stays awake.
    return std::max(shortest_sample, uses_events ? event_seconds(work) : wall_seconds(work));
  };

  // The first pass may compile, load or page in. The next ones wake the processor, and let Weft
  // settle on a loop order. A fixed count of samples may be over before the device is quiet: an
  // H100 runs a fifth slower for some 20 ms after 8 GB were freed. So there the warm-up is longer.
  const bool is_counted = rule.min_samples == rule.max_samples;
  const double warm_up = std::min(rule.min_seconds, rule.timeout) / (is_counted ? 1 : 10);
  weft::Timer timer;
  double fastest = std::numeric_limits<double>::infinity();
  if (rule.warms_up) {
    do fastest = std::min(fastest, sample());
    while (timer.seconds() < warm_up);
  }

  timer.reset();
  double first = sample();
  for (double length = std::min(fastest, first);
       !rule.cold && length < rule.sample_seconds / 2 && batch < largest_batch;) {
    batch = static_cast<std::int64_t>(
        std::min(largest_batch, batch * std::min(100.0, rule.sample_seconds / length)));
    length = first = sample();
  }

  std::vector<double> seconds{first / batch};
  const char* stop = nullptr;
  for (std::int64_t next_look = rule.min_samples; stop == nullptr;) {
    const std::int64_t count = std::ssize(seconds);
    const bool is_late = count >= 2 && timer.seconds() >= rule.timeout;
    const bool looks = count >= next_look && timer.seconds() >= rule.min_seconds;
    if (looks) next_look = count + 1 + count / 16;  // Each look sorts.
    if (count >= rule.max_samples) {
      stop = "samples";
    } else if ((looks || (is_late && count >= rule.min_samples)) &&
               is_settled(summarise(seconds), rule.max_noise)) {
      stop = "noise";
    } else if (is_late) {
      stop = "timeout";
    } else {
      seconds.push_back(sample() / batch);
    }
  }

  Timing timing = summarise(std::move(seconds));
  timing.batch = batch;
  timing.cold = rule.cold;
  timing.clock = uses_events ? "events" : "wall";
  timing.stop = stop;
  return timing;
}

}  // namespace bench
