// The memory of a DynamicView: chunks of one size that never move, and the table that finds them.
#pragma once

#include <weft/view.hpp>

namespace weft::detail {

/// A table's first slot holds the number of elements, and each of the others a chunk.
union ChunkSlot {
  std::size_t size;
  void* chunk;
};

/// Allocates and initialises `count` elements on the GPU that `near` lies on, and waits.
using AllocateChunks = Shared (*)(const char* label, std::size_t count, const void* near);

/// Neighbouring elements in one allocation.
struct ChunkRun {
  void* data;
  std::size_t count;
};

/// Copies share the chunks and their number, and count owners as Views do.
class Chunks {
 public:
  Chunks() = default;
  /// With no elements yet. GPU memory will lie on the GPU of `near`.
  Chunks(const char* label, Memory memory, Executor near, std::size_t element_size,
         AllocateChunks allocate_chunks, std::size_t min_chunk_size, std::size_t max_extent);

  /// Waits for all work, unless the memory is the host's. If it throws, nothing has changed.
  void resize(std::size_t size) const;
  /// From element `first` to the end of its allocation. Requires: first < size().
  ChunkRun run_from(std::size_t first) const;

  WEFT_FORCEINLINE_FUNCTION std::size_t size() const {
    return slots() != nullptr ? slots()[0].size : 0;
  }
  WEFT_FORCEINLINE_FUNCTION std::size_t chunk_size() const { return std::size_t{1} << shift_; }
  WEFT_FUNCTION std::size_t max_chunks() const { return slots() ? table_.extent(0) - 1 : 0; }
  WEFT_FUNCTION const Shared& owner() const { return ViewAccess::owner(table_); }

  template <class T>
  WEFT_FORCEINLINE_FUNCTION T* address(std::size_t i) const {
    return static_cast<T*>(slots()[1 + (i >> shift_)].chunk) + (i & (chunk_size() - 1));
  }

 private:
  WEFT_FORCEINLINE_FUNCTION const ChunkSlot* slots() const {
#ifdef WEFT_ON_DEVICE
    return gpu_table_;
#else
    return table_.data();
#endif
  }

  View<ChunkSlot*, HostSpace> table_;  // Its owner also owns the chunks and the GPU's table.
  ChunkSlot* gpu_table_ = nullptr;
  unsigned shift_ = 0;
};

template <class Traits, bool Initialize, bool Sequential>
Shared allocate_chunks(const char* label, std::size_t count, const void* near) {
  using Space = typename Traits::execution_space;
  const AllocOptions<Space, NoSpace, Initialize, false, Sequential> options{
      label, instance_near<Space>(near)};
  const View<typename Traits::non_const_value_type*, typename Traits::device_type> block(options,
                                                                                         count);
  options.instance.fence();
  return ViewAccess::owner(block);
}

}  // namespace weft::detail
