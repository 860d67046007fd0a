// The values of settings, read from text. An error names `source`: the variable, flag or call.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

inline constexpr int most_threads = 1 << 14;

/// From 0 to `most`.
long long parse_number(std::string_view source, std::string_view text, long long most);
int parse_threads(const char* source, std::string_view text);
int parse_device(const char* source, std::string_view text);
/// Separated by commas.
std::vector<int> parse_devices(const char* source, std::string_view text);
/// How a process without a device id picks its GPU.
std::string parse_rule(std::string_view source, std::string_view text);
std::string parse_text(const char* source, std::string_view text);
bool parse_switch(std::string_view source, std::string_view given);

std::optional<bool> as_switch(std::string_view given);
std::string lower_case(std::string_view given);

}  // namespace weft::detail
