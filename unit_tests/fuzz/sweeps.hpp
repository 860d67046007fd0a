// weft-bench's sizes, real numbers, lists and ranges.
#pragma once

#include <cmath>

#include "framework/numbers.hpp"
#include "framework/text.hpp"
#include "fuzz/target.hpp"

namespace fuzz {

inline std::string without_outer_zeros(std::string digits) {
  digits.erase(digits.find_last_not_of('0') + 1);
  return digits.erase(0, digits.find_first_not_of('0'));
}

/// Nothing is rounded: the value has the digits of the text, times its suffix by long
/// multiplication.
inline void require_exact(const std::string& text, bench::Index value) {
  std::string digits = text.substr(0, text.find_first_not_of("-.0123456789"));
  std::erase_if(digits, [](char c) { return c == '-' || c == '.'; });
  const std::size_t suffix = text.find_first_of("kmgt");
  const std::size_t power = suffix == text.npos ? 0 : std::string(" kmgt").find(text[suffix]);
  long long carry = 0;
  digits.insert(0, 13, '0');
  for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, carry /= 10) {
    carry += static_cast<long long>(*digit - '0') << 10 * power;
    *digit = static_cast<char>('0' + carry % 10);
  }
  FUZZ_REQUIRE(without_outer_zeros(digits) ==
               without_outer_zeros(std::to_string(value).substr(value < 0 ? 1 : 0)));
}

inline void run_sweep(const std::string& text) {
  if (const auto value = accepted([&] { return bench::parse_integer("n", text); })) {
    require_exact(bench::lower_case(text), *value);
    FUZZ_REQUIRE(bench::parse_list("n", text) == std::vector{*value});
  }
  if (const auto value = accepted([&] { return bench::parse_real("n", text); })) {
    FUZZ_REQUIRE(std::isfinite(*value) && !std::signbit(*value));
    FUZZ_REQUIRE(text.find_first_not_of("0123456789.eE+-") == text.npos);
  }
  const auto list = accepted([&] { return bench::parse_list("n", text); });
  if (!list) return;
  FUZZ_REQUIRE(!list->empty() && list->size() <= bench::max_list_length);
  if (list->size() > 100) return;
  std::vector<std::string> written;
  for (const bench::Index number : *list) written.push_back(std::to_string(number));
  FUZZ_REQUIRE(bench::parse_list("n", bench::listed(written)) == *list);
}

inline Target sweeps() {
  return {"sweeps",
          run_sweep,
          {"1000", "-7", "1e6", "1.5G", "2.5e+1KiB", "0.5", "1,2, 4", "1..8", "0..1K:+256",
           "1..1Mi:x4,3", "9223372036854775800..9223372036854775807:5"}};
}

}  // namespace fuzz
