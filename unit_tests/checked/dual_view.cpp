#include <weft/base/macros.hpp>

#ifndef WEFT_GPU_COMPILER  // It uses the host alone.

#include "support/test.hpp"
#include "support/two_memories.hpp"

TEST_CASE("to mark both sides of a DualView is an error, unless a resize marked the first") {
  weft::DualView<int*, test::FarSpace> dual("forces", 10);
  dual.modify_device();
  CHECK_ERROR(dual.modify_host(), "'forces'", "modify_host", "sync_host");
  CHECK(dual.need_sync_host());
  dual.sync_host();
  dual.resize(20);
  dual.modify_host();
  CHECK(dual.need_sync_device());
}

#endif
