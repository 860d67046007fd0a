// MemoryPool: blocks of memory that kernels allocate and free, without locks.
#pragma once

#include <weft/memory_pool/report.hpp>
#include <weft/memory_pool/superblock.hpp>
#include <weft/view.hpp>

namespace weft {

/// Copies refer to the same pool. Its memory goes with the last of them, blocks in use included.
template <class Device = DefaultExecutionSpace>
class MemoryPool : Kokkos::WeftAssociated<MemoryPool<Device>> {
 public:
  using memory_space = typename Device::memory_space;
  using usage_statistics = detail::PoolUsage;

  /// A pool with no memory, from which every allocation fails.
  MemoryPool() = default;

  /// The three sizes are rounded up to powers of two, and the capacity to whole superblocks. A size
  /// of 0 takes its default. Throws Error unless min_block <= max_block <= superblock.
  MemoryPool(detail::Label label, std::size_t capacity, std::size_t min_block = 0,
             std::size_t max_block = 0, std::size_t superblock = 0)
      : shape_(detail::shape_pool(label.text, capacity, min_block, max_block, superblock)),
        memory_(weft::view_alloc(label.text, WithoutInitializing), this->capacity()),
        states_(label.text, shape_.superblocks),
        words_(label.text, first_word_of(shape_.superblocks)) {}
  MemoryPool(const memory_space& /*space*/, std::size_t capacity, std::size_t min_block = 0,
             std::size_t max_block = 0, std::size_t superblock = 0)
      : MemoryPool("MemoryPool", capacity, min_block, max_block, superblock) {}

  WEFT_FUNCTION std::size_t capacity() const {
    return shape_.superblocks * bytes(shape_.superblock);
  }
  WEFT_FUNCTION std::size_t min_block_size() const { return bytes(shape_.min_block); }
  WEFT_FUNCTION std::size_t max_block_size() const { return bytes(shape_.max_block); }
  WEFT_FUNCTION int number_of_superblocks() const { return static_cast<int>(shape_.superblocks); }
  /// The size of the smallest block that holds so much; 0 if none does.
  WEFT_FUNCTION std::size_t allocate_block_size(std::size_t size) const {
    return size <= max_block_size() ? bytes(block_for(size)) : 0;
  }

  /// An uninitialised block, aligned to its size or to 64 bytes. Null if `size` is 0, or if each of
  /// `attempts` searches finds no room; only a block that is freed during a search can be missed. A
  /// size above max_block_size() throws Error, or on a GPU ends the kernel.
  WEFT_FUNCTION void* allocate(std::size_t size, int attempts = 1) const {
    if (size == 0 || shape_.superblocks == 0) return nullptr;
    if (size > max_block_size()) fail("allocate: no block is that large", size);
    const unsigned least = block_for(size);
    for (int attempt = 0; attempt < attempts; ++attempt) {
      if (void* const block = search(least, least)) return block;
      if (least == shape_.max_block) continue;
      if (void* const block = search(least, shape_.max_block)) return block;
    }
    return nullptr;
  }

  /// Null does nothing. What is not a block in use, of at least `size`, throws Error, or on a GPU
  /// ends the kernel.
  WEFT_FUNCTION void deallocate(void* block, std::size_t size) const {
    if (block == nullptr) return;
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(memory_.data());
    if (offset >= capacity()) fail("deallocate: the address is outside the pool", size);
    const detail::Superblock home = superblock(static_cast<unsigned>(offset >> shape_.superblock));
    const detail::SuperblockState state = home.state();
    if (state.claims() == 0) fail("deallocate: the block is already free", size);
    if ((offset & (bytes(state.block()) - 1)) != 0 || size > bytes(state.block()))
      fail("deallocate: no block of that size starts at the address", size);
    weft::store_fence();  // This thread's use of the block goes ahead of the next owner's.
    const std::size_t number = (offset & (bytes(shape_.superblock) - 1)) >> state.block();
    if (!home.give_back(static_cast<unsigned>(number)))
      fail("deallocate: the block is already free", size);
  }

  /// All three are 0 for a superblock that is not in use.
  WEFT_FUNCTION void superblock_state(int number, int& block_size, int& blocks,
                                      int& blocks_in_use) const {
    block_size = blocks = blocks_in_use = 0;
    if (number < 0 || number >= number_of_superblocks()) return;
    const detail::SuperblockState state = superblock(number).state();
    if (state.claims() == 0) return;
    block_size = static_cast<int>(bytes(state.block()));
    blocks = static_cast<int>(superblock(number).capacity(state.block()));
    blocks_in_use = static_cast<int>(state.claims()) < blocks ? state.claims() : blocks;
  }

  /// Both wait for all kernels.
  void get_usage_statistics(usage_statistics& usage) const {
    usage = detail::pool_usage(shape_, host_states().data());
  }
  void print_state(std::ostream& out) const {
    detail::print_pool(out, memory_.label().c_str(), shape_, host_states().data());
  }

 private:
  /// The words begin with a hint for each block size: the superblock that last had room.
  static constexpr unsigned hints = 64;

  WEFT_FUNCTION static std::size_t bytes(unsigned exponent) { return std::size_t{1} << exponent; }
  WEFT_FUNCTION unsigned block_for(std::size_t size) const {
    return size <= min_block_size() ? shape_.min_block : weft::bit_width(size - 1);
  }
  WEFT_FUNCTION std::size_t first_word_of(unsigned number) const {
    return hints + std::size_t{number} * shape_.words;
  }
  WEFT_FUNCTION detail::Superblock superblock(unsigned number) const {
    return {&states_(number), &words_(first_word_of(number)), shape_.superblock};
  }

  /// Tries every superblock, for a block of 2^least to 2^most bytes.
  WEFT_FUNCTION void* search(unsigned least, unsigned most) const {
    const unsigned count = shape_.superblocks, hint = weft::atomic_load(&words_(least));
    for (unsigned at = hint, left = count, jumps_left = 4; left > 0;) {
      const detail::Superblock candidate = superblock(at);
      const detail::Superblock::Claim claim = candidate.claim(least, most);
      if (claim.granted) {
        if (at != hint) weft::atomic_store(&words_(least), at);
        const unsigned number = candidate.take(claim);
        weft::load_fence();
        return memory_.data() + at * bytes(shape_.superblock) + number * bytes(claim.block);
      }
      // Those who were refused first will fill the next superblocks, so a crowd spreads out.
      const unsigned filled = claim.rank / candidate.capacity(least);
      const bool jumps = filled > 0 && jumps_left > 0;
      jumps_left -= jumps;
      left = jumps ? count : left - 1;
      at = (at + 1 + (jumps ? filled : 0)) % count;
    }
    return nullptr;
  }

  [[noreturn]] WEFT_FUNCTION void fail(const char* problem, std::size_t size) const {
    detail::fail_in_pool(detail::ViewAccess::owner(memory_).label(), problem, size,
                         max_block_size());
  }

  auto host_states() const {
    View<unsigned long long*, HostSpace> copy("MemoryPool states", states_.size());
    weft::deep_copy(copy, states_);
    return copy;
  }

  detail::PoolShape shape_;
  View<char*, Device> memory_;
  View<unsigned long long*, Device> states_;
  View<unsigned*, Device> words_;
};

}  // namespace weft
