#include "settings.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <string_view>
#include <weft/space/host_spaces.hpp>

#include "fail.hpp"
#include "host/topology.hpp"

namespace weft {
namespace detail {
namespace {

constexpr int most_threads = 1 << 14;

long long parse_number(std::string_view source, std::string_view text, long long most) {
  long long value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < 0 || value > most)
    fail(source, ": expected a whole number from 0 to ", most, ", but got '", text, '\'');
  return value;
}

int parse_threads(const char* source, std::string_view text) {
  return checked_thread_count(source, parse_number(source, text, most_threads));
}

int parse_device(const char* source, std::string_view text) {
  return static_cast<int>(parse_number(source, text, 1 << 20));
}

bool parse_switch(std::string_view source, std::string_view given) {
  std::string text(given);
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (text == "1" || text == "true" || text == "yes" || text == "on") return true;
  if (text == "0" || text == "false" || text == "no" || text == "off") return false;
  fail(source, ": expected 1, 0, true or false, but got '", given, '\'');
}

/// An empty variable counts as unset.
template <class Parse>
auto variable(const char* name, Parse parse) -> std::optional<decltype(parse(name, ""))> {
  const char* const text = std::getenv(name);
  if (text == nullptr || *text == '\0') return std::nullopt;
  return parse(name, text);
}

int default_threads() {
  if (const auto threads = variable("WEFT_NUM_THREADS", parse_threads)) return *threads;
  // Its value may be a list, and a bad one is for the OpenMP runtime to report.
  if (const char* const text = std::getenv("OMP_NUM_THREADS")) {
    const long threads = std::strtol(text, nullptr, 10);
    if (threads > 0 && threads <= most_threads) return static_cast<int>(threads);
  }
  return usable_threads();
}

Settings resolve(const InitializationSettings& given) {
  Settings result;
  result.threads = given.has_num_threads() ? given.get_num_threads() : default_threads();
  result.device = given.has_device_id() ? given.get_device_id()
                                        : variable("WEFT_DEVICE_ID", parse_device).value_or(0);
  result.print_configuration =
      given.has_print_configuration()
          ? given.get_print_configuration()
          : variable("WEFT_PRINT_CONFIGURATION", parse_switch).value_or(false);
  result.follow_layout = variable("WEFT_FOLLOW_LAYOUT", parse_switch).value_or(true);
  result.bind = variable("WEFT_BIND", parse_switch);
  result.cache_bytes = variable("WEFT_CACHE_MB", [](const char* name, std::string_view text) {
    return static_cast<std::size_t>(parse_number(name, text, 1 << 30)) << 20;
  });
  return result;
}

/// The first caller's settings stand in for a bad variable that they override.
Settings& current(const InitializationSettings& first = {}) {
  static Settings stored = resolve(first);
  return stored;
}

bool take_flag(std::string_view flag, InitializationSettings& given) {
  const std::size_t equals = std::min(flag.find('='), flag.size());
  const std::string name(flag.substr(0, equals));
  const std::string_view value = flag.substr(std::min(equals + 1, flag.size()));
  if (name == "--weft-num-threads") {
    given.set_num_threads(parse_threads(name.c_str(), value));
  } else if (name == "--weft-device-id") {
    given.set_device_id(parse_device(name.c_str(), value));
  } else if (name == "--weft-print-configuration") {
    given.set_print_configuration(equals == flag.size() || parse_switch(name, value));
  } else {
    if (name.starts_with("--weft-"))
      std::cerr << "weft: ignoring the unknown flag " << name << '\n';
    return false;
  }
  return true;
}

}  // namespace

int checked_thread_count(const char* source, long long threads) {
  if (threads < 1 || threads > most_threads)
    fail(source, ": the number of threads must be from 1 to ", most_threads, ", but is ", threads);
  return static_cast<int>(threads);
}

const Settings& settings() { return current(); }

void configure(const InitializationSettings& given) { current(given) = resolve(given); }

InitializationSettings take_flags(int& argc, char** argv) {
  InitializationSettings given;
  int kept = std::min(argc, 1);
  bool flags_ended = false;
  for (int n = kept; n < argc; ++n) {
    flags_ended = flags_ended || std::string_view(argv[n]) == "--";
    if (flags_ended || !take_flag(argv[n], given)) argv[kept++] = argv[n];
  }
  // argv[argc] need not exist, so the closing null is written only into a freed place.
  if (kept < argc) argv[kept] = nullptr;
  argc = kept;
  return given;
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

InitializationSettings& InitializationSettings::set_print_configuration(bool print) {
  print_ = print ? 1 : 0;
  return *this;
}

}  // namespace weft
