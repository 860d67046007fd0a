// What the machine holds: its processors, caches and memory, and its GPUs.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace weft {

struct CacheInfo {
  int level = 0;
  std::size_t bytes = 0;  ///< Of one instance.
  int instances = 0;      ///< Among the processors that this process may use.
};

/// The part of the host that this process may use. Without hwloc, each hardware thread counts as a
/// core, and there is one NUMA node.
struct HostInfo {
  std::string name;
  int hardware_threads = 1;  ///< In the affinity mask.
  int cores = 1;
  int numa_nodes = 1;
  double cpu_quota = 0;           ///< Processors' worth of time that the cgroup allows; 0 is all.
  std::vector<CacheInfo> caches;  ///< Data caches, by rising level.
  std::size_t memory_bytes = 0;   ///< Within the cgroup's limit.
  std::size_t available_bytes = 0;
};

struct GpuInfo {
  int id = 0;
  std::string name;
  int multiprocessors = 0;
  int warp_size = 0;
  std::size_t shared_bytes_per_block = 0;
  std::size_t l2_bytes = 0;
  std::size_t memory_bytes = 0;
};

HostInfo host_info();

/// Empty in a build without a GPU back end, and on a machine without a GPU or its driver.
std::vector<GpuInfo> gpu_info();

/// The free memory of that GPU, Weft's cached blocks not counted. Starts the GPU.
std::size_t gpu_available_bytes(int id);

}  // namespace weft
