// What the tests of other libraries' arrays share.
#pragma once

#include "support/test.hpp"

namespace test {

/// Calls body(space) for the host's memory and, if there is a GPU, for each of its memories.
template <class Body>
void in_all_memories(const Body& body) {
  body(weft::HostSpace());
#ifdef WEFT_ENABLE_GPU
  if (!has_gpu()) return;
  body(weft::DefaultExecutionSpace::memory_space());
  body(weft::SharedSpace());
  body(weft::SharedHostPinnedSpace());
#endif
}

}  // namespace test
