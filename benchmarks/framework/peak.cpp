#include "framework/peak.hpp"

#include <algorithm>

#include "framework/progress.hpp"
#include "framework/text.hpp"
#include "runner.hpp"

namespace bench {
namespace {

/// The user's rule does not apply, so that a share of the peak means the same in every run.
Result measure(const Device& device, Runner& runner, const Workload& workload) {
  const Progress progress("Measuring the peak of " + device.id);
  Result result = result_of(workload);
  result.timing = runner.run(workload, {.min_samples = 5, .min_seconds = 0.05, .timeout = 0.2});
  return result;
}

}  // namespace

double PeakBandwidth::bytes_per_second() const {
  double best = 0;
  for (const Result& stream : streams) best = std::max(best, stream.per_second(stream.bytes));
  return best;
}

PeakBandwidth measure_bandwidth(const Device& device, Runner& runner) {
  PeakBandwidth peak{device.streaming_elements(), {}};
  for (const Access access : accesses)
    peak.streams.push_back(measure(device, runner, Stride{access, peak.elements, 1}));
  if (const double bytes = 8.0 * peak.elements; bytes < device.cache_bytes()) {
    warn(join(device.id, " has room only for arrays of ", binary_size(bytes),
              ", so its peak is that of a cache"));
  }
  return peak;
}

double measure_flops(const Device& device, Runner& runner, Index scalar_bytes) {
  const Index elements = std::max<Index>(device.units, 1) * (device.kind == "cpu" ? 1024 : 8192);
  const Result result = measure(device, runner, Arithmetic{scalar_bytes, elements});
  return result.per_second(result.flops);
}

}  // namespace bench
