#include "files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <utility>
#include <weft/base/error.hpp>

namespace weft::detail {
namespace {

/// With its closing slash; empty for a bare name.
std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

/// Where the links lead, even if no file is there yet. Requires: they form no loop.
std::string behind_links(std::string path) {
  char text[PATH_MAX];
  for (ssize_t length = 0; (length = readlink(path.c_str(), text, sizeof text)) > 0;)
    path = (text[0] == '/' ? std::string() : folder_of(path)).append(text, length);
  return path;
}

/// Returns 0, or the errno of the failure. At the limit of `ulimit -f` that is EFBIG, where a plain
/// write would end the process by a signal.
int write_fully(int file, const void* data, std::size_t bytes) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_FSIZE, &limit);
  for (std::size_t done = 0; done < bytes;) {
    const off_t place = lseek(file, 0, SEEK_CUR);  // A pipe has none, and no limit.
    if (place >= 0 && static_cast<rlim_t>(place) >= limit.rlim_cur) return EFBIG;
    const ssize_t count = write(file, static_cast<const char*>(data) + done, bytes - done);
    if (count >= 0)
      done += static_cast<std::size_t>(count);
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

}  // namespace

File::File(const char* operation, std::string path)
    : operation_(operation), path_(std::move(path)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::refuse(const std::string& what) const {
  throw Error(operation_ + (": '" + path_) + "' " + what);
}

void File::check(bool succeeded, const char* what) const {
  if (succeeded) return;
  const char* const reason = std::strerror(errno);
  refuse(std::string(what) + ": " + reason);
}

InputFile::InputFile(const char* operation, const std::string& path) : File(operation, path) {
  descriptor_ = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  check(descriptor_ >= 0, "cannot be opened");
}

std::size_t InputFile::read(void* data, std::size_t bytes) {
  std::size_t done = 0;
  while (done < bytes) {
    const ssize_t count = ::read(descriptor_, static_cast<char*>(data) + done, bytes - done);
    if (count == 0) break;
    check(count > 0 || errno == EINTR, "cannot be read");
    if (count > 0) done += count;
  }
  return done;
}

std::optional<std::size_t> InputFile::remaining() const {
  struct stat status {};
  check(fstat(descriptor_, &status) == 0, "cannot be read");
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size - lseek(descriptor_, 0, SEEK_CUR);
}

std::string InputFile::peek(std::size_t skip, std::size_t bytes) const {
  std::string text(bytes, '\0');
  const ssize_t count = pread(descriptor_, text.data(), bytes,
                              lseek(descriptor_, 0, SEEK_CUR) + static_cast<off_t>(skip));
  check(count >= 0, "cannot be read");
  text.resize(count);
  return text;
}

OutputFile::OutputFile(const char* operation, const std::string& path)
    : File(operation, path), process_(getpid()) {
  // A rename needs no right to write the old file, so this asks for it.
  descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  const bool exists = descriptor_ >= 0;
  check(exists || (errno == ENOENT && !path.empty()), "cannot be written");
  struct stat old {};
  if (exists) {
    check(fstat(descriptor_, &old) == 0, "cannot be written");
    if (!S_ISREG(old.st_mode)) return;
    close(std::exchange(descriptor_, -1));
  }

  target_ = behind_links(path);
  const std::string stem = folder_of(target_) + ".weft-" + std::to_string(process_) + '-';
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = stem + std::to_string(attempt) + ".tmp";
    descriptor_ =
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    check(descriptor_ >= 0 || errno == EEXIST, "cannot be created in its folder");
  }
  // Not all file systems have modes.
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty() && getpid() == process_) unlink(temporary_.c_str());
}

void OutputFile::write(const void* data, std::size_t bytes) {
  errno = write_fully(descriptor_, data, bytes);
  check(errno == 0, "cannot be written");
}

void OutputFile::commit() {
  if (temporary_.empty()) return;
  // A network file system may report a full disk only now.
  check(fsync(descriptor_) == 0 || errno == EINVAL, "cannot be written");
  check(close(std::exchange(descriptor_, -1)) == 0, "cannot be written");
  check(std::rename(temporary_.c_str(), target_.c_str()) == 0, "cannot be replaced");
  temporary_.clear();
}

}  // namespace weft::detail
