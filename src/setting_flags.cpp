#include "setting_flags.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include "fail.hpp"
#include "setting_values.hpp"

namespace weft::detail {
namespace {

void print_help(std::string_view prefix) {
  for (const char* line :
       {"num-threads=N             The threads of the default host instance",
        "device-id=N               The GPU of the default instance",
        "map-device-id-by=RULE     With no id, pick the GPU by mpi_rank (default) or at random",
        "print-configuration[=0|1] Describe the build and the machine",
        "disable-warnings[=0|1]    Print no warnings",
        "tools-libs=FILE           The Kokkos tool to load",
        "tools-args=WORDS          The tool's arguments, separated by spaces",
        "tools-help                Have the tool describe its arguments",
        "help                      Print this list"})
    std::cout << prefix << line << '\n';
}

/// Whether the word is a known flag. What is wrong with it, short of an error, goes to `warnings`.
bool take_flag(std::string_view word, bool accepts_kokkos, InitializationSettings& given,
               std::string& warnings) {
  const bool kokkos = accepts_kokkos && word.starts_with("--kokkos-");
  const std::string_view prefix = kokkos ? "--kokkos-" : "--weft-";
  if (!word.starts_with(prefix)) return false;
  const std::size_t equals = std::min(word.find('='), word.size());
  const std::string flag(word.substr(0, equals)), name = flag.substr(prefix.size());
  const std::string_view value = word.substr(std::min(equals + 1, word.size()));
  const auto is_on = [&] { return equals == word.size() || parse_switch(flag, value); };

  const bool names_tool = name == "tools-libs" || name == "tools-library";
  if (equals == word.size() && (name == "num-threads" || name == "device-id" ||
                                name == "map-device-id-by" || names_tool || name == "tools-args"))
    fail(flag, " needs a value: write ", flag, "=VALUE");
  if (name == "num-threads") {
    given.set_num_threads(parse_threads(flag.c_str(), value));
  } else if (name == "device-id") {
    given.set_device_id(parse_device(flag.c_str(), value));
  } else if (name == "map-device-id-by") {
    given.set_map_device_id_by(parse_rule(flag, value));
  } else if (name == "print-configuration") {
    given.set_print_configuration(is_on());
  } else if (name == "disable-warnings") {
    given.set_disable_warnings(is_on());
  } else if (name == "help") {
    print_help(prefix);
    if (kokkos) std::exit(EXIT_SUCCESS);
  } else if (names_tool) {
    given.set_tools_libs(std::string(value));
  } else if (name == "tools-args") {
    given.set_tools_args(std::string(value));
  } else if (name == "tools-help") {
    given.set_tools_help(is_on());
  } else if (kokkos && name == "tune-internals") {
    given.set_tune_internals(is_on());
  } else {
    warnings += "weft: ignoring the unknown flag " + flag + '\n';
    return false;
  }
  return true;
}

}  // namespace

CommandLine read_flags(int argc, char** argv, bool accepts_kokkos) {
  CommandLine line;
  bool flags_ended = false;
  for (int n = 0; n < argc; ++n) {
    flags_ended = flags_ended || std::string_view(argv[n]) == "--";
    if (flags_ended || !take_flag(argv[n], accepts_kokkos, line.given, line.warnings))
      line.kept.push_back(argv[n]);
  }
  return line;
}

}  // namespace weft::detail
