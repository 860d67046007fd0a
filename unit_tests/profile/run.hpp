// Runs a program from initialize to finalize, and keeps what it prints.
#pragma once

#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>
#include <weft/space/runtime.hpp>

namespace test {

/// `variables` hold NAME=value, for this run only. Returns its standard error, and then the message
/// of the weft::Error that ended it, if one did.
template <class Program>
std::string printed_by(const std::vector<std::string>& variables, const Program& program) {
  weft::finalize();
  const auto name_of = [](const std::string& text) { return text.substr(0, text.find('=')); };
  for (const std::string& text : variables)
    setenv(name_of(text).c_str(), &text[name_of(text).size() + 1], 1);
  std::ostringstream printed;
  std::streambuf* const before = std::cerr.rdbuf(printed.rdbuf());
  try {
    const weft::ScopeGuard runtime;
    program();
  } catch (const weft::Error& error) {
    printed << error.what();
  }
  std::cerr.rdbuf(before);
  for (const std::string& text : variables) unsetenv(name_of(text).c_str());
  weft::initialize();
  return printed.str();
}

/// The whole report, so that no share of the time decides what it holds.
template <class Program>
std::string profile_of(const Program& program) {
  return printed_by({"WEFT_PROFILE=1", "WEFT_PROFILE_ALL=1"}, program);
}

/// How many lines hold all these parts, in this order.
inline int lines_with(const std::string& text, const std::vector<std::string>& parts) {
  std::istringstream lines(text);
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    line += '\n';
    std::size_t at = 0;
    for (const std::string& part : parts)
      if (at != line.npos) at = line.find(part, at);
    count += at != line.npos ? 1 : 0;
  }
  return count;
}

}  // namespace test
