// What the runtime tells the callbacks of Profiling.
#pragma once

#include <cstddef>
#include <weft/space/executor.hpp>

namespace weft::detail {

void report_allocation(Memory memory, const char* label, const void* data, std::size_t bytes);
void report_deallocation(Memory memory, const char* label, const void* data, std::size_t bytes);

/// After finalize, what the callbacks write to may be gone.
void remove_callbacks() noexcept;

}  // namespace weft::detail
