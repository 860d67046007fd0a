// Random streams of allocations, through the cache of blocks and the slabs.
#include <algorithm>
#include <cstring>

#include "property/rounds.hpp"
#include "settings.hpp"
#include "slabs.hpp"

namespace {

using namespace weft::detail;
using test::Random;

/// Near the sizes at which the allocator changes its ways, so that freed blocks suit later ones.
std::size_t random_size(Random& random) {
  const std::size_t edges[] = {8, Slabs::granule, 128 << 10, Slabs::most_bytes, huge_page_bytes};
  const std::size_t edge = edges[random.below(std::size(edges))];
  const std::size_t spread = random.below(2) == 0 ? 4 : edge / 8;
  return edge - spread + random.below(2 * spread + 1);
}

template <class List>
bool lie_apart(const List& live) {
  std::vector<std::pair<std::uintptr_t, std::size_t>> spans;
  for (const Block& block : live)
    if (block.data) spans.emplace_back(reinterpret_cast<std::uintptr_t>(block.data), block.bytes);
  std::sort(spans.begin(), spans.end());
  const auto overlap = [](const auto& a, const auto& b) { return a.first + a.second > b.first; };
  return std::adjacent_find(spans.begin(), spans.end(), overlap) == spans.end();
}

bool holds_only(const void* data, std::size_t bytes, char value) {
  const auto* const first = static_cast<const char*>(data);
  return bytes == 0 || (*first == value && std::memcmp(first, first + 1, bytes - 1) == 0);
}

/// An empty cache with this bound, for the length of a scope.
class CacheBound {
 public:
  explicit CacheBound(std::size_t bytes) : before_(std::exchange(bound(), bytes)) {
    weft::release_cached_memory();
  }
  CacheBound(const CacheBound&) = delete;
  ~CacheBound() { bound() = before_; }

 private:
  static std::optional<std::size_t>& bound() {
    return const_cast<Settings&>(settings()).cache_bytes;
  }
  std::optional<std::size_t> before_;
};

TEST_CASE("blocks lie apart, waste little, and are cached up to the bound", "[property]") {
  std::size_t reused = 0;
  test::for_rounds(20, 0, [&](Random& random) {
    const std::size_t bound = (1 + random.below(8)) << 20, before = bytes_in_use(Memory::Host);
    const CacheBound scope(bound);
    std::vector<Block> live(16);
    std::size_t held = 0;
    for (int step = 0; step < 200; ++step) {
      Block& block = live[random.below(live.size())];
      held -= block.bytes;
      if (block.data != nullptr) give_block(block);
      // Even sizes, so that a block for an odd size shows below whether it was cached.
      const std::size_t bytes = random_size(random) / 2 * 2;
      block = take_block(Memory::Host, 0, bytes);
      held += block.bytes;
      REQUIRE((block.bytes >= bytes && block.bytes <= bytes + bytes / 8 && lie_apart(live)));
      REQUIRE(bytes_in_use(Memory::Host) == before + held);
    }
    for (const Block& block : live)
      if (block.data != nullptr) give_block(block);
    std::size_t cached = 0;
    for (Block& block : live) {
      block = take_block(Memory::Host, 0, std::max<std::size_t>(block.bytes, 2) - 1);
      if (block.bytes % 2 == 0) cached += block.bytes;
    }
    for (const Block& block : live) give_block(block);
    REQUIRE(cached <= bound);
    reused += cached;
  });
  CHECK(reused > 0);
}

TEST_CASE("pieces of slabs are zeros, and keep their bytes, in any order of events", "[property]") {
  test::for_rounds(10, 0, [](Random& random) {
    const CacheBound scope(3 * Slabs::slab_bytes);
    const std::size_t before = bytes_in_use(Memory::Host);
    Slabs slabs(Memory::Host, 0, default_host);
    std::vector<Block> live(1 + random.below(40));
    const auto give = [&](Block& piece) {
      REQUIRE(holds_only(piece.data, piece.bytes, 1));
      if (piece.data != nullptr) slabs.give(piece.data, piece.bytes);
      piece = {};
    };
    for (int step = 0; step < 150; ++step) {
      Block& piece = live[random.below(live.size())];
      give(piece);
      if (random.below(20) == 0) slabs.drop_stock();
      if (random.below(4) == 0) continue;
      piece.bytes = std::min(random_size(random), Slabs::most_bytes);
      piece.data = slabs.take(piece.bytes);
      REQUIRE((piece.data != nullptr && holds_only(piece.data, piece.bytes, 0) && lie_apart(live)));
      std::memset(piece.data, 1, piece.bytes);
    }
    for (Block& piece : live) give(piece);
    slabs.drop_stock();
    REQUIRE(bytes_in_use(Memory::Host) == before);
  });
}

template <class Space>
void check_views(Random& random) {
  using Bytes = weft::View<char*, Space>;
  const auto holds = [](const Bytes& view, char value) {
    return holds_only(test::on_host(view).data(), view.size(), value);
  };
  std::vector<Bytes> views(8);
  std::vector<Block> live(views.size());
  for (int step = 0; step < 40; ++step) {
    const std::size_t slot = random.below(views.size());
    const auto mark = static_cast<char>(slot + 1);
    REQUIRE(holds(views[slot], mark));
    views[slot] = {};
    if (random.below(30) == 0) weft::release_cached_memory();
    views[slot] = Bytes("bytes", random_size(random));
    live[slot] = {views[slot].data(), views[slot].size()};
    REQUIRE(reinterpret_cast<std::uintptr_t>(live[slot].data) % 64 == 0);
    REQUIRE((holds(views[slot], 0) && lie_apart(live)));
    weft::deep_copy(views[slot], mark);
  }
}

TEST_CASE("new Views are zeros, and old ones keep their elements", "[property]") {
  test::for_rounds(4, 0, [](Random& random) {
    check_views<weft::HostSpace>(random);
    using Default = weft::DefaultExecutionSpace;
    if (runs_on_debug_device<Default> || test::has_gpu()) check_views<Default>(random);
  });
}

}  // namespace
