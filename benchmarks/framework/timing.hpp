// How a kernel is timed, on any device.
#pragma once

#include <functional>
#include <vector>

#include "framework/results.hpp"

namespace bench {

/// Launches the kernel once, and need not wait for it. Any number of passes must leave the same
/// result, or one that the check can follow.
using Pass = std::function<void()>;

/// Sampling ends once min_samples and min_seconds are reached, if the noise is at most max_noise or
/// there are so many samples that the median's standard error is a quarter of that. It ends anyway
/// at max_samples, and at the timeout if there are two samples.
struct StopRule {
  std::int64_t min_samples = 10, max_samples = 10'000;
  double min_seconds = 0.1;  ///< This and the timeout go by the wall clock.
  double timeout = 1;
  double max_noise = 0.01;
  /// Shorter passes run back to back in batches of this length, unless `cold`. 0 times each alone.
  double sample_seconds = 1e-3;
  bool warms_up = true;
  bool cold = false;  ///< Empties the caches before each pass.
  bool wall = false;  ///< Uses the wall clock, with the fence, even where there are events.

  /// The same, but for exactly `samples` samples of one pass each.
  StopRule exactly(std::int64_t samples) const;
};

/// The queue of one device: for Weft's spaces, the default instance on it.
class Clock {
 public:
  virtual ~Clock() = default;

  /// Warms up with passes that do not count, then samples. The device is idle afterwards. Throws
  /// Interrupted after Ctrl-C.
  Timing time(const StopRule& rule, const Pass& pass);

  virtual void fence() = 0;

 protected:
  /// Displaces all else from the device's caches. It need not wait.
  virtual void evict() = 0;
  virtual bool has_events() const { return false; }
  /// The time between events before and after `work`. The device is idle afterwards.
  virtual double event_seconds(const Pass& work) { return wall_seconds(work); }
  /// The same by the wall clock, with the fence. Requires: an idle device.
  virtual double wall_seconds(const Pass& work);
};

/// Fills in the statistics. Requires: at least one sample.
Timing summarise(std::vector<double> seconds);

}  // namespace bench
