// Names for parts of a run, which the profiler and Kokkos tools show, and in a CUDA build Nsight
// too. None of these calls waits for the GPU, unless a tool needs that.
#pragma once

#include <cstdint>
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

// A section need not nest, and may start and stop any number of times, on any thread. To start an
// id that no section has throws Error; to stop or destroy one does nothing.
void createProfileSection(detail::Label name, std::uint32_t* id);
void startSection(std::uint32_t id);
void stopSection(std::uint32_t id) noexcept;
void destroyProfileSection(std::uint32_t id) noexcept;

/// A section that lasts as long as this object.
class [[nodiscard]] ProfilingSection {
 public:
  explicit ProfilingSection(detail::Label name) { createProfileSection(name, &id_); }
  ProfilingSection(const ProfilingSection&) = delete;
  ProfilingSection& operator=(const ProfilingSection&) = delete;
  ~ProfilingSection() { destroyProfileSection(id_); }

  void start() { startSection(id_); }
  void stop() noexcept { stopSection(id_); }

 private:
  std::uint32_t id_ = 0;
};

/// Passes a fact about the run to the tool, and to the trace.
void declareMetadata(detail::Label key, detail::Label value);
/// Whether a tool, a callback or the profiler listens, so that names are worth building.
bool profileLibraryLoaded();

/// The name() of a memory space.
struct SpaceHandle {
  char name[64];
};

using MemoryCallback = void (*)(SpaceHandle space, const char* label, const void* data,
                                std::uint64_t bytes);
/// It may set `id`, which the matching EndCallback then gets.
using BeginCallback = void (*)(const char* name, std::uint32_t device, std::uint64_t* id);
using EndCallback = void (*)(std::uint64_t id);
using CopyCallback = void (*)(SpaceHandle to, const char* to_label, const void* to_data,
                              SpaceHandle from, const char* from_label, const void* from_data,
                              std::uint64_t bytes);
using DualViewCallback = void (*)(const char* label, const void* data, bool on_device);

// Tools are compiled against these layouts, padding included.
struct ToolSettings {
  bool requires_global_fencing = true;
  bool padding[255] = {};
};
struct ToolProgrammingInterface {
  void (*fence)(std::uint32_t device);
  void (*padding[31])() = {};
};
/// Weft passes none.
struct DeviceInfo {
  std::size_t deviceID;
};

// initialize calls these three, in this order, so set them before it.
using InitCallback = void (*)(int load_order, std::uint64_t version, std::uint32_t count,
                              DeviceInfo* devices);
using SettingsCallback = void (*)(std::uint32_t count, ToolSettings* settings);
using InterfaceCallback = void (*)(std::uint32_t count, ToolProgrammingInterface actions);

// Each replaces the earlier callback, or the tool's, and null removes it, as finalize does. A
// callback runs on the thread that caused it, and must not throw.
void set_allocate_data_callback(MemoryCallback callback);
void set_deallocate_data_callback(MemoryCallback callback);
void set_push_region_callback(void (*callback)(const char* name));
void set_pop_region_callback(void (*callback)());
void set_profile_event_callback(void (*callback)(const char* name));
void set_begin_parallel_for_callback(BeginCallback callback);
void set_end_parallel_for_callback(EndCallback callback);
void set_begin_parallel_reduce_callback(BeginCallback callback);
void set_end_parallel_reduce_callback(EndCallback callback);
void set_begin_parallel_scan_callback(BeginCallback callback);
void set_end_parallel_scan_callback(EndCallback callback);
void set_begin_fence_callback(BeginCallback callback);
void set_end_fence_callback(EndCallback callback);
void set_begin_deep_copy_callback(CopyCallback callback);
void set_end_deep_copy_callback(void (*callback)());
void set_create_profile_section_callback(void (*callback)(const char* name, std::uint32_t* id));
void set_start_profile_section_callback(void (*callback)(std::uint32_t id));
void set_stop_profile_section_callback(void (*callback)(std::uint32_t id));
void set_destroy_profile_section_callback(void (*callback)(std::uint32_t id));
void set_dual_view_sync_callback(DualViewCallback callback);
void set_dual_view_modify_callback(DualViewCallback callback);
void set_declare_metadata_callback(void (*callback)(const char* key, const char* value));
void set_init_callback(InitCallback callback);
void set_request_tool_settings_callback(SettingsCallback callback);
void set_provide_tool_programming_interface_callback(InterfaceCallback callback);
void set_finalize_callback(void (*callback)());

/// Removes all callbacks, the tool's too, and keeps them for resume_tools to put back.
void pause_tools();
void resume_tools();

}  // namespace weft::Profiling
