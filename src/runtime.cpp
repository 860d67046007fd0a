#include <atomic>
#include <iostream>
#include <mutex>
#include <utility>
#include <weft/base/shared.hpp>
#include <weft/machine.hpp>
#include <weft/space/allocation.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "block_cache.hpp"
#include "fail.hpp"
#include "host/thread_pool.hpp"
#include "host/topology.hpp"
#include "profile/hooks.hpp"
#include "settings.hpp"
#include "slabs.hpp"

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif
#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#else
#include "debug/device.hpp"
#endif

namespace weft {
namespace detail {
namespace {

enum class State { Fresh, Initialized, Finalized };
std::atomic<State> state = State::Fresh;

struct Hook {
  void (*run)(void*);
  void* data;
  Hook* earlier;
};
std::mutex hooks_mutex;
Hook* latest_hook = nullptr;

/// A hook may push another.
void run_hooks() noexcept {
  for (std::unique_lock lock(hooks_mutex); latest_hook != nullptr; lock.lock()) {
    const Hook hook = *latest_hook;
    delete std::exchange(latest_hook, hook.earlier);
    lock.unlock();
    hook.run(hook.data);
  }
}

void start_up() {
  place_rank();
#ifdef WEFT_ENABLE_OPENMP
  // Kokkos programs size their per-thread arrays by omp_get_max_threads().
  if (settings().kokkos) omp_set_num_threads(settings().threads);
#endif
#ifdef WEFT_ENABLE_GPU
  // The program's own calls to the vendor, and MPI's, must meet the same GPU. Kokkos programs also
  // expect its start-up to be over before their first timer.
  if ((settings().kokkos || settings().device != 0) && !gpu_info().empty())
    activate({Backend::Gpu});
#endif
  start_watching();
  keep_freed_blocks(true);
  state = State::Initialized;
  load_tool(settings().tool);
  if (settings().print_configuration) print_configuration(std::cout, true);
}

void require_uninitialized() {
  if (is_initialized()) fail("initialize: Weft is initialized already");
}

void shut_down() {
  run_hooks();
  stop_watching();
  state = State::Finalized;
  keep_freed_blocks(false);
#ifdef WEFT_ENABLE_GPU
  gpu_slabs().drop_stock();
  release_gpu_buffers();
#endif
  stop_thread_pool();
}

}  // namespace

void push_finalize_hook(void (*run)(void*), void* hook) {
  const std::lock_guard lock(hooks_mutex);
  latest_hook = new Hook{run, hook, latest_hook};
}

void Shared::release(Counted* record) noexcept {
  if (__atomic_sub_fetch(&record->owners, 1, __ATOMIC_ACQ_REL) == 0) record->destroy(record);
}

int concurrency(Executor executor) {
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) return gpu_concurrency(executor);
#else
  if (executor.backend == Backend::Debug) return DebugDevice::concurrency();
#endif
  if (executor.backend == Backend::Serial) return 1;
  return executor.threads > 0 ? executor.threads : settings().threads;
}

void fence(Executor executor) {
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) wait_for_queue(executor.queue);
#else
  if (executor.backend == Backend::Debug) debug::wait(executor);
#endif
}

void fence(Executor executor, Label label) {
  const Watch watch(executor, Wait{label.text});
  fence(executor);
}

void fence_all() {
#ifdef WEFT_ENABLE_GPU
  wait_for_gpus();
#else
  debug::wait_for_all();
#endif
}

void print_instance(std::ostream& out, const char* name, Executor executor) {
  if (!is_gpu(executor)) {
    out << name << ": " << concurrency(executor) << " threads\n";
    return;
  }
  const std::vector<GpuInfo> gpus = gpu_info();
  if (gpus.empty()) out << name << ": no GPU found\n";
  for (const GpuInfo& gpu : gpus)
    out << name << ' ' << gpu.id << ": " << gpu.name << ", " << gpu.multiprocessors
        << " multiprocessors, " << describe_bytes(gpu.memory_bytes)
        << (gpu.id == settings().device ? " (default)\n" : "\n");
}

}  // namespace detail

void initialize(const InitializationSettings& settings) {
  detail::require_uninitialized();
  detail::configure(settings);
  detail::start_up();
}

void initialize(int& argc, char** argv) {
  detail::require_uninitialized();
  detail::configure(argc, argv);
  detail::start_up();
}

void finalize() {
  if (!is_initialized()) detail::fail("finalize: Weft is not initialized");
  detail::run_hooks();
  try {
    // A Kokkos program's tool expects to hear of this wait.
    detail::settings().kokkos ? fence("finalize") : detail::fence_all();
  } catch (const Error&) {
    detail::shut_down();
    throw;
  }
  detail::shut_down();
}

void fence(detail::Label label) {
  const detail::Watch watch(executor_of(DefaultExecutionSpace()), detail::Wait{label.text});
  detail::fence_all();
}

bool is_initialized() noexcept { return detail::state == detail::State::Initialized; }
bool is_finalized() noexcept { return detail::state == detail::State::Finalized; }

int num_threads() { return detail::concurrency(detail::default_host); }
bool show_warnings() { return detail::settings().warnings; }

int device_id() {
  return detail::runs_on_gpu<DefaultExecutionSpace> ? detail::settings().device : -1;
}

ScopeGuard::~ScopeGuard() {
  if (!is_initialized()) return;
  try {
#ifdef WEFT_ENABLE_GPU
    if (detail::gpu_failure_was_thrown()) detail::shut_down();
#endif
    if (is_initialized()) finalize();
  } catch (const Error& error) {
    detail::abort_process(error.what());
  }
}

void print_configuration(std::ostream& out, bool verbose) {
  const HostInfo host = host_info();
  const char* space = DefaultExecutionSpace::name();
#ifndef WEFT_ENABLE_GPU
  if (detail::debug_device_is_default) space = DebugDevice::name();
#endif
  out << "Weft " WEFT_VERSION_STRING ", default space " << space << '\n'
      << "Host: " << host.name << ", " << host.cores << " cores, " << host.hardware_threads
      << " hardware threads, " << host.numa_nodes << " NUMA nodes, "
      << detail::describe_bytes(host.memory_bytes) << '\n';
  if (verbose) {
    for (const CacheInfo& cache : host.caches)
      out << "  L" << cache.level << ": " << cache.instances << " x "
          << detail::describe_bytes(cache.bytes) << '\n';
    if (host.cpu_quota > 0) out << "  CPU quota: " << host.cpu_quota << '\n';
  }
  DefaultHostExecutionSpace().print_configuration(out);
  if (detail::runs_on_gpu<DefaultExecutionSpace>) DefaultExecutionSpace().print_configuration(out);
  if (verbose) {
    const detail::Settings& now = detail::settings();
    out << "Box loops follow layouts: " << (now.follow_layout ? "yes" : "no") << '\n'
        << "Small loops run solo: " << (now.solo_loops ? "yes" : "no") << '\n'
        << "Threads bound: " << (now.bind ? *now.bind ? "yes" : "no" : "if they fill the host")
        << '\n'
        << "Cache of freed blocks: "
        << (now.cache_bytes ? detail::describe_bytes(*now.cache_bytes) : "a share of each memory")
        << '\n';
  }
}

}  // namespace weft
