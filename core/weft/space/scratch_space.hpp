// The memory that a team has for the length of one call of its body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/base/error.hpp>
#include <weft/space/spaces.hpp>

namespace weft {
namespace detail {

[[noreturn]] void throw_out_of_scratch(int level, std::size_t wanted, std::size_t left);

struct ScratchAccess;

template <class Space>
inline constexpr bool is_scratch = false;
template <class Space>
inline constexpr bool is_scratch<ScratchMemorySpace<Space>> = true;

}  // namespace detail

/// Hands out a team's scratch from front to back. Every thread of the team makes the same requests,
/// and so gets the same addresses, or under thread_scratch() each its own.
template <class ExecutionSpace>
class ScratchMemorySpace
    : public detail::MemorySpaceBase<ScratchMemorySpace<ExecutionSpace>,
                                     detail::memory_of<ExecutionSpace>, ExecutionSpace> {
 public:
  using array_layout = typename ExecutionSpace::array_layout;
  static constexpr const char* name() { return "Scratch"; }

  ScratchMemorySpace() = default;
  WEFT_FUNCTION ScratchMemorySpace(void* fast, std::size_t fast_bytes, void* large = nullptr,
                                   std::size_t large_bytes = 0)
      : fast_{static_cast<char*>(fast), fast_bytes},
        large_{static_cast<char*>(large), large_bytes} {}

  /// Null if too little is left. A level of -1 is the one that the team member chose.
  WEFT_FORCEINLINE_FUNCTION void* get_shmem(std::size_t bytes, int level = -1) const {
    return get_shmem_aligned(bytes, 1, level);
  }
  /// Requires: `alignment` is not 0. It need not be a power of two.
  WEFT_FORCEINLINE_FUNCTION void* get_shmem_aligned(std::size_t bytes, std::size_t alignment,
                                                    int level = -1) const {
    if (sharers_ > 1) bytes += gap_after(bytes, alignment);
    return (level < 0 ? level_ : level) == 0 ? take(fast_, bytes, alignment)
                                             : take(large_, bytes, alignment);
  }

 private:
  friend struct detail::ScratchAccess;

  struct Pool {
    char* next = nullptr;
    std::size_t left = 0;
  };

  WEFT_FORCEINLINE_FUNCTION static std::size_t gap_after(std::size_t end, std::size_t alignment) {
    if ((alignment & (alignment - 1)) == 0) return -end & (alignment - 1);
    return alignment - 1 - (end + alignment - 1) % alignment;
  }
  WEFT_FORCEINLINE_FUNCTION static std::size_t gap_before(const Pool& pool, std::size_t alignment) {
    return gap_after(reinterpret_cast<std::uintptr_t>(pool.next), alignment);
  }

  WEFT_FORCEINLINE_FUNCTION void* take(Pool& pool, std::size_t bytes, std::size_t alignment) const {
    const std::size_t skip = gap_before(pool, alignment);
    const std::size_t all = skip + bytes * sharers_;
    if (all > pool.left) return nullptr;
    char* const mine = pool.next + skip + bytes * piece_;
    pool.next += all;
    pool.left -= all;
    return mine;
  }

  mutable Pool fast_, large_;
  mutable int level_ = 0, sharers_ = 1, piece_ = 0;
};

/// What teams and Views do with scratch.
struct detail::ScratchAccess {
  /// Later requests are at this level, and take `sharers` pieces, of which the caller gets one.
  template <class Scratch>
  WEFT_FORCEINLINE_FUNCTION static const Scratch& select(const Scratch& scratch, int level,
                                                         int sharers, int piece) {
    scratch.level_ = level, scratch.sharers_ = sharers, scratch.piece_ = piece;
    return scratch;
  }

  /// The elements of a View. They start on a multiple of their size if that leaves room for them.
  /// It fails if there is none.
  template <class T, class Scratch>
  WEFT_FORCEINLINE_FUNCTION static T* take_elements(const Scratch& scratch, std::size_t count) {
    std::size_t bytes = count * sizeof(T);
    const bool is_fast = scratch.level_ == 0;
    if constexpr (sizeof(T) != alignof(T)) {
      is_fast ? pad(scratch, scratch.fast_, bytes, sizeof(T))
              : pad(scratch, scratch.large_, bytes, sizeof(T));
    }
    const std::size_t left = is_fast ? scratch.fast_.left : scratch.large_.left;
#if defined(WEFT_ON_DEVICE) && !defined(WEFT_CHECKED)
    // Programs declare a last View longer than the part that they use, which Kokkos lets pass on a
    // GPU. Nothing lies behind it, and the hardware bounds shared memory.
    if (const std::size_t skip = Scratch::gap_before(scratch.fast_, alignof(T));
        is_fast && scratch.sharers_ == 1 && skip < left && bytes > left - skip)
      bytes = left - skip;
#endif
    void* const data = scratch.get_shmem_aligned(bytes, alignof(T));
    if (bytes > 0 && left == (is_fast ? scratch.fast_.left : scratch.large_.left)) {
      WEFT_IF_ON_DEVICE((weft::abort("a View needs more scratch than set_scratch_size asked for");))
      WEFT_IF_ON_HOST((throw_out_of_scratch(scratch.level_, bytes * scratch.sharers_, left);))
    }
    return static_cast<T*>(data);
  }

 private:
  template <class Scratch, class Pool>
  WEFT_FORCEINLINE_FUNCTION static void pad(const Scratch& scratch, Pool& pool, std::size_t bytes,
                                            std::size_t alignment) {
    const std::size_t skip = Scratch::gap_before(pool, alignment);
    if (skip + bytes * scratch.sharers_ <= pool.left) pool.next += skip, pool.left -= skip;
  }
};

}  // namespace weft
