// The processors that this process may use, and which thread goes on which.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace weft::detail {

/// The hardware threads of the affinity mask, within the cgroup's CPU quota. A rank of an MPI job
/// counts only its share of each.
int usable_threads();

/// Whether OpenMP's own settings say where its threads go, and Weft should leave them there.
bool user_places_threads();

/// If this is a rank whose mask others have too, keeps the calling thread, and so all that it
/// starts, to the rank's share, and makes that the default size of OpenMP's teams.
void place_rank();

/// Places the calling thread, which is number `rank` of `size`: on a processor of its own if
/// binding applies, and otherwise anywhere in the process's share of its mask.
void place_thread(int rank, int size);

/// HostInfo's `memory_bytes`, read once.
std::size_t host_bytes();

struct CgroupLimits {
  std::optional<double> cpus;
  std::optional<std::size_t> memory_bytes;
};

/// The tightest limits of this process's cgroup and its ancestors, version 1 or 2. `root` goes
/// before each absolute path.
CgroupLimits read_cgroup_limits(const std::string& root = "");

}  // namespace weft::detail
