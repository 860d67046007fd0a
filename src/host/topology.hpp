// The processors that this process may use, and which thread goes on which.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace weft::detail {

/// The hardware threads of the affinity mask, within the cgroup's CPU quota.
int usable_threads();

/// Places the calling thread, which is number `rank` of `size`: on a processor of its own if
/// binding applies, and otherwise anywhere in the process's mask.
void place_thread(int rank, int size);

struct CgroupLimits {
  std::optional<double> cpus;
  std::optional<std::size_t> memory_bytes;
};

/// The tightest limits of this process's cgroup and its ancestors, version 1 or 2. `root` goes
/// before each absolute path.
CgroupLimits read_cgroup_limits(const std::string& root = "");

}  // namespace weft::detail
