// Where the calling thread stands with respect to DebugDevice.
#pragma once

#include <weft/base/macros.hpp>

namespace weft::detail {

enum class DebugPlace : char {
  Host,
  Queue,  ///< In queued work, but not in a loop's body: it may touch any memory.
  Body    ///< In a loop's body, which keeps a GPU's rules.
};

extern __thread DebugPlace debug_place;

/// To unchecked code it is always Host. It is always inlined, since files differ in that.
WEFT_FORCEINLINE_FUNCTION DebugPlace checked_debug_place() {
#if defined(WEFT_CHECKED) && !defined(WEFT_ENABLE_GPU)
  return debug_place;
#else
  return DebugPlace::Host;
#endif
}

WEFT_FORCEINLINE_FUNCTION bool in_debug_body() { return checked_debug_place() == DebugPlace::Body; }

}  // namespace weft::detail
