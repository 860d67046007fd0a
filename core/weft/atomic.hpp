// Atomic operations and memory fences.
#pragma once

#include <weft/base/atomic.hpp>
