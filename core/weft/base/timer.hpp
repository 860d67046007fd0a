// A stopwatch for the host.
#pragma once

#include <cstdint>

namespace weft {

/// Measures elapsed time on a steady clock. It does not wait for kernels: fence before reading it.
class Timer {
 public:
  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  /// Seconds since construction or the last reset.
  double seconds() const { return 1e-9 * static_cast<double>(nanoseconds() - start_); }
  void reset() { start_ = nanoseconds(); }

 private:
  static std::int64_t nanoseconds() noexcept;

  std::int64_t start_ = nanoseconds();
};

}  // namespace weft
