// Run-time checks of the containers. The compiled library formats the messages.
#pragma once

#include <cstdint>
#include <weft/view/copy_engine.hpp>

namespace weft::detail {

/// Returns `count`, or throws Error unless it is from 0 to `most`.
std::uint32_t checked_count(const char* container, const char* label, const char* quantity,
                            std::int64_t count, std::uint32_t most);

/// Throws Error unless the two have one shape and, if `one_memory`, the same elements.
void require_dual_pair(const ViewInfo& device, const ViewInfo& host, bool one_memory);

[[noreturn]] void throw_modified_on_both_sides(const char* label, bool now_on_host);
[[noreturn]] void throw_unequal_bitsets(const char* dst_label, unsigned dst_size,
                                        const char* src_label, unsigned src_size);

}  // namespace weft::detail
