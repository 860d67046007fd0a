#include "framework/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "framework/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail_to(const char* verb, const std::string& path, int error = errno) {
  fail("cannot ", verb, " '", path, "': ", std::strerror(error));
}

/// Where the links end, whether or not a file is there.
fs::path target_of(const std::string& path) {
  fs::path target = path;
  std::error_code no_link;
  for (int links = 0; fs::is_symlink(target, no_link); ++links) {
    if (links == 40) fail_to("write", path, ELOOP);
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

bool write_all(const File& file, const std::string& contents) {
  return file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
         std::fflush(file.get()) == 0;
}

mode_t mode_for(const fs::path& target) {
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) return old.st_mode & 0777;
  const mode_t mask = umask(022);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const auto require_within = [&](std::uintmax_t bytes) {
    if (bytes > max_bytes) fail(path, ": the file exceeds the limit of ", binary_size(max_bytes));
  };
  std::error_code unknown;
  if (const auto size = fs::file_size(path, unknown); !unknown) require_within(size);

  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail_to("read", path);
  std::string contents;
  char block[1 << 16];
  while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
    require_within(contents.append(block, count).size());
  }
  if (std::ferror(file.get()) != 0) fail_to("read", path);
  return contents;
}

bool is_stream(const std::string& path) {
  std::error_code absent;
  return fs::is_other(fs::status(path, absent));
}

bool is_same_place(const std::string& a, const std::string& b) {
  const auto place = [](const std::string& path) {
    std::error_code unknown;
    const fs::path found = fs::weakly_canonical("." / target_of(path), unknown);
    return unknown ? fs::path(path) : found;
  };
  return place(a) == place(b);
}

void require_writable(const std::string& path) {
  std::error_code absent;
  if (fs::is_directory(path, absent)) fail_to("write", path, EISDIR);
  if (access(path.c_str(), W_OK) != 0 && (errno != ENOENT || path.empty())) fail_to("write", path);
  if (is_stream(path)) return;
  const fs::path folder = target_of(path).parent_path() / ".";
  if (access(folder.c_str(), W_OK | X_OK) != 0) fail_to("write", path);
}

void replace_file(const std::string& path, const std::string& contents) {
  require_writable(path);
  if (is_stream(path)) {
    const File file(std::fopen(path.c_str(), "wb"));
    if (!write_all(file, contents)) fail_to("write", path);
    return;
  }
  const fs::path target = target_of(path);
  std::string temporary = target.parent_path() / ".weft-bench-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) fail_to("write", path);
  const File file(fdopen(descriptor, "wb"));
  fchmod(descriptor, mode_for(target));  // Some file systems have no permissions to keep.
  if (!write_all(file, contents) || fsync(descriptor) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(temporary.c_str());
    fail_to("write", path, error);
  }
}

}  // namespace bench
