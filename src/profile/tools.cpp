#include "profile/tools.hpp"

#include <dlfcn.h>

#include <cstring>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>
#include <weft/space/gpu_spaces.hpp>

#include "profile/names.hpp"
#include "settings.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#endif

namespace weft {
namespace detail::profile {
namespace {

constexpr std::uint64_t interface_version = 20240906;

std::atomic<bool> tool_loaded = false, tool_needs_fences = false;

/// What pause_tools took away.
constinit Callbacks paused;

/// A kernel's failure is left for the program's own next wait.
void wait_for_all(std::uint32_t /*device*/ = 0) noexcept {
#ifdef WEFT_ENABLE_GPU
  if (!is_recording_graph()) wait_for_gpus_quietly();
#endif
}

template <class Function>
Function symbol(void* library, const char* name) {
  return reinterpret_cast<Function>(dlsym(library, (std::string("kokkosp_") + name).c_str()));
}

template <class... Arguments>
void call(void* library, const char* name, Arguments... arguments) {
  if (const auto function = symbol<void (*)(Arguments...)>(library, name)) function(arguments...);
}

void pass_arguments(void* library, const ToolSettings& tool) {
  std::istringstream text(tool.words);
  std::vector<std::string> words{tool.program};
  words.insert(words.end(), std::istream_iterator<std::string>(text), {});
  // A tool may keep these pointers.
  static auto& kept = *new std::vector<std::string>;
  static auto& argv = *new std::vector<char*>;
  kept = std::move(words);
  argv.clear();
  for (std::string& word : kept) argv.push_back(word.data());
  argv.push_back(nullptr);
  if (tool.help)
    call(library, "print_help", argv[0]);
  else
    call(library, "parse_args", static_cast<int>(kept.size()), argv.data());
}

/// Takes the tool's callbacks. Null if there is no tool.
void* load_library(const ToolSettings& tool) {
  const std::size_t end = tool.libraries.find(';');
  const std::string path = tool.libraries.substr(0, end);
  if (path.empty()) return nullptr;
  // It is never closed: a tool may have left handlers for the exit.
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) {
    std::cerr << "weft: cannot load the tool '" << path << "': " << dlerror() << '\n';
    return nullptr;
  }
  // Tools such as the sampler read the rest of the list, and load it themselves.
#define WEFT_LOAD(Type, name) \
  if (const auto found = symbol<Type>(library, #name)) callbacks.name = found;
  WEFT_FOR_EACH_CALLBACK(WEFT_LOAD)
#undef WEFT_LOAD
  tool_loaded = true;
  update_watched();
  return library;
}

}  // namespace

constinit Callbacks callbacks;

std::unique_lock<std::recursive_mutex> take_turn() {
  static std::recursive_mutex mutex;
  return tool_loaded ? std::unique_lock(mutex) : std::unique_lock<std::recursive_mutex>();
}

void fence_for_tool() noexcept {
  if (tool_needs_fences) wait_for_all();
}

Profiling::SpaceHandle handle_of(Memory memory) {
  Profiling::SpaceHandle space{};
  std::strncpy(space.name, name_of(memory), sizeof(space.name) - 1);
  return space;
}

std::uint32_t device_word(Executor executor) {
#ifdef WEFT_ENABLE_HIP
  constexpr std::uint32_t types[] = {0, 1, 6, 3, 0};
#else
  constexpr std::uint32_t types[] = {0, 1, 6, 2, 0};
#endif
  constexpr std::uint32_t instances = 1 << 17, devices = 1 << 7;
  std::uint32_t device = 0;
#ifdef WEFT_ENABLE_GPU
  if (is_gpu(executor)) device = native_device(executor) % devices;
#endif
  // The default instance is 1. No table numbers the others, so what tells them apart does.
  const std::uintptr_t mark =
      reinterpret_cast<std::uintptr_t>(executor.queue) / 16 + executor.threads;
  const auto instance = static_cast<std::uint32_t>(mark == 0 ? 1 : 2 + mark % (instances - 2));
  return (types[static_cast<int>(executor.backend)] * devices + device) * instances + instance;
}

bool open_tool(const ToolSettings& tool) {
  void* const library = load_library(tool);
  tell(callbacks.init_library, 0, interface_version, std::uint32_t{0}, nullptr);
  Profiling::ToolSettings requests;
  requests.requires_global_fencing = library != nullptr;
  tell(callbacks.request_tool_settings, std::uint32_t{1}, &requests);
  tool_needs_fences = requests.requires_global_fencing;
  tell(callbacks.provide_tool_programming_interface, std::uint32_t{1},
       Profiling::ToolProgrammingInterface{wait_for_all});
  if (library != nullptr) pass_arguments(library, tool);
  // A Kokkos program's tool would otherwise take the run for one of Kokkos.
  if (settings().kokkos) tell(callbacks.declare_metadata, "Weft version", WEFT_VERSION_STRING);
  return library != nullptr;
}

void close_tool() noexcept {
  const auto turn = take_turn();
  tell(callbacks.finalize_library);
#define WEFT_REMOVE(Type, name) callbacks.name = paused.name = nullptr;
  WEFT_FOR_EACH_CALLBACK(WEFT_REMOVE)
#undef WEFT_REMOVE
  tool_loaded = tool_needs_fences = false;
}

bool has_callbacks() {
#define WEFT_IS_SET(Type, name) callbacks.name != nullptr ||
  return WEFT_FOR_EACH_CALLBACK(WEFT_IS_SET) tool_loaded;
#undef WEFT_IS_SET
}

}  // namespace detail::profile

#define WEFT_SETTER(setter, name)                                        \
  void Profiling::set_##setter##_callback(                               \
      decltype(detail::profile::Callbacks::name)::value_type callback) { \
    detail::profile::callbacks.name = callback;                          \
    detail::profile::update_watched();                                   \
  }
WEFT_SETTER(allocate_data, allocate_data)
WEFT_SETTER(deallocate_data, deallocate_data)
WEFT_SETTER(push_region, push_profile_region)
WEFT_SETTER(pop_region, pop_profile_region)
WEFT_SETTER(profile_event, profile_event)
WEFT_SETTER(begin_parallel_for, begin_parallel_for)
WEFT_SETTER(end_parallel_for, end_parallel_for)
WEFT_SETTER(begin_parallel_reduce, begin_parallel_reduce)
WEFT_SETTER(end_parallel_reduce, end_parallel_reduce)
WEFT_SETTER(begin_parallel_scan, begin_parallel_scan)
WEFT_SETTER(end_parallel_scan, end_parallel_scan)
WEFT_SETTER(begin_fence, begin_fence)
WEFT_SETTER(end_fence, end_fence)
WEFT_SETTER(begin_deep_copy, begin_deep_copy)
WEFT_SETTER(end_deep_copy, end_deep_copy)
WEFT_SETTER(create_profile_section, create_profile_section)
WEFT_SETTER(start_profile_section, start_profile_section)
WEFT_SETTER(stop_profile_section, stop_profile_section)
WEFT_SETTER(destroy_profile_section, destroy_profile_section)
WEFT_SETTER(dual_view_sync, dual_view_sync)
WEFT_SETTER(dual_view_modify, dual_view_modify)
WEFT_SETTER(declare_metadata, declare_metadata)
WEFT_SETTER(init, init_library)
WEFT_SETTER(request_tool_settings, request_tool_settings)
WEFT_SETTER(provide_tool_programming_interface, provide_tool_programming_interface)
WEFT_SETTER(finalize, finalize_library)

void Profiling::pause_tools() {
  using namespace detail::profile;
  const auto turn = take_turn();
#define WEFT_SET_ASIDE(Type, name) paused.name = callbacks.name.exchange(nullptr);
  WEFT_FOR_EACH_CALLBACK(WEFT_SET_ASIDE)
#undef WEFT_SET_ASIDE
  update_watched();
}

void Profiling::resume_tools() {
  using namespace detail::profile;
  const auto turn = take_turn();
#define WEFT_PUT_BACK(Type, name) \
  if (const auto kept = paused.name.exchange(nullptr)) callbacks.name = kept;
  WEFT_FOR_EACH_CALLBACK(WEFT_PUT_BACK)
#undef WEFT_PUT_BACK
  update_watched();
}

}  // namespace weft
