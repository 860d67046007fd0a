#include <algorithm>
#include <sstream>
#include <weft/memory_pool.hpp>

#include "support/test.hpp"

namespace {

using HostPool = weft::MemoryPool<weft::DefaultHostExecutionSpace>;

/// Slot i frees its block, if it has one, and takes a new one, which it fills with its own mark.
template <class Space>
struct Churn {
  weft::MemoryPool<Space> pool;
  weft::View<unsigned*, Space> sizes;
  weft::View<std::uintptr_t*, Space> blocks;
  unsigned least, most;
  int rounds;

  WEFT_FUNCTION void operator()(int i, int& spoiled) const {
    auto* block = reinterpret_cast<unsigned*>(blocks(i));  // NOLINT(*-int-to-ptr)
    unsigned size = sizes(i);
    for (int round = 0; round < rounds; ++round) {
      for (unsigned n = 0; block != nullptr && n < size / 4; ++n)
        spoiled += weft::atomic_load(block + n) != static_cast<unsigned>(i);
      pool.deallocate(block, size);
      size = least + test::noise(i * 64 + round + size) % (most - least + 1);
      block = static_cast<unsigned*>(pool.allocate(size));
      for (unsigned n = 0; block != nullptr && n < size / 4; ++n) block[n] = i;
    }
    blocks(i) = reinterpret_cast<std::uintptr_t>(block);
    sizes(i) = size;
  }
};

template <class Pool>
auto usage_of(const Pool& pool) {
  typename Pool::usage_statistics usage;
  pool.get_usage_statistics(usage);
  return usage;
}

}  // namespace

TEST_ON_ALL_SPACES("a MemoryPool hands each byte to one thread at a time", "[memory_pool]") {
  constexpr int slots = 5000;
  for (const std::size_t superblock : {512, 4096, 1 << 15}) {
    CAPTURE(superblock);
    const weft::MemoryPool<Space> pool("pool", 1 << 16, 16, 512, superblock);
    Churn<Space> churn{
        pool, decltype(churn.sizes)("sizes", slots), decltype(churn.blocks)("blocks", slots), 0, 0,
        0};
    // Returns the blocks that the slots then hold.
    const auto run = [&](unsigned least, unsigned most, int rounds) {
      churn.least = least;
      churn.most = most;
      churn.rounds = rounds;
      int spoiled = 0;
      weft::parallel_reduce(weft::RangePolicy<Space>(space, 0, slots), churn, spoiled);
      CHECK(spoiled == 0);
      const auto blocks = test::to_vector(churn.blocks);
      const auto sizes = test::to_vector(churn.sizes);
      std::vector<std::pair<std::uintptr_t, std::size_t>> held;
      for (int i = 0; i < slots; ++i)
        if (blocks[i] != 0) held.emplace_back(blocks[i], pool.allocate_block_size(sizes[i]));
      std::sort(held.begin(), held.end());
      int misplaced = 0;
      for (std::size_t n = 0; n < held.size(); ++n) {
        const auto [start, size] = held[n];
        misplaced += start % std::min<std::size_t>(size, 64) != 0 ||
                     start + size > held[0].first + pool.capacity() ||
                     (n + 1 < held.size() && start + size > held[n + 1].first);
      }
      CHECK(misplaced == 0);
      CHECK(usage_of(pool).consumed_blocks == held.size());
      return held.size();
    };
    // More is asked for than there is. Every block goes out, and superblocks change their size.
    for (const unsigned size : {16U, 512U, 64U}) {
      CHECK(run(size, size, 1) == pool.capacity() / size);
      CHECK(usage_of(pool).consumed_bytes == pool.capacity());
      CHECK(run(0, 0, 1) == 0);
    }
    CHECK(run(1, 512, 8) > 0);
    CHECK(run(1, 40, 8) > 0);
    CHECK(run(0, 0, 1) == 0);
    CHECK(usage_of(pool).consumed_superblocks == 0);
  }
}

TEST_CASE("a MemoryPool rounds its sizes, and reports its use", "[memory_pool]") {
  const HostPool pool(weft::HostSpace(), 2000, 20, 200, 1000);
  CHECK(pool.capacity() == 2048);
  CHECK(pool.number_of_superblocks() == 2);
  CHECK(pool.min_block_size() == 32);
  CHECK(pool.max_block_size() == 256);
  CHECK(pool.allocate_block_size(1) == 32);
  CHECK(pool.allocate_block_size(64) == 64);
  CHECK(pool.allocate_block_size(65) == 128);
  CHECK(pool.allocate_block_size(257) == 0);

  CHECK(pool.allocate(64) != nullptr);
  CHECK(pool.allocate(128) != nullptr);
  // Both superblocks have their size now: a small request takes a larger block, a large one none.
  CHECK(pool.allocate(1) != nullptr);
  CHECK(pool.allocate(256) == nullptr);
  const auto usage = usage_of(pool);
  CHECK(usage.consumed_bytes == 64 + 128 + 64);
  CHECK(usage.reserved_blocks == 14 + 7);
  CHECK(usage.reserved_bytes + usage.consumed_bytes == usage.capacity_bytes);
  int size = 0, blocks = 0, in_use = 0;
  pool.superblock_state(0, size, blocks, in_use);
  CHECK(std::vector{size, blocks, in_use} == std::vector{64, 16, 2});
  std::ostringstream text;
  pool.print_state(text);
  CHECK(text.str().find("1 of 8 blocks of 128") != std::string::npos);

  const auto defaults = usage_of(HostPool("large", 64 << 20));
  CHECK(defaults.min_block_bytes == 64);
  CHECK(defaults.max_block_bytes == 4096);
  CHECK(defaults.superblock_bytes == 1 << 20);
  CHECK(HostPool("tiny", 100).capacity() == 128);
  CHECK(HostPool("empty", 0).allocate(8) == nullptr);
  CHECK(HostPool().allocate(8) == nullptr);
  CHECK(usage_of(HostPool()).capacity_bytes == 0);
}

TEST_CASE("misuse of a MemoryPool is an error", "[memory_pool]") {
  CHECK_ERROR(HostPool("p", 4096, 256, 128), "'p'", "256", "128");
  CHECK_ERROR(HostPool("p", 4096, 64, 512, 256), "'p'", "512", "superblocks");
  CHECK_ERROR(HostPool("p", SIZE_MAX), "'p'", "-1");
  const HostPool pool("p", 4096, 64, 256, 1024);
  CHECK_ERROR(pool.allocate(257), "'p'", "257", "256");
  char* const block = static_cast<char*>(pool.allocate(64));
  char outside = 0;
  CHECK_ERROR(pool.deallocate(&outside, 1), "outside");
  CHECK_ERROR(pool.deallocate(block + 8, 8), "starts at");
  CHECK_ERROR(pool.deallocate(block, 65), "that size", "65");
  CHECK_ERROR(pool.deallocate(block + 64, 64), "already free");
  pool.deallocate(block, 64);
  CHECK_ERROR(pool.deallocate(block, 64), "already free");
}
