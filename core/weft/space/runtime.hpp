// Starting and stopping the runtime.
#pragma once

#include <iosfwd>
#include <string>
#include <weft/base/error.hpp>
#include <weft/space/executor.hpp>

namespace weft {

/// Settings given in code. Each one that is set overrides its environment variable.
class InitializationSettings {
 public:
  InitializationSettings& set_num_threads(int threads);
  InitializationSettings& set_device_id(int device);
  /// With no device id, how a process picks its GPU: "mpi_rank", the default, by its rank among the
  /// processes of its node; or "random".
  InitializationSettings& set_map_device_id_by(const std::string& rule);
  InitializationSettings& set_print_configuration(bool print);
  InitializationSettings& set_disable_warnings(bool disable);
  /// The Kokkos tool to load, the words to pass to it, and whether it prints its help.
  InitializationSettings& set_tools_libs(const std::string& library);
  InitializationSettings& set_tools_args(const std::string& words);
  InitializationSettings& set_tools_help(bool help);
  /// Kokkos's setting. It is ignored, with a warning, since no tool tunes Weft.
  InitializationSettings& set_tune_internals(bool tune);

  bool has_num_threads() const { return threads_ > 0; }
  bool has_device_id() const { return device_ >= 0; }
  bool has_map_device_id_by() const { return !rule_.empty(); }
  bool has_print_configuration() const { return print_ >= 0; }
  bool has_disable_warnings() const { return quiet_ >= 0; }
  bool has_tools_libs() const { return has_tool_; }
  bool has_tools_args() const { return has_tool_words_; }
  bool has_tools_help() const { return tool_help_ >= 0; }
  bool has_tune_internals() const { return has_tune_; }

  int get_num_threads() const { return threads_; }
  int get_device_id() const { return device_; }
  std::string get_map_device_id_by() const { return rule_; }
  bool get_print_configuration() const { return print_ > 0; }
  bool get_disable_warnings() const { return quiet_ > 0; }
  std::string get_tools_libs() const { return tool_; }
  std::string get_tools_args() const { return tool_words_; }
  bool get_tools_help() const { return tool_help_ > 0; }
  bool get_tune_internals() const { return tune_; }

 private:
  int threads_ = 0, device_ = -1, print_ = -1, quiet_ = -1, tool_help_ = -1;
  bool has_tool_ = false, has_tool_words_ = false, has_tune_ = false, tune_ = false;
  std::string rule_, tool_, tool_words_;
};

namespace detail {

/// From now on, each setting that Kokkos has too is also read as --kokkos-* and KOKKOS_*, and
/// initialize makes the default GPU current, if there is one.
void accept_kokkos_settings() noexcept;

/// Takes over `hook`, and calls run(hook) once.
void push_finalize_hook(void (*run)(void*), void* hook);

}  // namespace detail

/// Applies the settings. Threads and GPU 0 start on first use; another GPU is made current now.
/// Throws Error for a bad value, or if Weft is initialized already.
void initialize(const InitializationSettings& settings = {});

/// The same, with the --weft-* flags, which it takes out of argv. Under the drop-in,
/// --kokkos-help ends the process once it has printed.
void initialize(int& argc, char** argv);

/// Runs the hooks, waits for all work, and frees threads, buffers and cached memory. Views may
/// outlive it.
void finalize();

/// Has finalize call hook(), while Weft still works, and before any hook that was pushed earlier. A
/// hook that throws ends the process.
template <class Hook>
void push_finalize_hook(Hook hook) {
  const auto run = [](void* stored) {
    (*static_cast<Hook*>(stored))();
    delete static_cast<Hook*>(stored);
  };
  detail::push_finalize_hook(run, new Hook(static_cast<Hook&&>(hook)));
}

bool is_initialized() noexcept;
bool is_finalized() noexcept;

/// Waits for all work in all execution spaces. Throws Error if a kernel failed.
void fence(detail::Label label = {});

/// Prints the build, the host and its GPUs; `verbose` adds the caches and the settings.
void print_configuration(std::ostream& out, bool verbose = false);

/// The threads of the default host instance.
int num_threads();
/// The GPU of the default instance; -1 in a build without one.
int device_id();
/// Whether Weft prints warnings.
bool show_warnings();

/// Initializes Weft, and finalizes it at the end of the scope.
class [[nodiscard]] ScopeGuard {
 public:
  explicit ScopeGuard(const InitializationSettings& settings = {}) { initialize(settings); }
  ScopeGuard(int& argc, char** argv) { initialize(argc, argv); }
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  /// A kernel failure that no earlier call has thrown ends the process here, with its message.
  ~ScopeGuard();
};

}  // namespace weft
