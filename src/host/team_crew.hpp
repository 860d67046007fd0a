// What the threads of one team share.
#pragma once

#include <vector>

#include "host/barrier.hpp"

namespace weft::detail {

struct TeamCrew {
  Barrier barrier;
  std::vector<const void*> offered;
  /// Stands for the barrier where the threads take turns, as on DebugDevice.
  void (*yield)() = nullptr;
};

}  // namespace weft::detail
