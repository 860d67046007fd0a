// The limits of teams on each back end.
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <weft/policy/team_policy.hpp>
#include <weft/space/partition.hpp>

#include "fail.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

namespace weft::detail {

constexpr int debug_lanes = 32;

#ifdef WEFT_ENABLE_GPU
/// Set aside in each block for reductions and the team's collectives.
constexpr std::size_t static_shared_bytes = 8 << 10;

std::size_t room_for_scratch(Executor executor, std::size_t for_one_thread) {
  const std::size_t usual = most_scratch(Backend::Gpu, 0);
  if (for_one_thread <= usual) return usual;
  return vendor::most_shared_bytes(properties_of(native_device(executor))) - static_shared_bytes;
}
#endif

int checked_team_number(const char* what, std::int64_t number, int least) {
  if (number < least || number > INT_MAX)
    fail("TeamPolicy: the ", what, " must be from ", least, " to ", INT_MAX, ", but is ", number);
  return static_cast<int>(number);
}

int checked_scratch_level(int level, std::size_t bytes) {
  if (level != 0 && level != 1) fail("TeamPolicy: a scratch level is 0 or 1, not ", level);
  if (bytes > std::size_t{1} << 40)
    fail("TeamPolicy: no team can have ", static_cast<std::ptrdiff_t>(bytes), " bytes of scratch");
  return level;
}

int most_vector_length(Backend backend) {
#ifdef WEFT_ENABLE_GPU
  if (backend == Backend::Gpu) return properties_of(default_device()).warpSize;
#endif
  return backend == Backend::Debug ? debug_lanes : 1024;
}

int usable_vector_length(Executor executor, int wanted) {
  if (executor.backend == Backend::Debug)
    return std::min(static_cast<int>(std::bit_floor(static_cast<unsigned>(wanted))), debug_lanes);
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor) && wanted > 1)
    return std::min(static_cast<int>(std::bit_floor(static_cast<unsigned>(wanted))),
                    properties_of(native_device(executor)).warpSize);
#endif
  return wanted;
}

std::size_t most_scratch([[maybe_unused]] Backend backend, int level) {
  // These two are advice: a launch may ask for as much as memory holds.
  if (checked_scratch_level(level) == 1) return 20 << 20;
#ifdef WEFT_ENABLE_GPU
  if (backend == Backend::Gpu)
    return properties_of(default_device()).sharedMemPerBlock - static_shared_bytes;
#endif
  return 32 << 10;
}

int share_of_threads(Executor executor, double weight, double total) {
  if (!(weight >= 0 && total > 0 && std::isfinite(total)))
    fail("partition_space: weights cannot be negative or all 0, but got ", weight, " of ", total);
  return std::max(1, static_cast<int>(concurrency(executor) * weight / total));
}

}  // namespace weft::detail
