// Raw memory in any space, for what a View does not suit.
#pragma once

#include <weft/base/error.hpp>
#include <weft/space/spaces.hpp>

namespace weft {

// The space has no default, so that no unqualified call can be taken for the C library's.

/// Uninitialised, and aligned to 64 bytes; null for 0 bytes. Throws Error if it cannot be had.
template <class Space>
void* malloc(detail::Label label, std::size_t bytes) {
  return detail::allocate_raw(detail::memory_of<Space>, {}, label.text, bytes);
}
template <class Space>
void* malloc(std::size_t bytes) {
  return weft::malloc<Space>("", bytes);
}

/// Keeps the label, and the bytes that fit. If it throws, `data` is still good.
template <class Space>
void* realloc(void* data, std::size_t bytes) {
  return detail::reallocate_raw(detail::memory_of<Space>, data, bytes);
}

/// Does nothing with null. Throws Error unless `data` came from this space and is not yet freed.
/// Freeing memory that a GPU can reach waits for all GPU work.
template <class Space>
void free(void* data) {
  detail::free_raw(detail::memory_of<Space>, data);
}

}  // namespace weft
