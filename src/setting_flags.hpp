// The runtime's flags on a command line.
#pragma once

#include <string>
#include <vector>
#include <weft/space/runtime.hpp>

namespace weft::detail {

struct CommandLine {
  InitializationSettings given;
  std::vector<char*> kept;  ///< The words that are the program's own.
  std::string warnings;
};

/// Reads the --weft-* flags before any "--", and --kokkos-* if accepted. A bad value throws Error.
CommandLine read_flags(int argc, char** argv, bool accepts_kokkos);

}  // namespace weft::detail
