// The most that a device was seen to do.
#pragma once

#include "framework/device.hpp"

namespace bench {

struct PeakBandwidth {
  Index elements = 0;           ///< Doubles in each array.
  std::vector<Result> streams;  ///< One for each Access, at stride 1.

  double bytes_per_second() const;
};

PeakBandwidth measure_bandwidth(const Device& device, Runner& runner);

/// Of fused multiply-adds on a scalar of that size, each counted as two.
double measure_flops(const Device& device, Runner& runner, Index scalar_bytes);

}  // namespace bench
