// Raw blocks of memory in any space, with a bounded cache of freed ones.
#pragma once

#include <cstddef>
#include <weft/space/executor.hpp>

namespace weft::detail {

struct Block {
  void* data = nullptr;
  std::size_t bytes = 0;
  Memory memory = Memory::Host;
  int device = 0;
  bool offered = false;  ///< Whether the kernel may take its pages, while it is cached.
};

/// Host blocks from this size on start on a huge page.
inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// A block of at least `bytes`, on the current GPU, which is `device`. Its data is null if the
/// memory cannot be had even after emptying the cache.
Block take_block(Memory memory, int device, std::size_t bytes);

/// Requires: no work uses the block any more.
void give_block(const Block& block) noexcept;

/// Switching it off empties the cache.
void keep_freed_blocks(bool keep);

/// Whether a block like this one would be kept if it were freed now.
bool would_keep(const Block& block);

/// The bytes of that memory in blocks that were taken and not given back.
std::size_t bytes_in_use(Memory memory);

}  // namespace weft::detail
