#pragma once

#include "support/test.hpp"

namespace test {

/// False in a GPU build on a machine with no GPU. The host build then covers the test.
inline bool has_default_space() {
  return !weft::detail::runs_on_gpu<weft::DefaultExecutionSpace> || has_gpu();
}

}  // namespace test
