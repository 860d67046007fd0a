// printf, for kernels.
#pragma once

#include <cstdio>
#include <weft/base/macros.hpp>

namespace weft {

/// The C function itself, which both GPU vendors supply, so the compiler checks the format. A
/// GPU's output appears at the next fence.
using ::printf;

}  // namespace weft
