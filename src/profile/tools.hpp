// The callbacks of the Kokkos Tools interface, which a loaded tool or the program itself sets.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <weft/space/executor.hpp>
#include <weft/space/profiling.hpp>

namespace weft::detail {
struct ToolSettings;
}

namespace weft::detail::profile {

/// X(type, the tool's symbol after "kokkosp_") for each callback.
#define WEFT_FOR_EACH_CALLBACK(X)                                  \
  X(Profiling::BeginCallback, begin_parallel_for)                  \
  X(Profiling::BeginCallback, begin_parallel_reduce)               \
  X(Profiling::BeginCallback, begin_parallel_scan)                 \
  X(Profiling::BeginCallback, begin_fence)                         \
  X(Profiling::EndCallback, end_parallel_for)                      \
  X(Profiling::EndCallback, end_parallel_reduce)                   \
  X(Profiling::EndCallback, end_parallel_scan)                     \
  X(Profiling::EndCallback, end_fence)                             \
  X(Profiling::CopyCallback, begin_deep_copy)                      \
  X(void (*)(), end_deep_copy)                                     \
  X(Profiling::MemoryCallback, allocate_data)                      \
  X(Profiling::MemoryCallback, deallocate_data)                    \
  X(void (*)(const char*), push_profile_region)                    \
  X(void (*)(), pop_profile_region)                                \
  X(void (*)(const char*), profile_event)                          \
  X(void (*)(const char*, std::uint32_t*), create_profile_section) \
  X(void (*)(std::uint32_t), start_profile_section)                \
  X(void (*)(std::uint32_t), stop_profile_section)                 \
  X(void (*)(std::uint32_t), destroy_profile_section)              \
  X(void (*)(const char*, const void*, bool), dual_view_sync)      \
  X(void (*)(const char*, const void*, bool), dual_view_modify)    \
  X(void (*)(const char*, const char*), declare_metadata)          \
  X(void (*)(), finalize_library)                                  \
  X(Profiling::InitCallback, init_library)                         \
  X(Profiling::SettingsCallback, request_tool_settings)            \
  X(Profiling::InterfaceCallback, provide_tool_programming_interface)

struct Callbacks {
#define WEFT_MEMBER(Type, name) std::atomic<Type> name = nullptr;
  WEFT_FOR_EACH_CALLBACK(WEFT_MEMBER)
#undef WEFT_MEMBER
};

extern Callbacks callbacks;

/// Tools are not written for threads, so while one is loaded, calls take turns.
std::unique_lock<std::recursive_mutex> take_turn();

template <class Callback, class... Arguments>
void tell(const std::atomic<Callback>& slot, Arguments... arguments) {
  if (slot == nullptr) return;
  const auto turn = take_turn();
  if (const Callback callback = slot) callback(arguments...);
}

/// Waits for all GPU work, if a tool is loaded and has not said that it can do without.
void fence_for_tool() noexcept;

/// As tell, for the callbacks at which a tool reads its clock.
template <class Callback, class... Arguments>
void fence_and_tell(const std::atomic<Callback>& slot, Arguments... arguments) {
  if (slot != nullptr) fence_for_tool();
  tell(slot, arguments...);
}

Profiling::SpaceHandle handle_of(Memory memory);
/// The back end, the GPU and the instance, packed as tools expect them.
std::uint32_t device_word(Executor executor);

/// Loads the tool, if one is named, and makes the calls of start-up. Returns whether it loaded.
bool open_tool(const ToolSettings& tool);
/// Finalizes the tool, if there is one, and removes all callbacks.
void close_tool() noexcept;

/// Call it after a change to the callbacks.
void update_watched() noexcept;
/// Whether any callback is set.
bool has_callbacks();

}  // namespace weft::detail::profile
