// Writing to a file descriptor, with every failure as a value.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>

namespace weft::detail {

/// Returns 0, or the errno of the failure. At the limit of `ulimit -f` that is EFBIG, where a plain
/// write would end the process by a signal.
inline int write_fully(int file, const void* data, std::size_t bytes) {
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

}  // namespace weft::detail
