// The checks of loop nests that wait for run time.
#include <algorithm>
#include <climits>
#include <weft/nest/launch.hpp>

#include "fail.hpp"

namespace weft::detail::nests {

std::int64_t count_steps(std::int64_t begin, std::int64_t end, std::int64_t step,
                         std::int64_t most) {
  if (step == 0 || (end != begin && (end > begin) != (step > 0)))
    fail("nest::range: steps of ", step, " do not lead from ", begin, " to ", end);
  const auto gap = [](std::int64_t a, std::int64_t b) {
    return static_cast<std::uint64_t>(std::max(a, b)) - static_cast<std::uint64_t>(std::min(a, b));
  };
  const std::uint64_t distance = gap(begin, end);
  if (distance > static_cast<std::uint64_t>(most))
    fail("nest::range: from ", begin, " to ", end, " is further than its index type counts");
  return distance == 0 ? 0 : static_cast<std::int64_t>((distance - 1) / gap(step, 0) + 1);
}

void throw_bad_tile(const char* axis, std::int64_t size) {
  fail("nest::tiles: a tile of axis ", quote(axis), " has from 1 to ", INT_MAX, " points, not ",
       size);
}

void require_enough(const char* label, const char* axis, const char* who, std::int64_t needed,
                    std::int64_t available) {
  if (needed > available)
    fail("kernel ", quote(label), ": the direct mapping of axis ", quote(axis), " needs ", needed,
         ' ', who, ", but has ", available, ": tile the axis, or leave out .direct");
}

int count_teams(const char* label, std::int64_t iterations, int stated) {
  if (stated < 0) fail("kernel ", quote(label), ": it cannot have ", stated, " teams");
  return static_cast<int>(std::min<std::int64_t>(iterations, stated > 0 ? stated : INT_MAX));
}

void require_lanes(const char* label, int wanted, int granted) {
  if (granted < wanted)
    fail("kernel ", quote(label), ": it asks for ", wanted, " lanes, but a warp has ", granted);
}

}  // namespace weft::detail::nests
