// The kernels of one device behind an interface, so that few files compile them.
#pragma once

#include <memory>

#include "framework/timing.hpp"
#include "workload.hpp"

namespace bench {

class Runner : public Clock {
 public:
  /// Allocates, measures, checks and frees. Throws if the result is wrong. A pass of a gather is
  /// one launch, whatever its repeats.
  virtual Timing run(const Workload& workload, const StopRule& rule) = 0;
};

// To empty the caches, a runner reads an array of `eviction_elements` doubles. Were it to write
// them, the kernel would have to wait for the write-backs.

std::unique_ptr<Runner> make_host_runner(Index eviction_elements);

/// Defined only in a build with a GPU back end.
std::unique_ptr<Runner> make_gpu_runner(int id, Index eviction_elements);

}  // namespace bench
