// Launches the kernels of loops, and remembers what the driver says of each.
#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "fail.hpp"
#include "gpu/queue_state.hpp"
#include "profile/hooks.hpp"

namespace weft::detail {
namespace {

constexpr unsigned least_block = 64, reducing_blocks_per_multiprocessor = 8;
constexpr int light_registers = 20;

struct Known {
  std::mutex mutex;
  std::map<std::pair<const void*, int>, Kernel> kernels;  // By address and GPU.
};

/// Never destroyed, since a static object's destructor may launch.
Known& known() {
  static Known& all = *new Known;
  return all;
}

Kernel ask_driver(const GpuQueue& queue, const char* label, const void* kernel, unsigned threads) {
  const std::string operation = "loading kernel " + quote(label);
  vendor::KernelLimits limits{};
  check(vendor::get_limits(&limits, kernel), operation.c_str());
  const auto blocks_of = [&](unsigned size) {
    int blocks = 0;
    check(vendor::count_resident_blocks(&blocks, kernel, static_cast<int>(size)),
          operation.c_str());
    return static_cast<unsigned>(std::max(blocks, 1));
  };
  // Registers go to whole blocks: with 160 for each thread, one block of 256 fits, or three of 128.
  // But blocks take time to start, so light kernels keep large ones, and a small gain is none.
  unsigned fullest = limits.numRegs > light_registers ? std::min(threads, 128U) : threads;
  for (unsigned size = fullest / 2; size >= least_block; size /= 2)
    if (blocks_of(size) * size * 8 > blocks_of(fullest) * fullest * 9) fullest = size;
  // A few blocks in one wave end far apart, so a heavy reduction takes several whole waves.
  const unsigned waves = std::max(reducing_blocks_per_multiprocessor / blocks_of(threads), 1U);
  return {threads,
          queue.multiprocessors,
          limits.numRegs,
          waves * blocks_of(threads) * queue.multiprocessors,
          vendor::may_start_early(limits),
          fullest};
}

const Kernel& look_up(const GpuQueue& queue, const char* label, const void* kernel,
                      unsigned threads) {
  const std::pair key(kernel, queue.device);
  {
    const std::lock_guard lock(known().mutex);
    if (const auto found = known().kernels.find(key); found != known().kernels.end())
      return found->second;
  }
  // The driver may load the kernel now, and wait for the GPU to do so.
  const Kernel fresh = ask_driver(queue, label, kernel, threads);
  const std::lock_guard lock(known().mutex);
  return known().kernels.emplace(key, fresh).first->second;
}

}  // namespace

const Kernel& inspect(const GpuQueue& queue, const char* label, const void* kernel,
                      unsigned threads) {
  // A loop asks once to plan its grid, and again as it launches.
  thread_local struct {
    const void* kernel;
    int device;
    const Kernel* answer;
  } latest;
  if (latest.kernel != kernel || latest.device != queue.device)
    latest = {kernel, queue.device, &look_up(queue, label, kernel, threads)};
  return *latest.answer;
}

void launch_on(const GpuQueue& queue, const char* label, const void* kernel, Grid grid,
               void** arguments) {
  const bool early = inspect(queue, label, kernel, grid.threads).may_start_early;
  const auto launch = [&] {
    check_launch(vendor::launch(kernel, dim3(grid.blocks), dim3(grid.threads), arguments,
                                grid.shared_bytes, queue.stream, early),
                 label);
  };
  if (!is_watched() || !times_kernel()) return launch();
  const std::lock_guard lock(queue.timed_launch);
  before_kernel();
  launch();
  after_kernel();
}

}  // namespace weft::detail
