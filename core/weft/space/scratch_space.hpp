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

  static constexpr std::size_t line = 64;

  struct Pool {
    char* next = nullptr;
    std::size_t left = 0;
    /// As `next`, modulo a line. A compiler can follow it from a known start, and then loads an
    /// element in wide words even if its type is not aligned.
    unsigned phase = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(next));

    WEFT_FORCEINLINE_FUNCTION void advance(std::size_t bytes) {
      next += bytes, left -= bytes, phase += static_cast<unsigned>(bytes);
    }
  };

  WEFT_FORCEINLINE_FUNCTION static std::size_t gap_after(std::size_t end, std::size_t alignment) {
    if ((alignment & (alignment - 1)) == 0) return -end & (alignment - 1);
    return alignment - 1 - (end + alignment - 1) % alignment;
  }
  WEFT_FORCEINLINE_FUNCTION static std::size_t gap_before(const Pool& pool, std::size_t alignment) {
    const auto address = reinterpret_cast<std::uintptr_t>(pool.next);
    const bool divides_line = alignment <= line && (alignment & (alignment - 1)) == 0;
    return gap_after(divides_line ? pool.phase : address, alignment);
  }

  WEFT_FORCEINLINE_FUNCTION void* take(Pool& pool, std::size_t bytes, std::size_t alignment) const {
    const std::size_t skip = gap_before(pool, alignment);
    const std::size_t all = skip + bytes * sharers_;
    if (all > pool.left) return nullptr;
    char* const mine = pool.next + skip + bytes * piece_;
    pool.advance(all);
    return mine;
  }

  mutable Pool fast_, large_;
  mutable int level_ = 0, sharers_ = 1, piece_ = 0;
};

/// What teams and Views do with scratch.
struct detail::ScratchAccess {
  /// Requires: both levels start on a multiple of 64 bytes.
  template <class Scratch>
  WEFT_FORCEINLINE_FUNCTION static Scratch on_lines(Scratch scratch) {
    scratch.fast_.phase = scratch.large_.phase = 0;
    return scratch;
  }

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
    return scratch.level_ == 0 ? take<T>(scratch, scratch.fast_, count * sizeof(T))
                               : take<T>(scratch, scratch.large_, count * sizeof(T));
  }

 private:
  /// It never gives null, so that a GPU's compiler can tell that the elements are in shared memory.
  template <class T, class Scratch, class Pool>
  WEFT_FORCEINLINE_FUNCTION static T* take(const Scratch& scratch, Pool& pool, std::size_t bytes) {
    std::size_t all = bytes * scratch.sharers_, skip = Scratch::gap_before(pool, sizeof(T));
    if (skip + all > pool.left) skip = Scratch::gap_before(pool, alignof(T));
#if defined(WEFT_ON_DEVICE) && !defined(WEFT_CHECKED)
    // Programs declare a last View longer than the part that they use, which Kokkos lets pass on a
    // GPU. Nothing lies behind it, and the hardware bounds shared memory.
    if (scratch.level_ == 0 && scratch.sharers_ == 1 && skip < pool.left && skip + all > pool.left)
      all = pool.left - skip;
#endif
    const std::size_t taken = bytes > 0 ? skip + all : 0;
    if (taken > pool.left) {
      WEFT_IF_ON_DEVICE((weft::abort("a View needs more scratch than set_scratch_size asked for");))
      WEFT_IF_ON_HOST((throw_out_of_scratch(scratch.level_, taken, pool.left);))
    }
    void* const mine = pool.next + skip + bytes * scratch.piece_;
    pool.advance(taken);
    return static_cast<T*>(mine);
  }
};

}  // namespace weft
