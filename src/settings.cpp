#include "settings.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string_view>
#include <weft/machine.hpp>
#include <weft/space/host_spaces.hpp>

#include "fail.hpp"
#include "host/topology.hpp"
#include "local_rank.hpp"
#include "setting_flags.hpp"
#include "setting_values.hpp"

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

namespace weft {
namespace detail {
namespace {

bool accepts_kokkos = false;

/// An empty variable counts as unset.
template <class Parse>
auto variable(const char* name, Parse parse) -> std::optional<decltype(parse(name, ""))> {
  const char* const text = std::getenv(name);
  if (text == nullptr || *text == '\0') return std::nullopt;
  return parse(name, text);
}

/// WEFT_<name>, or else KOKKOS_<name> if that is accepted.
template <class Parse>
auto either_variable(const std::string& name, Parse parse) {
  const auto own = variable(("WEFT_" + name).c_str(), parse);
  return own || !accepts_kokkos ? own : variable(("KOKKOS_" + name).c_str(), parse);
}

int default_threads() {
  if (const auto threads = either_variable("NUM_THREADS", parse_threads)) return *threads;
  // Its value may be a list, and a bad one is for the OpenMP runtime to report.
  if (const char* const text = std::getenv("OMP_NUM_THREADS")) {
    const long threads = std::strtol(text, nullptr, 10);
    if (threads > 0 && threads <= most_threads) return static_cast<int>(threads);
  }
#ifdef WEFT_ENABLE_OPENMP
  return std::min(usable_threads(), omp_get_max_threads());
#else
  return usable_threads();
#endif
}

int choose_device(const InitializationSettings& given) {
  const auto visible = either_variable("VISIBLE_DEVICES", parse_devices);
  std::optional<int> place =
      given.has_device_id() ? given.get_device_id() : either_variable("DEVICE_ID", parse_device);
  if (!place) {
    const auto rule = given.has_map_device_id_by()
                          ? given.get_map_device_id_by()
                          : either_variable("MAP_DEVICE_ID_BY", parse_rule);
    const unsigned long turn = rule == "random" ? std::random_device()() : local_rank().rank;
    // Counting the GPUs starts their driver, which a lone process can put off.
    const std::size_t count = visible ? visible->size() : turn > 0 ? gpu_info().size() : 0;
    place = count > 0 ? static_cast<int>(turn % count) : 0;
  }
  if (!visible) return *place;
  if (*place >= static_cast<int>(visible->size()))
    fail("the device id is ", *place, ", but the list of visible devices has ", visible->size());
  return (*visible)[*place];
}

/// A tool's variables have Kokkos's names in any program. Weft's own stand above them.
ToolSettings choose_tool(const InitializationSettings& given) {
  const auto first_of = [](std::initializer_list<const char*> names) {
    for (const char* name : names)
      if (const auto text = variable(name, parse_text)) return *text;
    return std::string();
  };
  ToolSettings tool;
  tool.libraries =
      given.has_tools_libs()
          ? given.get_tools_libs()
          : first_of({"WEFT_TOOLS_LIBS", "KOKKOS_TOOLS_LIBS", "KOKKOS_PROFILE_LIBRARY"});
  if (tool.libraries == "0") tool.libraries.clear();
  tool.words = given.has_tools_args() ? given.get_tools_args()
                                      : first_of({"WEFT_TOOLS_ARGS", "KOKKOS_TOOLS_ARGS"});
  tool.help = given.get_tools_help();
  return tool;
}

Settings resolve(const InitializationSettings& given) {
  Settings result;
  result.kokkos = accepts_kokkos;
  result.threads = given.has_num_threads() ? given.get_num_threads() : default_threads();
  result.device = choose_device(given);
  result.print_configuration =
      given.has_print_configuration()
          ? given.get_print_configuration()
          : either_variable("PRINT_CONFIGURATION", parse_switch).value_or(false);
  result.warnings = !(given.has_disable_warnings()
                          ? given.get_disable_warnings()
                          : either_variable("DISABLE_WARNINGS", parse_switch).value_or(false));
  result.follow_layout = variable("WEFT_FOLLOW_LAYOUT", parse_switch).value_or(true);
  result.solo_loops = variable("WEFT_SOLO_LOOPS", parse_switch).value_or(true);
  result.bind = variable("WEFT_BIND", parse_switch);
  result.mpi_gpu_aware = variable("WEFT_MPI_GPU_AWARE", parse_switch);
  const auto parse_megabytes = [](const char* name, std::string_view text) {
    return static_cast<std::size_t>(parse_number(name, text, 1 << 30)) << 20;
  };
  result.cache_bytes = variable("WEFT_CACHE_MB", parse_megabytes);
  result.pin_bytes = variable("WEFT_PIN_MB", parse_megabytes);
  result.debug_seed = variable("WEFT_DEBUG_SEED", [](const char* name, std::string_view text) {
                        return parse_number(name, text, INT64_MAX);
                      }).value_or(0);
  result.tool = choose_tool(given);
  return result;
}

/// The first caller's settings stand in for a bad variable that they override.
Settings& current(const InitializationSettings& first = {}) {
  static Settings stored = resolve(first);
  return stored;
}

}  // namespace

void accept_kokkos_settings() noexcept { accepts_kokkos = true; }

const Settings& settings() { return current(); }

ProfileSettings profile_settings() {
  const std::string text = variable("WEFT_PROFILE", parse_text).value_or("0");
  const bool traces = lower_case(text).ends_with(".json");
  if (!traces && !as_switch(text))
    fail("WEFT_PROFILE: expected 1, 0 or a file name that ends in .json, but got '", text, '\'');
  return {traces || *as_switch(text), variable("WEFT_PROFILE_ALL", parse_switch).value_or(false),
          traces ? text : ""};
}

void configure(const InitializationSettings& given) {
  current(given) = resolve(given);
  if (given.get_tune_internals() && settings().warnings)
    std::cerr << "weft: ignoring --kokkos-tune-internals, since no tool tunes Weft\n";
}

void configure(int& argc, char** argv) {
  const CommandLine line = read_flags(argc, argv, accepts_kokkos);
  configure(line.given);
  if (argc > 0) current().tool.program = argv[0];
  if (settings().warnings) std::cerr << line.warnings;

  // argv[argc] need not exist, so the closing null is written only into a freed place.
  const std::vector<char*>& kept = line.kept;
  if (std::ssize(kept) < argc) *std::copy(kept.begin(), kept.end(), argv) = nullptr;
  argc = static_cast<int>(kept.size());
}

}  // namespace detail

InitializationSettings& InitializationSettings::set_num_threads(int threads) {
  threads_ = detail::checked_thread_count("set_num_threads", threads);
  return *this;
}

InitializationSettings& InitializationSettings::set_device_id(int device) {
  if (device < 0) detail::fail("set_device_id: the number of a GPU cannot be ", device);
  device_ = device;
  return *this;
}

InitializationSettings& InitializationSettings::set_map_device_id_by(const std::string& rule) {
  rule_ = detail::parse_rule("set_map_device_id_by", rule);
  return *this;
}

InitializationSettings& InitializationSettings::set_disable_warnings(bool disable) {
  quiet_ = disable ? 1 : 0;
  return *this;
}

InitializationSettings& InitializationSettings::set_tools_libs(const std::string& library) {
  tool_ = library;
  has_tool_ = true;
  return *this;
}

InitializationSettings& InitializationSettings::set_tools_args(const std::string& words) {
  tool_words_ = words;
  has_tool_words_ = true;
  return *this;
}

InitializationSettings& InitializationSettings::set_tools_help(bool help) {
  tool_help_ = help ? 1 : 0;
  return *this;
}

InitializationSettings& InitializationSettings::set_tune_internals(bool tune) {
  tune_ = tune;
  has_tune_ = true;
  return *this;
}

InitializationSettings& InitializationSettings::set_print_configuration(bool print) {
  print_ = print ? 1 : 0;
  return *this;
}

}  // namespace weft
