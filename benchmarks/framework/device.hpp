// The CPU, the GPUs and the OpenCL devices of this machine.
#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "framework/numbers.hpp"
#include "framework/results.hpp"

namespace bench {

class Runner;

struct Device : DeviceRecord {
  struct Fact {
    std::string topic, text;
  };

  std::vector<Fact> facts;  ///< For `weft-bench devices`.
  std::optional<int> gpu;   ///< Its number, if Weft's GPU back end drives it.
  bool has_doubles = true;
  double max_array_bytes = std::numeric_limits<double>::infinity();

  std::function<std::unique_ptr<Runner>()> start;
  std::function<double()> free_bytes;

  bool is_opencl() const { return backend == "OpenCL"; }
  /// All instances of the largest level.
  double cache_bytes() const;

  /// The doubles of an array that is large enough to defeat the cache and to hide the cost of a
  /// launch, within an eighth of the free memory.
  Index streaming_elements() const;

  /// The doubles of an array that displaces all else from the caches. OpenCL may report only a
  /// small one of them, so it has 128 MiB at least.
  Index eviction_elements() const;

  /// Throws, with the bytes that `what` needs, unless they are free and its largest array allowed.
  void require_room(const std::string& what, double bytes, double largest_array) const;
};

using Devices = std::vector<Device>;

/// The CPU, then each GPU. Starts none of them.
Devices find_devices();

/// Throws, saying what is missing, if there are none.
Devices find_opencl_devices();

struct Selection {
  Devices devices;
  std::string opencl_absence;  ///< Why "all" holds no OpenCL device, in a build that could use one.
};

/// The devices that a list names: ids, "gpu" for Weft's default GPU, "opencl" or "all". Throws if
/// one is missing. A choice of the CPU or a GPU loads no OpenCL driver.
Selection select_devices(const std::string& choices);

}  // namespace bench
