// How Weft reports misuse: an exception on the host, a trap in a GPU kernel.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <weft/base/macros.hpp>

namespace weft {

/// Thrown for misuse and for failures of the machine. what() names the operation, the labels and
/// the numbers.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

namespace detail {

[[noreturn]] void throw_error(const char* message);
[[noreturn]] void abort_process(const char* message);

#ifdef WEFT_GPU_COMPILER
/// Ends the kernel. The host sees the failure at its next wait.
[[noreturn]] WEFT_DEVICE void trap() {
#if defined(WEFT_ON_DEVICE) && defined(WEFT_ENABLE_CUDA)
  __trap();
  __builtin_unreachable();
#else
  __builtin_trap();
#endif
}
#endif

/// A name for a kernel or a View, borrowed for the length of one call.
struct Label {
  const char* text = "";
  Label() = default;
  Label(const char* name) : text(name != nullptr ? name : "") {}
  Label(const std::string& name) : text(name.c_str()) {}
};

}  // namespace detail

/// Prints the message and ends the process, or on a GPU the kernel.
[[noreturn]] WEFT_INLINE_FUNCTION void abort(const char* message) {
#ifdef WEFT_ON_DEVICE
  ::printf("%s\n", message);
  detail::trap();
#else
  detail::abort_process(message);
#endif
}

}  // namespace weft
