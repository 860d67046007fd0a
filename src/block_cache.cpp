// Fresh memory is slow: the GPU driver takes up to milliseconds for a block, and the kernel clears
// each host page on its first touch. So whole freed blocks are kept, up to a bound, in ways that
// leave a program the memory that it would otherwise have had.
#include "block_cache.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <vector>
#include <weft/space/allocation.hpp>

#include "host/topology.hpp"
#include "pins.hpp"
#include "settings.hpp"

#ifdef WEFT_ENABLE_GPU
#include "gpu/runtime.hpp"
#else
#include "debug/device.hpp"
#endif

namespace weft {
namespace detail {
namespace {

constexpr std::size_t most_cached_blocks = 256;
constexpr std::size_t most_cached_bytes = std::size_t{4} << 30;
constexpr std::size_t cached_share_of_memory = 16;
// Offering a block's pages costs a tenth as much as filling it, or without huge pages as much, so
// the latest blocks are spared for as long as they are a negligible share of the memory.
constexpr std::size_t spared_share_of_memory = 1024;
// From this size on, glibc may return a freed block's pages, and the next View faults on each.
constexpr std::size_t least_cached_host_bytes = 128 << 10;
constexpr std::size_t driver_granule = std::size_t{2} << 20;

struct Cache {
  std::mutex mutex;
  std::vector<Block> blocks;  // The oldest first.
  bool keeps = true;
};

/// Never destroyed, since static Views may be freed after everything else.
Cache& cache() {
  static Cache& instance = *new Cache;
  return instance;
}

std::atomic<std::size_t> in_use[4];

bool is_cached(const Block& block) {
  // A managed block would come back with its pages wherever they were left, and one of DebugDevice
  // without its poison.
  return block.memory == Memory::Host
             ? block.bytes >= least_cached_host_bytes
             : block.memory != Memory::Managed && is_gpu(default_accelerator);
}

#ifdef WEFT_ENABLE_GPU
bool may_be_pinned(const Block& block) {
  return block.memory == Memory::Host && block.bytes >= huge_page_bytes;
}
#endif

bool same_pool(const Block& a, const Block& b) {
  return a.memory == b.memory && a.device == b.device;
}

/// Whether a mapping counts against the process even when the kernel may take its pages.
bool mappings_are_limited() {
  static const bool strict_overcommit =
      std::ifstream("/proc/sys/vm/overcommit_memory").get() == '2';
  const auto limited = [](auto resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  };
  return strict_overcommit || limited(RLIMIT_AS) || limited(RLIMIT_DATA);
}

std::size_t bound_for(const Block& block) {
  if (settings().cache_bytes) return *settings().cache_bytes;
  if (block.memory == Memory::Host && mappings_are_limited()) return 0;
  std::size_t total = host_bytes();
#ifdef WEFT_ENABLE_GPU
  if (block.memory == Memory::Device) total = properties_of(block.device).totalGlobalMem;
#endif
  return std::min(total / cached_share_of_memory, most_cached_bytes);
}

void* allocate_fresh(const Block& block) {
#ifdef WEFT_ENABLE_GPU
  if (block.memory != Memory::Host) return gpu_allocate(block.memory, block.bytes);
#else
  if (block.memory != Memory::Host) return debug::allocate(block.memory, block.bytes);
#endif
  if (block.bytes < huge_page_bytes) return std::malloc(block.bytes);
  // Whole pages, so that pinning them pins nothing of the program's.
  const std::size_t bytes = block.bytes + -block.bytes % static_cast<std::size_t>(getpagesize());
  void* data = nullptr;
  if (posix_memalign(&data, huge_page_bytes, bytes) != 0) return nullptr;
#ifdef MADV_HUGEPAGE
  madvise(data, block.bytes, MADV_HUGEPAGE);
#endif
  return data;
}

void free_fresh(const Block& block) {
#ifdef WEFT_ENABLE_GPU
  if (block.memory != Memory::Host) return gpu_free(block.memory, block.data);
#else
  if (block.memory != Memory::Host) return debug::free(block.memory, block.data);
#endif
  std::free(block.data);
}

/// The kernel takes such pages only when memory runs short, and never after they are written again.
void offer_pages(Block& block) {
  madvise(block.data, block.bytes - block.bytes % huge_page_bytes, MADV_FREE);
  block.offered = true;
}

/// The smallest cached block that wastes little; among equals, the latest.
bool take_cached(Block& wanted) {
  // What a GPU block has to spare is lost to the program, unless the driver would round up as far.
  std::size_t most_waste = wanted.bytes / 8;
  if (wanted.memory != Memory::Host)
    most_waste = std::min(most_waste, -wanted.bytes % driver_granule);
  const std::lock_guard lock(cache().mutex);
  std::vector<Block>& blocks = cache().blocks;
  auto best = blocks.end();
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    if (same_pool(*block, wanted) && block->bytes >= wanted.bytes &&
        block->bytes - wanted.bytes <= most_waste &&
        (best == blocks.end() || block->bytes <= best->bytes))
      best = block;
  }
  if (best == blocks.end()) return false;
  wanted = *best;
  wanted.offered = false;
  blocks.erase(best);
  return true;
}

bool put_cached(const Block& block) {
  const std::size_t bound = bound_for(block);
  const std::lock_guard lock(cache().mutex);
  if (!cache().keeps || block.bytes > bound) return false;
  std::vector<Block>& blocks = cache().blocks;
  blocks.push_back(block);
  const std::size_t spared = host_bytes() / spared_share_of_memory;
  std::size_t bytes = 0, count = 0, small_bytes = 0;
  for (auto n = static_cast<std::ptrdiff_t>(blocks.size()) - 1; n >= 0; --n) {
    if (!same_pool(blocks[n], block)) continue;
    // A host block below a huge page is never offered, so only the latest of those stay.
    const bool is_small = block.memory == Memory::Host && blocks[n].bytes < huge_page_bytes;
    if (is_small) small_bytes += blocks[n].bytes;
    if (bytes + blocks[n].bytes <= bound && count < most_cached_blocks &&
        (!is_small || small_bytes <= spared)) {
      bytes += blocks[n].bytes;
      ++count;
      if (block.memory == Memory::Host && !is_small && !blocks[n].offered && bytes > spared)
        offer_pages(blocks[n]);
    } else {
      free_fresh(blocks[n]);
      blocks.erase(blocks.begin() + n);
    }
  }
  return true;
}

}  // namespace

Block take_block(Memory memory, int device, std::size_t bytes) {
  Block block{nullptr, bytes, memory, device};
  if (!is_cached(block) || !take_cached(block)) block.data = allocate_fresh(block);
  if (block.data == nullptr) {
    release_cached_memory();
    block.data = allocate_fresh(block);
  }
  if (block.data == nullptr) return block;
  in_use[static_cast<int>(memory)] += block.bytes;
#ifdef WEFT_ENABLE_GPU
  if (may_be_pinned(block)) gpu_pins().add(block.data, block.bytes);
#endif
  return block;
}

void give_block(const Block& block) noexcept {
  in_use[static_cast<int>(block.memory)] -= block.bytes;
#ifdef WEFT_ENABLE_GPU
  if (may_be_pinned(block) && !gpu_pins().remove(block.data)) return;
#endif
  if (!is_cached(block) || !put_cached(block)) free_fresh(block);
}

void keep_freed_blocks(bool keep) {
  {
    const std::lock_guard lock(cache().mutex);
    cache().keeps = keep;
  }
  if (!keep) release_cached_memory();
}

bool would_keep(const Block& block) {
  const std::size_t bound = bound_for(block);
  const std::lock_guard lock(cache().mutex);
  return is_cached(block) && cache().keeps && block.bytes <= bound;
}

std::size_t bytes_in_use(Memory memory) { return in_use[static_cast<int>(memory)]; }

}  // namespace detail

void release_cached_memory() {
  const std::lock_guard lock(detail::cache().mutex);
  for (const detail::Block& block : detail::cache().blocks) detail::free_fresh(block);
  detail::cache().blocks.clear();
}

}  // namespace weft
