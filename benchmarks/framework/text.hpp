// Numbers as text, error messages and tables.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <vector>
#include <weft/base/error.hpp>

namespace bench {

template <class... Parts>
std::string join(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw weft::Error(join(parts...));
}

/// Such as "1 core" or "2 cores".
std::string counted(std::int64_t count, const char* noun);

std::string fixed(double value, int decimals);

/// Three significant digits or more, and no exponent.
std::string figure(double value);

/// Such as "32 KiB" or "1.5 GiB".
std::string binary_size(double bytes);

/// Three significant digits and a unit, such as "1.25 ms".
std::string duration(double seconds);

std::string lower_case(std::string text);

/// The parts between separators, without blanks at their ends. There is at least one.
std::vector<std::string> split(const std::string& text, char separator);

std::string listed(const std::vector<std::string>& parts, const char* separator = ", ");

/// With a blank for each control character, so that it is safe on a terminal.
std::string printable(std::string text);

/// One line on stderr, after the program's name.
void warn(const std::string& message);

/// Prints each row as it is measured, so the widths are set beforehand.
class Table {
 public:
  enum Align { Left, Right };
  struct Column {
    std::string title;
    int width;
    Align align = Right;
  };

  /// Prints the titles.
  Table(std::ostream& out, std::vector<Column> columns);
  void row(const std::vector<std::string>& cells) const;

 private:
  std::ostream& out_;
  std::vector<Column> columns_;
};

}  // namespace bench
