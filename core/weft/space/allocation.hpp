// Labelled, shared blocks of memory in any space.
#pragma once

#include <cstddef>
#include <weft/base/shared.hpp>
#include <weft/space/executor.hpp>

namespace weft {

/// Returns the freed blocks that Weft keeps for reuse to the system and the GPU driver.
void release_cached_memory();

namespace detail {

struct Allocation : Counted {
  void* data = nullptr;
  std::size_t count = 0;
  /// Ends the elements' lives before the block is freed; null if they need nothing.
  void (*destroy_elements)(const Allocation&) = nullptr;
};

/// Uninitialised memory for `count` elements, aligned to 64 bytes at least. Device memory lies on
/// the GPU of `near`. Freeing memory that a GPU can reach waits for all GPU work.
/// Throws Error, with the label and the bytes, if the memory cannot be had.
Shared allocate(Memory memory, Executor near, const char* label, std::size_t count,
                std::size_t element_size, std::size_t alignment = 64);

inline Allocation& allocation_of(const Shared& owner) {
  return *static_cast<Allocation*>(owner.record());
}

}  // namespace detail
}  // namespace weft
