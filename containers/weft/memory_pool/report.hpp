// What a MemoryPool asks of the compiled library: its shape, its statistics and its messages.
#pragma once

#include <iosfwd>
#include <weft/base/error.hpp>
#include <weft/memory_pool/superblock.hpp>

namespace weft::detail {

struct PoolUsage {
  std::size_t capacity_bytes = 0, capacity_superblocks = 0;
  std::size_t superblock_bytes = 0, max_block_bytes = 0, min_block_bytes = 0;
  std::size_t consumed_superblocks = 0;                 ///< Those with a block in use.
  std::size_t consumed_blocks = 0, consumed_bytes = 0;  ///< In use.
  std::size_t reserved_blocks = 0, reserved_bytes = 0;  ///< Free, in consumed superblocks.
};

/// A size of 0 takes its default. Throws Error if the sizes do not fit each other.
PoolShape shape_pool(const char* label, std::size_t capacity, std::size_t min_block,
                     std::size_t max_block, std::size_t superblock);

// `states` is in host memory.
PoolUsage pool_usage(const PoolShape& shape, const unsigned long long* states);
void print_pool(std::ostream& out, const char* label, const PoolShape& shape,
                const unsigned long long* states);

[[noreturn]] void throw_pool_misuse(const char* label, const char* problem, std::size_t bytes,
                                    std::size_t limit);

[[noreturn]] __attribute__((cold, noinline)) WEFT_INLINE_FUNCTION void fail_in_pool(
    const char* label, const char* problem, std::size_t bytes, std::size_t limit) {
#ifdef WEFT_ON_DEVICE
  ::printf("MemoryPool '%s': %s (%llu bytes given; its largest blocks have %llu)\n", label, problem,
           static_cast<unsigned long long>(bytes), static_cast<unsigned long long>(limit));
  trap();
#else
  throw_pool_misuse(label, problem, bytes, limit);
#endif
}

}  // namespace weft::detail
