// Files whose every failure is an Error with the operation, the path and the system's reason.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace weft::detail {

class File {
 public:
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  /// Throws Error: "operation: 'path' what".
  [[noreturn]] void refuse(const std::string& what) const;

 protected:
  File(const char* operation, std::string path);
  ~File();
  /// Refuses with errno's reason, unless the call succeeded.
  void check(bool succeeded, const char* what) const;

  int descriptor_ = -1;

 private:
  const char* operation_;
  std::string path_;
};

class InputFile : public File {
 public:
  InputFile(const char* operation, const std::string& path);

  /// Returns the bytes read, which are fewer only at the end.
  std::size_t read(void* data, std::size_t bytes);
  /// The bytes not yet read; unknown for a pipe.
  std::optional<std::size_t> remaining() const;
  /// Up to `bytes` that lie `skip` bytes ahead, and stay unread. Requires: remaining() is known.
  std::string peek(std::size_t skip, std::size_t bytes) const;
};

/// Writes beside the path, and takes its place at commit(). Until then, the path stays as it was.
/// A link is followed, and a pipe or a device is written directly.
class OutputFile : public File {
 public:
  OutputFile(const char* operation, const std::string& path);
  ~OutputFile();

  void write(const void* data, std::size_t bytes);
  void commit();

 private:
  std::string target_, temporary_;
  int process_;  // A forked child must leave the temporary file to its parent.
};

}  // namespace weft::detail
