// Cache lines, and when to write them past the cache.
#pragma once

#include "copy/plan.hpp"

namespace weft::detail::copy {

inline constexpr Index line_bytes = 64;

inline Index bytes_into_line(const std::byte* address) {
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(address) % line_bytes);
}

enum class Stores : char { Cached, Streaming };

/// Streaming, if work on so many bytes would push its own results out of the cache.
constexpr Stores stores_for(Index bytes_touched) {
  return bytes_touched >= (Index{32} << 20) ? Stores::Streaming : Stores::Cached;
}

/// As memcpy, but whole lines of the destination bypass the cache where the processor allows.
void stream_bytes(std::byte* to, const std::byte* from, Index count);

/// Orders this thread's streaming stores before its later stores.
void finish_streaming();

}  // namespace weft::detail::copy
