// An OpenCL queue whose commands can be timed by the device.
#pragma once

#include <weft/opencl/device.hpp>

#include "framework/timing.hpp"

namespace bench {

/// A new queue, in a context of its own.
weft::opencl::Queue make_timed_queue(const weft::opencl::DeviceInfo& device);

/// The time between markers before and after `work`. Requires: a timed queue.
double seconds_between_markers(const weft::opencl::Queue& queue, const Pass& work);

}  // namespace bench
