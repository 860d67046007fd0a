// Spatter's suites: a JSON array with an object for each measurement.
#pragma once

#include "framework/json.hpp"
#include "pattern/request.hpp"

namespace bench::pattern {

inline constexpr std::size_t max_suite_size = 10'000;

struct Suite {
  struct Entry {
    std::string place;  ///< For messages.
    Request request;
  };
  std::vector<Entry> entries;
  std::vector<std::string> warnings;
};

/// Keys have any letter case, and null stands for a missing key. Throws, naming the place in
/// `file`, for a bad value, a repeated key, or a suite that is empty or past a limit.
Suite read_suite(const Json& json, const std::string& file);

}  // namespace bench::pattern
