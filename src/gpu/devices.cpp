// Finds the GPUs, starts each on first use, and waits for them.
#include <atomic>
#include <deque>
#include <weft/machine.hpp>
#include <weft/space/gpu_spaces.hpp>

#include "fail.hpp"
#include "gpu/queue_state.hpp"
#include "settings.hpp"

namespace weft {
namespace detail {
namespace {

struct Gpu {
  vendor::Properties properties{};
  GpuQueue queue;  // The default one. This record holds a share of it for good.
  std::once_flag starting;
  std::atomic<bool> started = false;
};

struct Machine {
  vendor::Status status = vendor::success;
  std::deque<Gpu> gpus;
};

std::atomic<int> gpus_started = 0;

/// Never destroyed, since static Views may be freed after everything else.
Machine& machine() {
  static Machine& found = *[] {
    auto* const result = new Machine;
    int count = 0;
    result->status = vendor::count_devices(&count);
    for (int id = 0; result->status == vendor::success && id < count; ++id)
      result->status = vendor::get_properties(&result->gpus.emplace_back().properties, id);
    if (result->status != vendor::success) {
      result->gpus.clear();
      vendor::clear_error();
    }
    return result;
  }();
  return found;
}

void make_current(int device) {
  int current = -1;
  if (vendor::get_device(&current) != vendor::success || current != device)
    check(vendor::set_device(device), "selecting a GPU");
}

Gpu& find(int device) {
  Machine& all = machine();
  if (all.gpus.empty())
    fail("no ", vendor::name, " GPU was found (", vendor::describe(all.status), ')');
  if (device < 0 || device >= static_cast<int>(all.gpus.size()))
    fail("there is no GPU ", device, ": this machine has ", all.gpus.size(), ", numbered from 0");
  return all.gpus[device];
}

Gpu& start(int device) {
  Gpu& gpu = find(device);
  if (gpu.started.load(std::memory_order_acquire)) return gpu;
  std::call_once(gpu.starting, [&] {
    check(vendor::set_device(device), "starting the GPU");
    check(vendor::create_stream(&gpu.queue.stream), "starting the GPU");
    gpu.queue.device = device;
    gpu.queue.multiprocessors = gpu.properties.multiProcessorCount;
    gpu.started.store(true, std::memory_order_release);
    ++gpus_started;
  });
  return gpu;
}

/// The first failure, if any. The calling thread's current GPU stays as it was.
vendor::Status wait_for_started() noexcept {
  if (gpus_started == 0) return vendor::success;
  int before = 0;
  vendor::Status result = vendor::get_device(&before);
  for (const Gpu& gpu : machine().gpus) {
    if (!gpu.started) continue;
    const bool elsewhere = gpu.queue.device != before;
    if (elsewhere) (void)vendor::set_device(gpu.queue.device);
    const vendor::Status status = vendor::wait_for_device();
    if (result == vendor::success) result = status;
    if (elsewhere) (void)vendor::set_device(before);
  }
  return result;
}

}  // namespace

__thread Diversion* diversion = nullptr;
bool is_recording_graph() { return diversion != nullptr; }

int default_device() { return settings().device; }

GpuQueue& activate(Executor executor) {
  GpuQueue& queue = executor.queue != nullptr ? *executor.queue : start(default_device()).queue;
  make_current(queue.device);
  return diversion != nullptr && diversion->from == &queue ? *diversion->to : queue;
}

vendor::Stream stream_of(const GpuQueue& queue) { return queue.stream; }
int multiprocessors_of(const GpuQueue& queue) { return queue.multiprocessors; }
int device_of(const GpuQueue& queue) { return queue.device; }
void* native_stream(Executor executor) { return activate(executor).stream; }

int native_device(Executor executor) {
  return executor.queue != nullptr ? executor.queue->device : default_device();
}

Executor gpu_executor(const Shared& queue) {
  return {Backend::Gpu, 0, static_cast<GpuQueue*>(queue.record())};
}

Shared queue_on_device(int device) {
  return device == default_device() ? Shared() : Shared::borrow(&start(device).queue);
}

Shared queue_on_stream(void* stream) {
  int device = default_device();
  if (!machine().gpus.empty()) check(vendor::get_device(&device), "finding a stream's GPU");
  const GpuQueue& standard = start(device).queue;
  auto* const queue = new GpuQueue;
  queue->destroy = [](Counted* counted) noexcept { delete static_cast<GpuQueue*>(counted); };
  queue->device = device;
  queue->multiprocessors = standard.multiprocessors;
  queue->stream = static_cast<vendor::Stream>(stream);
  return Shared(queue);
}

Shared queue_on_new_stream(int device) {
  make_current(start(device).queue.device);
  vendor::Stream stream = nullptr;
  check(vendor::create_stream(&stream), "creating a stream");
  Shared owner = queue_on_stream(stream);
  owner.record()->destroy = [](Counted* counted) noexcept {
    auto* const queue = static_cast<GpuQueue*>(counted);
    (void)vendor::destroy_stream(queue->stream);  // Its work still finishes.
    delete queue;
  };
  return owner;
}

int device_near(const void* pointer) {
  int device = -1;
  if (machine().gpus.size() > 1 && vendor::device_of(&device, pointer) != vendor::success)
    vendor::clear_error();
  return device >= 0 ? device : default_device();
}

Executor executor_near(const void* pointer) {
  return gpu_executor(queue_on_device(device_near(pointer)));
}

int gpu_concurrency(Executor executor) {
  const vendor::Properties& gpu = find(native_device(executor)).properties;
  return gpu.multiProcessorCount * gpu.maxThreadsPerMultiProcessor;
}

const vendor::Properties& properties_of(int device) { return find(device).properties; }

void wait_for_queue(GpuQueue* queue) {
  if (queue == nullptr && gpus_started == 0) return;
  const GpuQueue& active = activate({Backend::Gpu, 0, queue});
  if (active.graph_memory == nullptr) check_wait(vendor::wait_for_stream(active.stream));
}

void wait_for_gpus() {
  if (diversion != nullptr)
    fail("it waits for the whole GPU, as fence() and a deep_copy with no instance do");
  check_wait(wait_for_started());
}

void wait_for_gpus_quietly() noexcept {
  if (diversion == nullptr)
    (void)wait_for_started();
  else
    diversion->memory_was_freed = true;
}

void release_gpu_buffers() noexcept {
  if (gpus_started == 0) return;
  for (Gpu& gpu : machine().gpus) gpu.queue.release_buffers();
}

}  // namespace detail

std::vector<GpuInfo> gpu_info() {
  std::vector<GpuInfo> result;
  for (const detail::Gpu& gpu : detail::machine().gpus) {
    const detail::vendor::Properties& p = gpu.properties;
    result.push_back({static_cast<int>(result.size()), p.name, p.multiProcessorCount, p.warpSize,
                      p.sharedMemPerBlock, static_cast<std::size_t>(p.l2CacheSize),
                      p.totalGlobalMem});
  }
  return result;
}

std::size_t gpu_available_bytes(int id) {
  detail::activate(detail::gpu_executor(detail::queue_on_device(id)));
  std::size_t free = 0, total = 0;
  detail::check(detail::vendor::get_memory(&free, &total), "asking for the GPU's free memory");
  return free;
}

}  // namespace weft
