// Names for parts of a run. In a CUDA build, Nsight shows them as NVTX ranges and marks. None of
// these calls waits for the GPU.
#pragma once

#include <cstdint>
#include <string>
#include <weft/base/error.hpp>

namespace weft::Profiling {

/// Regions nest, on each thread by itself.
void pushRegion(detail::Label name);
/// Ends the calling thread's latest region. With none open it does nothing.
void popRegion() noexcept;
void markEvent(detail::Label name);

/// A region that lasts as long as this object.
class [[nodiscard]] ScopedRegion {
 public:
  explicit ScopedRegion(detail::Label name) { pushRegion(name); }
  ScopedRegion(const ScopedRegion&) = delete;
  ScopedRegion& operator=(const ScopedRegion&) = delete;
  ~ScopedRegion() { popRegion(); }
};

/// A range that need not nest, and may start and stop any number of times, on any thread.
class [[nodiscard]] ProfilingSection {
 public:
  explicit ProfilingSection(detail::Label name) : name_(name.text) {}
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;
  ~ProfilingSection() { stop(); }

  void start();
  void stop() noexcept;

 private:
  std::string name_;
  std::uint64_t range_ = 0;
  bool running_ = false;
};

/// The name() of a memory space.
struct SpaceHandle {
  char name[64];
};

using MemoryCallback = void (*)(SpaceHandle space, const char* label, const void* data,
                                std::uint64_t bytes);

// Each replaces the earlier callback, and null removes it, as finalize does. A callback runs on the
// thread that caused it, and must not throw.
void set_allocate_data_callback(MemoryCallback callback);
void set_deallocate_data_callback(MemoryCallback callback);
void set_push_region_callback(void (*callback)(const char* name));
void set_pop_region_callback(void (*callback)());
void set_profile_event_callback(void (*callback)(const char* name));

}  // namespace weft::Profiling
