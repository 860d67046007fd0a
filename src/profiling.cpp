#include "profiling.hpp"

#include <atomic>
#include <cstring>
#include <weft/space/gpu_spaces.hpp>
#include <weft/space/profiling.hpp>

#if defined(WEFT_ENABLE_CUDA) && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#define WEFT_NVTX(call) call
#else
#define WEFT_NVTX(call)
#endif

namespace weft {
namespace {

std::atomic<Profiling::MemoryCallback> on_allocate, on_deallocate;
std::atomic<void (*)(const char*)> on_push, on_event;
std::atomic<void (*)()> on_pop;
thread_local int open_regions = 0;

const char* space_name([[maybe_unused]] detail::Memory memory) {
#ifdef WEFT_ENABLE_GPU
  if (memory == detail::Memory::Device) return DefaultExecutionSpace::memory_space::name();
  if (memory == detail::Memory::Managed) return SharedSpace::name();
  if (memory == detail::Memory::Pinned) return SharedHostPinnedSpace::name();
#endif
  return HostSpace::name();
}

void report(Profiling::MemoryCallback callback, detail::Memory memory, const char* label,
            const void* data, std::size_t bytes) {
  if (callback == nullptr) return;
  Profiling::SpaceHandle space{};
  std::strncpy(space.name, space_name(memory), sizeof(space.name) - 1);
  callback(space, label, data, bytes);
}

}  // namespace

namespace detail {

void report_allocation(Memory memory, const char* label, const void* data, std::size_t bytes) {
  report(on_allocate, memory, label, data, bytes);
}

void report_deallocation(Memory memory, const char* label, const void* data, std::size_t bytes) {
  report(on_deallocate, memory, label, data, bytes);
}

void remove_callbacks() noexcept {
  on_allocate = on_deallocate = nullptr;
  on_push = on_event = nullptr;
  on_pop = nullptr;
}

}  // namespace detail

namespace Profiling {

void pushRegion(detail::Label name) {
  ++open_regions;
  WEFT_NVTX(nvtxRangePushA(name.text));
  if (const auto callback = on_push.load()) callback(name.text);
}

void popRegion() noexcept {
  if (open_regions == 0) return;
  --open_regions;
  if (const auto callback = on_pop.load()) callback();
  WEFT_NVTX(nvtxRangePop());
}

void markEvent(detail::Label name) {
  WEFT_NVTX(nvtxMarkA(name.text));
  if (const auto callback = on_event.load()) callback(name.text);
}

void ProfilingSection::start() {
  stop();
  WEFT_NVTX(range_ = nvtxRangeStartA(name_.c_str()));
  running_ = true;
}

void ProfilingSection::stop() noexcept {
  if (!running_) return;
  WEFT_NVTX(nvtxRangeEnd(range_));
  range_ = 0;
  running_ = false;
}

void set_allocate_data_callback(MemoryCallback callback) { on_allocate = callback; }
void set_deallocate_data_callback(MemoryCallback callback) { on_deallocate = callback; }
void set_push_region_callback(void (*callback)(const char*)) { on_push = callback; }
void set_pop_region_callback(void (*callback)()) { on_pop = callback; }
void set_profile_event_callback(void (*callback)(const char*)) { on_event = callback; }

}  // namespace Profiling
}  // namespace weft
