#include "pattern/grammar.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <iomanip>
#include <utility>

#include "framework/text.hpp"

namespace bench::pattern {
namespace {

using Fields = std::vector<std::string>;

Index number(const char* what, const std::string& text, Index least) {
  Index value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc::result_out_of_range) fail(what, ' ', excerpt(text), " is beyond 2^63");
  if (error != std::errc() || end != text.data() + text.size() || value < least) {
    fail(what, " must be a whole number of at least ", least, "; got ", excerpt(text));
  }
  return value;
}

/// A size in a generator, which may have a suffix.
Index size(const char* what, const std::string& text) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  const bool has_suffix = digits != 0 && digits != std::string::npos;
  return number(what, has_suffix ? join(parse_integer(what, text)) : text, 1);
}

std::vector<Index> numbers(const char* what, const std::string& text) {
  std::vector<Index> values;
  for (const std::string& field : split(text, ',')) values.push_back(number(what, field, 0));
  return values;
}

Index multiply_add(Index a, Index b, Index c = 0) {
  Index result = 0;
  if (__builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result)) {
    fail("it reaches beyond 2^63");
  }
  return result;
}

Index within_limit(Index length) {
  if (length > max_entries)
    fail(length, " entries exceed the limit of ", max_entries, " for a list");
  return length;
}

List uniform(const Fields& fields) {
  if (fields.size() != 3 && fields.size() != 4) fail("write UNIFORM:length:stride[:delta|:NR]");
  const Index length = within_limit(size("the length", fields[1]));
  const Index stride = size("the stride", fields[2]);
  const Index span = multiply_add(length, stride);
  List list;
  if (fields.size() == 4) {
    list.delta = fields[3] == "nr" ? span : size("the delta, unless NR,", fields[3]);
  }
  for (Index i = 0; i < length; ++i) list.entries.push_back(i * stride);
  return list;
}

List mostly_stride_1(const Fields& fields) {
  if (fields.size() != 4) fail("write MS1:length:positions:gaps");
  const Index length = within_limit(size("the length", fields[1]));
  const std::vector<Index> positions = numbers("a position", fields[2]);
  std::vector<Index> gaps = numbers("a gap", fields[3]);
  if (gaps.size() == 1) gaps.resize(positions.size(), Index{gaps.front()});
  if (gaps.size() != positions.size()) {
    fail("give one gap, or one for each position; got ", gaps.size(), " for ", positions.size());
  }
  if (positions.front() == 0 && gaps.front() == 0) fail("a gap of 0 at position 0 gives index -1");

  List list;
  Index value = -1;
  std::size_t next = 0;
  for (Index i = 0; i < length; ++i) {
    const bool jumps = next < positions.size() && positions[next] == i;
    value = multiply_add(value, 1, jumps ? gaps[next++] : 1);
    list.entries.push_back(value);
  }
  return list;
}

List laplacian(const Fields& fields) {
  if (fields.size() != 4) fail("write LAPLACIAN:dimensions:order:size");
  const Index dimensions = number("the number of dimensions", fields[1], 1);
  const Index order = number("the order", fields[2], 1);
  const Index width = size("the size", fields[3]);
  within_limit(multiply_add(multiply_add(dimensions, order), 2, 1));

  std::vector<Index> arm;
  for (Index axis = 0, step = 1; axis < dimensions; ++axis) {
    if (axis > 0) step = multiply_add(step, width);
    for (Index k = 1; k <= order; ++k) arm.push_back(multiply_add(k, step));
  }
  const Index centre = arm.back();
  List list;
  list.delta = 1;
  for (auto offset = arm.rbegin(); offset != arm.rend(); ++offset) {
    list.entries.push_back(centre - *offset);
  }
  list.entries.push_back(centre);
  for (const Index offset : arm) list.entries.push_back(multiply_add(centre, 1, offset));
  return list;
}

List generate(const Fields& fields) {
  if (fields.front() == "uniform") return uniform(fields);
  if (fields.front() == "ms1") return mostly_stride_1(fields);
  if (fields.front() == "laplacian") return laplacian(fields);
  fail("a generator starts with UNIFORM, MS1 or LAPLACIAN");
}

}  // namespace

List parse_pattern(const std::string& place, const std::string& text) try {
  within_limit(std::count(text.begin(), text.end(), ',') + 1);
  if (text.find(':') == std::string::npos) return list_of(numbers("an index", text));
  const Fields fields = split(lower_case(text), ':');
  List list = generate(fields);
  list.text = listed(fields, ":");
  for (char& letter : list.text) letter = static_cast<char>(std::toupper(letter));
  return list;
} catch (const std::runtime_error& error) {
  fail(place, ": ", excerpt(text), ": ", error.what());
}

List list_of(std::vector<Index> entries) {
  constexpr std::size_t shown = 4;
  std::string text;
  for (std::size_t i = 0; i < std::min(entries.size(), shown); ++i) {
    text += join(i == 0 ? "" : ",", entries[i]);
  }
  if (entries.size() > shown) {
    // Results are matched by this text, so it must tell lists that start alike apart.
    std::uint64_t hash = 0;
    for (const Index entry : entries)
      hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9ULL + entry + 1;
    text += join(",...#", std::hex, std::setfill('0'), std::setw(6),
                 (hash * 0x9E3779B97F4A7C15ULL) >> 40);
  }
  return {std::move(entries), std::nullopt, text};
}

std::string excerpt(const std::string& text) {
  constexpr std::size_t shown = 60;
  return join('\'', printable(text.substr(0, shown)), text.size() > shown ? "...'" : "'");
}

}  // namespace bench::pattern
