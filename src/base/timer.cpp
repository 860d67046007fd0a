#include <chrono>
#include <weft/base/timer.hpp>

namespace weft {

std::int64_t Timer::nanoseconds() noexcept {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::nanoseconds>(now).count();
}

}  // namespace weft
