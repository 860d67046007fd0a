#include "copy/dice.hpp"

#ifdef WEFT_ENABLE_GPU
#include "copy/gpu.hpp"
#include "gpu/runtime.hpp"
#endif

using namespace test;

namespace {

/// Destinations and sources that reach the host's loops, the kernel and staging both ways.
std::vector<std::pair<Memory, Memory>> routes() {
  std::vector<std::pair<Memory, Memory>> result{{Memory::Host, Memory::Host}};
  if (has_gpu()) {
    result.insert(result.end(), {{Memory::Device, Memory::Device},
                                 {Memory::Device, Memory::Host},
                                 {Memory::Host, Memory::Device}});
  }
  return result;
}

}  // namespace

TEST_ON_ALL_SPACES("random copies change their elements and nothing else", "[copy]") {
  const Executor instance = executor_of(space);
  for_rounds<Dice>(250, space.concurrency(), [&](Dice& dice) {
    const std::size_t trial = dice.below(12);
    const std::size_t size = dice.element_size();
    const Sizes extents = dice.extents((std::size_t{64} << dice.below(14)) / size);
    const Placed dst = dice.place(size, extents);
    Placed src = dice.place(size, extents);
    // A source may hold one element in many places.
    if (dice.below(4) == 0 && !extents.empty()) {
      src.layout.stride[dice.below(extents.size())] = dice.below(3);
    }
    const Memory to = dice.memory(), from = dice.memory();
    check_copy(trial % 4 == 0 ? nullptr : &instance, to, dst, from, src);
  });
}

TEST_ON_ALL_SPACES("random fills change their elements and nothing else", "[copy]") {
  const Executor instance = executor_of(space);
  for_rounds<Dice>(200, space.concurrency(), [&](Dice& dice) {
    const std::size_t trial = dice.below(12);
    const std::size_t size = dice.element_size();
    const Placed dst = dice.place(size, dice.extents((std::size_t{64} << dice.below(14)) / size));
    const std::size_t period = dice.below(2) == 0 ? size : dice.below(5);
    check_fill(trial % 4 == 0 ? nullptr : &instance, dice.memory(), dst, period);
  });
}

TEST_ON_ALL_SPACES("a copy within one block reads what was there before", "[copy]") {
  const Executor instance = executor_of(space);
  for_rounds<Dice>(100, space.concurrency(), [&](Dice& dice) {
    const std::size_t trial = dice.below(12);
    const std::size_t size = dice.element_size();
    const Sizes extents = dice.extents((std::size_t{64} << dice.below(13)) / size);
    Placed dst = dice.place(size, extents);
    // In turn: another layout, a shift either way, and the same elements.
    Placed src = trial % 4 == 0 ? dice.place(size, extents) : dst;
    if (trial % 4 == 1) dst.skew += 1 + dice.below(3 * size);
    if (trial % 4 == 2) src.skew += size * (1 + dice.below(9));
    Block block(dice.memory(), std::max(dst.end(), src.end()), 1);
    check_copy(trial % 3 == 0 ? nullptr : &instance, block, dst, block, src);
  });
}

TEST_CASE("transpositions are right on both sides of each tile's edge", "[copy]") {
  for (const Memory memory : memories()) {
    if (memory != Memory::Host && memory != Memory::Device) continue;
    for (const std::size_t size : {1, 2, 3, 4, 8, 12, 16, 32}) {
      for (const std::size_t n :
           {2, 3, 4, 15, 16, 17, 31, 32, 33, 63, 64, 65, 128, 129, 132, 257}) {
        for (const std::size_t m : {65536 / size / n / 4 * 4, 65536 / size / n + 1}) {
          check_copy(nullptr, memory, {left(size, {n, m})}, memory, {right(size, {n, m})});
          check_copy(nullptr, memory, {right(size, {n, m})}, memory, {left(size, {n, m})});
        }
      }
    }
  }
}

