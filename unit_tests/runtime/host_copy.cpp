// The host's paths for short runs. Streaming is asked for, so that small copies reach it too.
#include "copy/dice.hpp"
#include "copy/host.hpp"

using namespace test;

namespace {

namespace engine = weft::detail::copy;

/// Both kinds of stores. The source ends where its allocation does, for a sanitizer to watch.
void check_paths(const Placed& dst, const Placed& src, int threads = 1) {
  for (const auto stores : {engine::Stores::Cached, engine::Stores::Streaming}) {
    INFO("stores " << int(stores) << ", threads " << threads);
    Block to(Memory::Host, dst.end(), 1), from(Memory::Host, src.end(), 2);
    const Bytes exact(from.model(src), from.model(src) + (src.end() - src.skew));
    const auto copy = [&](const weft::detail::ViewInfo& target, weft::detail::ViewInfo source) {
      source.layout.data = exact.data();
      engine::host_copy({weft::detail::Backend::Threads, threads},
                        engine::make_plan(target.layout, source.layout), stores);
    };
    check_copy_by(copy, to, dst, from, src);
  }
}

void check_turn(std::size_t size, const Sizes& extents, std::size_t skew = 0, int threads = 1) {
  check_paths({left(size, extents), skew}, {right(size, extents)}, threads);
  check_paths({right(size, extents), skew}, {left(size, extents)}, threads);
}

}  // namespace

TEST_CASE("the host turns matrices round the size of each square and band", "[copy]") {
  for (const std::size_t size : {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 15, 16, 24}) {
    for (std::size_t n = 2; n <= 18; ++n) {
      for (const std::size_t m : {2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 48, 63, 64, 65, 127, 131})
        check_turn(size, {n, m}, m % 3);
    }
  }
}

TEST_CASE("the host turns thin shapes, dense or not", "[copy]") {
  for (const std::size_t size : {1, 2, 3, 4, 8, 12}) {
    for (const std::size_t n : {2, 3, 4, 5, 8, 9, 15}) {
      const std::size_t m = 150001 / size / n;
      check_turn(size, {n, m}, 1, 3);
      check_paths({left(size, {n, m}, 1)}, {right(size, {n, m})});
      check_paths({right(size, {n, m})}, {left(size, {n, m}, 1)});
      for (const std::size_t middle : {255, 256, 257, 20011})
        check_turn(size, {n, middle, 3}, 0, 2);
    }
  }
}

TEST_CASE("streamed rows are right wherever their lines start", "[copy]") {
  for (const std::size_t size : {1, 3, 4, 8, 12}) {
    for (const std::size_t bytes : {127, 128, 129, 256, 320, 577, 1024, 1100}) {
      const std::size_t n = (bytes + size - 1) / size;
      for (const std::size_t skew : {0, 1, 32, 63}) {
        check_paths({left(size, {n, 601}), skew}, {right(size, {n, 601})}, skew % 2 == 0 ? 1 : 3);
      }
      check_paths({left(size, {n, 301}, 16)}, {right(size, {n, 301})}, 2);
      check_turn(size, {n, 5, 3, 19});
    }
  }
}

TEST_CASE("a streamed row goes on through a tile that is narrower than a line") {
  for (const std::size_t n : {25, 26, 33}) {
    for (const int threads : {1, 3}) check_turn(1, {25, n, 3, 301}, n % 2, threads);
  }
}

TEST_CASE("a worker takes over the later half of the longest backlog, while that is worth it") {
  weft::detail::Backlog backlog(3);
  const auto take = [&](int rank, std::size_t most) {
    std::vector<std::int64_t> items;
    for (std::optional<std::int64_t> item; items.size() < most && (item = backlog.take({rank, 3}));)
      items.push_back(*item);
    return items;
  };
  for (int rank = 0; rank < 3; ++rank) backlog.start({rank, 3}, 18);
  CHECK(take(1, 2) == std::vector<std::int64_t>{6, 7});
  CHECK(take(0, 18) == std::vector<std::int64_t>{0, 1, 2, 3, 4, 5, 15, 16, 17, 10, 11});
  CHECK(take(1, 18) == std::vector<std::int64_t>{8, 9});
  CHECK(take(2, 18) == std::vector<std::int64_t>{12, 13, 14});
}

TEST_CASE("a copy is right when it has enough tiles for threads to take them over") {
  check_paths({left(12, {1201, 1003}), 1}, {right(12, {1201, 1003})}, 5);
}

TEST_CASE("random copies are right on each of the host's paths", "[copy]") {
  for_rounds<Dice>(400, 0, [&](Dice& dice) {
    const std::size_t trial = dice.below(12);
    const std::size_t size = dice.element_size();
    const Sizes extents = dice.extents((std::size_t{4096} << dice.below(9)) / size);
    const int threads = 1 + static_cast<int>(trial % 3);
    if (trial % 2 == 0) {
      check_paths(dice.place(size, extents), dice.place(size, extents), threads);
    } else {
      check_turn(size, extents, 0, threads);
    }
  });
}
