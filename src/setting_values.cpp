#include "setting_values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <weft/space/host_spaces.hpp>

#include "fail.hpp"

namespace weft::detail {

int checked_thread_count(const char* source, long long threads) {
  if (threads < 1 || threads > most_threads)
    fail(source, ": the number of threads must be from 1 to ", most_threads, ", but is ", threads);
  return static_cast<int>(threads);
}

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

std::string lower_case(std::string_view given) {
  std::string text(given);
  std::transform(text.begin(), text.end(), text.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return text;
}

std::optional<bool> as_switch(std::string_view given) {
  const std::string text = lower_case(given);
  if (text == "1" || text == "true" || text == "yes" || text == "on") return true;
  if (text == "0" || text == "false" || text == "no" || text == "off") return false;
  return std::nullopt;
}

bool parse_switch(std::string_view source, std::string_view given) {
  if (const auto value = as_switch(given)) return *value;
  fail(source, ": expected 1, 0, true or false, but got '", given, '\'');
}

std::string parse_text(const char* /*source*/, std::string_view text) { return std::string(text); }

std::string parse_rule(std::string_view source, std::string_view text) {
  if (text != "mpi_rank" && text != "random")
    fail(source, ": expected mpi_rank or random, but got '", text, '\'');
  return std::string(text);
}

std::vector<int> parse_devices(const char* source, std::string_view text) {
  std::vector<int> devices;
  for (std::size_t begin = 0, end = 0; end < text.size(); begin = end + 1) {
    end = std::min(text.find(',', begin), text.size());
    devices.push_back(parse_device(source, text.substr(begin, end - begin)));
  }
  return devices;
}

}  // namespace weft::detail
