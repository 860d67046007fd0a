#include "framework/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "framework/text.hpp"

namespace bench {
namespace {

/// What a suffix multiplies by, or 0 if it is none.
Index factor_of(const std::string& suffix) {
  if (suffix.empty()) return 1;
  const std::size_t power = std::string("kmgt").find(suffix[0]);
  const std::string rest = suffix.substr(1);
  if (power == std::string::npos || (!rest.empty() && rest != "i" && rest != "ib")) return 0;
  return Index{1024} << 10 * power;
}

/// Empty unless the text is digits alone, and they fit.
std::optional<Index> from_digits(const std::string& text) {
  Index value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return {};
  return value;
}

/// value * 10^exponent * factor, if that is whole and fits. Requires: the factor is a power of 2.
std::optional<Index> scale(Index value, Index exponent, Index factor) {
  if (value == 0) return 0;
  for (; exponent < 0; ++exponent) {
    Index& even = factor > 1 ? factor : value;
    if (value % 5 != 0 || even % 2 != 0) return {};
    value /= 5;
    even /= 2;
  }
  for (; exponent > 0; --exponent) {
    if (__builtin_mul_overflow(value, 10, &value)) return {};
  }
  if (__builtin_mul_overflow(value, factor, &value)) return {};
  return value;
}

/// Such as 1e6 or 1.5G. A bare 1.000 is not one: some would read it as a thousand. It never passes
/// through a double, which would round a fraction to a whole number, or one of those to another.
std::optional<Index> scaled_number(const std::string& text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789.e+"), text.size());
  const std::size_t e = std::min(text.find('e'), end);
  const Index factor = factor_of(text.substr(end));
  if (text.find_first_of("0123456789") != 0 || factor == 0 || (factor == 1 && e == end)) return {};

  std::string digits = text.substr(0, e), power = e < end ? text.substr(e + 1, end - e - 1) : "0";
  if (power.starts_with('+')) power.erase(0, 1);
  Index decimals = 0;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1).erase(point, 1);
    decimals = static_cast<Index>(digits.size() - point);
  }
  const auto value = from_digits(digits), exponent = from_digits(power);
  if (!value || !exponent) return {};
  return scale(*value, *exponent - decimals, factor);
}

void append(std::vector<Index>& list, const std::string& name, Index number) {
  if (list.size() == max_list_length)
    fail(name, ": a list holds at most ", max_list_length, " numbers");
  list.push_back(number);
}

void append_range(std::vector<Index>& list, const std::string& name, const std::string& range) {
  const std::size_t dots = range.find(".."), colon = range.find(':', dots);
  const std::string place = join(name, ": in the range '", range, '\'');
  const Index first = parse_integer(place, range.substr(0, dots));
  const Index last = parse_integer(place, range.substr(0, colon).substr(dots + 2));
  const std::string rule = colon == std::string::npos ? "1" : lower_case(range.substr(colon + 1));
  const bool multiplies = rule.starts_with('x');
  const Index step = parse_integer(place, rule.substr(multiplies || rule.starts_with('+') ? 1 : 0));

  if (first > last) fail(place, ": the first number exceeds the last");
  if (multiplies && (step < 2 || first < 1)) {
    fail(place, ": the factor must be at least 2, and the first number at least 1");
  }
  if (step < 1) fail(place, ": the step must be at least 1");
  for (Index number = first; number <= last;) {
    append(list, name, number);
    if (multiplies ? __builtin_mul_overflow(number, step, &number)
                   : __builtin_add_overflow(number, step, &number)) {
      break;
    }
  }
}

}  // namespace

Index parse_integer(const std::string& name, const std::string& text) {
  Index value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const Index factor = factor_of(lower_case(text.substr(stop - text.data())));
  if (error == std::errc::invalid_argument || factor == 0) {
    if (const auto scaled = scaled_number(lower_case(text))) return *scaled;
    fail(name, ": '", text,
         "' is not a whole number, such as 1000, 1e6 or 16M (K, M, G and T are powers of 1024)");
  }
  if (error != std::errc() || __builtin_mul_overflow(value, factor, &value)) {
    fail(name, ": ", text, " does not fit in 64 bits");
  }
  return value;
}

double parse_real(const std::string& name, const std::string& text) {
  char* stop = nullptr;
  const double value = std::strtod(text.c_str(), &stop);
  // strtod would also take blanks, hexadecimal numbers and -0.
  if (text.empty() || text.find_first_not_of("0123456789.eE+-") != std::string::npos ||
      *stop != '\0' || !std::isfinite(value) || std::signbit(value)) {
    fail(name, ": '", text, "' is not a number of at least 0, such as 0.5");
  }
  return value;
}

std::vector<Index> parse_list(const std::string& name, const std::string& text) {
  std::vector<Index> list;
  for (const std::string& part : split(text, ',')) {
    if (part.find("..") != std::string::npos) {
      append_range(list, name, part);
    } else if (part.size() > 1 && part[0] == '0' && part[1] != '.' && !list.empty()) {
      fail(name, ": commas part the numbers of a list, so write '", text,
           "' without them, or without leading zeros");
    } else {
      append(list, name, parse_integer(name, part));
    }
  }
  return list;
}

}  // namespace bench
