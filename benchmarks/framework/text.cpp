#include "framework/text.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <utility>

namespace bench {

std::string counted(std::int64_t count, const char* noun) {
  return join(count, ' ', noun, count == 1 ? "" : "s");
}

std::string fixed(double value, int decimals) {
  return join(std::fixed, std::setprecision(decimals), value);
}

std::string figure(double value) {
  const double decimals = value > 0 ? 2 - std::floor(std::log10(value)) : 0;
  return fixed(value, static_cast<int>(std::clamp(decimals, 0.0, 9.0)));
}

std::string binary_size(double bytes) {
  constexpr const char* units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < std::size(units); ++unit) bytes /= 1024;
  return join(fixed(bytes, bytes == std::floor(bytes) ? 0 : 1), ' ', units[unit]);
}

std::string duration(double seconds) {
  constexpr const char* units[] = {"s", "ms", "us", "ns"};
  std::size_t unit = 0;
  for (; seconds < 1 && unit + 1 < std::size(units); ++unit) seconds *= 1000;
  return join(figure(seconds), ' ', units[unit]);
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) {
    part.erase(part.find_last_not_of(' ') + 1);
    parts.push_back(part.erase(0, part.find_first_not_of(' ')));
  }
  return parts;
}

std::string listed(const std::vector<std::string>& parts, const char* separator) {
  std::string text;
  for (const std::string& part : parts) text += (&part == &parts.front() ? "" : separator) + part;
  return text;
}

std::string printable(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c); }, ' ');
  return text;
}

void warn(const std::string& message) { std::cerr << "weft-bench: " << printable(message) << '\n'; }

Table::Table(std::ostream& out, std::vector<Column> columns)
    : out_(out), columns_(std::move(columns)) {
  std::vector<std::string> titles;
  titles.reserve(columns_.size());
  for (const Column& column : columns_) titles.push_back(column.title);
  row(titles);
}

void Table::row(const std::vector<std::string>& cells) const {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Column& column = columns_.at(i);
    // setw counts bytes, and a character of UTF-8 may have several.
    const auto continuations = std::count_if(cells[i].begin(), cells[i].end(),
                                             [](char byte) { return (byte & 0xC0) == 0x80; });
    line += join(i == 0 ? "" : "  ", column.align == Left ? std::left : std::right,
                 std::setw(column.width + static_cast<int>(continuations)), printable(cells[i]));
  }
  out_ << line.erase(line.find_last_not_of(' ') + 1) << std::endl;
}

}  // namespace bench