#ifdef WEFT_ENABLE_GPU
// The engine keeps this kernel for long copies, so small shapes have to ask for it.
TEST_CASE("the GPU's kernel for narrow elements is right at any alignment", "[copy]") {
  if (!has_gpu()) return;
  namespace detail = weft::detail;
  const Executor gpu = executor_of(weft::DefaultExecutionSpace());
  int taken = 0;
  for_rounds<Dice>(300, 0, [&](Dice& dice) {
    const std::size_t word = std::size_t{1} << dice.below(3);
    const std::size_t size = word * (dice.below(2) == 0 ? 1 : 1 + dice.below(32 / word));
    const Sizes extents = dice.extents((std::size_t{2048} << dice.below(8)) / size);
    const Placed dst{dice.place(size, extents).layout, word * dice.below(32)};
    const Placed src{dice.place(size, extents).layout, word * dice.below(32)};
    const auto copy = [&](const auto& target, const auto& source) {
      auto plan = detail::copy::make_plan(target.layout, source.layout);
      plan.split_run(word);
      if (detail::copy::copy_by_images(detail::activate(gpu), plan)) {
        ++taken;
      } else {
        detail::copy::gpu_copy(gpu, plan);
      }
      detail::fence(gpu);
    };
    Block to(Memory::Device, dst.end(), 1), from(Memory::Device, src.end(), 2);
    check_copy_by(copy, to, dst, from, src);
  });
  CHECK(taken > 50);
}
#endif

TEST_CASE("copies large enough to stream and to be staged in pieces are right", "[copy]") {
  const Executor three{weft::detail::Backend::Threads, 3};
  for (const auto& [to, from] : routes()) {
    const auto check = [&, to = to, from = from](const Placed& dst, const Placed& src) {
      check_copy(&three, to, dst, from, src);
    };
    for (const std::size_t count : {(1 << 17) - 1, 1 << 17, (1 << 17) + 1, (1 << 21) + 1}) {
      check({left(8, {count}), 3}, {left(8, {count}), 8});
    }
    check({left(8, {1451, 1447}), 8}, {right(8, {1451, 1447})});
    check({right(4, {161, 163, 165}, 1)}, {left(4, {161, 163, 165}, 3), 4});
    check({left(8, {1001, 2100})}, {left(8, {1001, 2100}, 4), 16});
    check({left(12, {3, 470000})}, {left(12, {3, 470000}, 1)});
    check({left(8, {300000, 2, 4}, 5)}, {right(8, {300000, 2, 4})});
    check({left(1, {147, 161, 101}), 3}, {right(1, {147, 161, 101}), 5});
  }
}

TEST_CASE("a transfer long enough to fill the pinned buffer many times is right", "[copy]") {
  const Placed long_array{left(1001, {64007})};
  for (const auto& [to, from] : routes()) check_copy(nullptr, to, long_array, from, long_array);
}

TEST_CASE("fills and shifts large enough to stream and to go in pieces are right", "[copy]") {
  const Executor three{weft::detail::Backend::Threads, 3};
  for (const auto& [to, from] : routes()) {
    if (to != from) continue;
    check_fill(&three, to, {left(24, {1400003}), 8}, 24);
    check_fill(&three, to, {left(16, {1001, 2100}, 3), 8}, 0);
    const Placed low{left(32, {1001, 1100}, 1)}, high{low.layout, 40};
    Block block(to, high.end(), 1);
    check_copy(&three, block, low, block, high);
    check_copy(&three, block, high, block, low);
  }
}

TEST_ON_ALL_SPACES("a destination may hold many elements in one place", "[copy]") {
  const Executor instance = executor_of(space);
  for (const Sizes& strides : {Sizes{4, 3}, Sizes{0, 1}, Sizes{1, 1}, Sizes{0, 0}}) {
    const Placed aliased{strided(8, {10, 5}, strides)};
    for (const Memory to : memories()) {
      check_fill(&instance, to, aliased, 8);
      for (const Memory from : memories()) check_copy(&instance, to, aliased, from, aliased);
    }
  }
}

TEST_ON_ALL_SPACES("empty copies and fills touch nothing", "[copy]") {
  const Executor instance = executor_of(space);
  for (const Memory memory : memories()) {
    const Placed empty{left(8, {5, 0, 3})};
    check_copy(&instance, memory, empty, Memory::Host, {right(8, {5, 0, 3})});
    check_fill(&instance, memory, empty, 8);
  }
}
