// Fits a league of teams to a GPU's blocks.
#include <algorithm>
#include <bit>
#include <weft/backend/gpu/team_plan.hpp>
#include <weft/backend/host/walk.hpp>

#include "fail.hpp"
#include "gpu/queue_state.hpp"

namespace weft::detail {
namespace {

vendor::KernelLimits limits_of(const void* kernel) {
  vendor::KernelLimits limits{};
  check(vendor::get_limits(&limits, kernel), "asking for a kernel's limits");
  return limits;
}

}  // namespace

TeamPlan plan_teams(const League& league, Workspace& workspace, unsigned most_blocks) {
  GpuQueue& queue = workspace.queue();
  const vendor::Properties& gpu = properties_of(queue.device);
  const std::int64_t threads = std::int64_t{league.team_size} * league.vector_length;
  if (threads > gpu.maxThreadsPerBlock)
    fail("kernel ", quote(league.label), ": a team of ", league.team_size, " threads with ",
         league.vector_length, " lanes each exceeds the ", gpu.maxThreadsPerBlock, " of a block");

  TeamPlan plan{{std::min<unsigned>(league.size, most_blocks), static_cast<unsigned>(threads),
                 league.scratch(0)},
                league.size,
                std::countr_zero(static_cast<unsigned>(league.vector_length)),
                nullptr,
                league.scratch(1)};
  if (plan.large_bytes > 0) {
    // Each block has scratch of its own, so there are no more than can run at once.
    constexpr std::size_t most_blocks_per_multiprocessor = 32, share_of_memory = 16;
    const std::size_t resident =
        queue.multiprocessors * std::min<std::size_t>(gpu.maxThreadsPerMultiProcessor / threads,
                                                      most_blocks_per_multiprocessor);
    const std::size_t affordable = gpu.totalGlobalMem / share_of_memory / plan.large_pitch();
    plan.grid.blocks = static_cast<unsigned>(
        std::min<std::size_t>(plan.grid.blocks, std::clamp<std::size_t>(affordable, 1, resident)));
    const RunningKernel running(league.label);
    plan.large_scratch = static_cast<char*>(
        queue.scratch.reserve(plan.grid.blocks * plan.large_pitch(), queue.stream));
  }
  return plan;
}

int most_threads_of(Executor executor, const void* kernel) {
  activate(executor);
  return limits_of(kernel).maxThreadsPerBlock;
}

void admit_teams(const League& league, const void* kernel, const Grid& grid, unsigned bound) {
  // Most launches fit for certain, and need not ask the driver.
  if (grid.threads <= (bound > 0 ? bound : always_fitting_threads) &&
      grid.shared_bytes <= most_scratch(Backend::Gpu, 0))
    return;
  const vendor::KernelLimits limits = limits_of(kernel);
  if (grid.threads > static_cast<unsigned>(limits.maxThreadsPerBlock))
    fail("kernel ", quote(league.label), ": its teams have ", grid.threads,
         " GPU threads, but its registers and LaunchBounds allow ", limits.maxThreadsPerBlock);
  const std::size_t room =
      vendor::most_shared_bytes(properties_of(native_device(league.executor))) -
      limits.sharedSizeBytes;
  if (grid.shared_bytes > room)
    fail("kernel ", quote(league.label), ": its teams ask for ", grid.shared_bytes,
         " bytes of scratch at level 0, but a block has ", room, ": use level 1");
  if (grid.shared_bytes > static_cast<std::size_t>(limits.maxDynamicSharedSizeBytes))
    check(vendor::allow_shared_bytes(kernel, static_cast<int>(room)), "raising a kernel's scratch");
}

}  // namespace weft::detail
