// The runtime's settings: from the environment, overridden by code or the command line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <weft/space/runtime.hpp>

namespace weft::detail {

struct ProfileSettings {
  bool on = false;
  bool all = false;   ///< Whether the report leaves nothing out for being minor.
  std::string trace;  ///< The file's name as given; empty for none.
};

struct ToolSettings {
  std::string libraries;  ///< Separated by semicolons; empty for none.
  std::string program = "program", words;
  bool help = false;
};

struct Settings {
  int threads = 1;
  int device = 0;
  bool print_configuration = false;
  bool kokkos = false;  ///< Whether the program uses the drop-in.
  bool warnings = true;
  bool follow_layout = true;
  bool solo_loops = true;
  std::optional<bool> bind;                ///< Unset: bind if the threads fill the processors.
  std::optional<bool> mpi_gpu_aware;       ///< Unset: ask the MPI library.
  std::optional<std::size_t> cache_bytes;  ///< Unset: a share of each memory.
  std::optional<std::size_t> pin_bytes;    ///< Unset: a share of the host's memory.
  std::uint64_t debug_seed = 0;
  ToolSettings tool;
};

/// Read from the environment on first use, so that Weft also works before initialize.
const Settings& settings();

/// Read from the environment at each call. A bad value throws Error.
ProfileSettings profile_settings();

/// Reads the environment again, and puts `given` above it. A bad value throws and changes nothing.
void configure(const InitializationSettings& given);

/// The same with the --weft-* flags, which it takes out of argv. An unknown one stays, with a
/// warning.
void configure(int& argc, char** argv);

}  // namespace weft::detail
