// Counting the pieces that a loop is cut into.
#pragma once

#include <cstdint>

namespace weft::detail {

/// Requires: both are positive. It cannot overflow, however large the count.
constexpr std::int64_t divide_up(std::int64_t count, std::int64_t by) {
  return (count - 1) / by + 1;
}

}  // namespace weft::detail
