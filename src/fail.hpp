// Builds error messages. Formatting is slow to compile, so it stays out of the public headers.
#pragma once

#include <sstream>
#include <string>
#include <weft/base/error.hpp>

namespace weft::detail {

template <class... Parts>
std::string join_text(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw Error(join_text(parts...));
}

/// A label as messages show it.
inline std::string quote(const char* label) {
  return *label != '\0' ? join_text('\'', label, '\'') : "(no label)";
}

/// For example "1.5 GiB".
std::string describe_bytes(std::size_t bytes);

/// " in kernel 'name'" while the calling thread runs one that has a name; otherwise empty.
std::string in_running_kernel();

}  // namespace weft::detail
