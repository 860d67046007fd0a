// Whole files. Each function throws with the path and the system's reason.
#pragma once

#include <string>

namespace bench {

/// Refuses a file of more than `max_bytes`, before reading it if its size is known.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// A reader sees the old contents or the new, and a failure leaves the old. A link is followed, and
/// permissions are kept. A stream is written in place.
void replace_file(const std::string& path, const std::string& contents);

/// Whether it is a pipe, a terminal or the like, which keeps all that was ever written to it.
bool is_stream(const std::string& path);

/// Whether replace_file would write the same file for both, whether or not it is there yet.
bool is_same_place(const std::string& a, const std::string& b);

/// Throws if replace_file would fail for want of a folder or a permission. Changes nothing.
void require_writable(const std::string& path);

}  // namespace bench
