// The Runner of an OpenCL device.
#pragma once

#include <weft/opencl/device.hpp>

#include "runner.hpp"

namespace bench {

/// Without doubles, strides and sweeps run on 64-bit integers, which hold the same whole numbers.
std::unique_ptr<Runner> make_opencl_runner(const weft::opencl::DeviceInfo& device,
                                           Index eviction_elements);

}  // namespace bench
