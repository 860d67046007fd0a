#include "pins.hpp"

#include <set>

#include "support/restart.hpp"
#include "support/test.hpp"

namespace {

using weft::detail::Pins;

/// A driver that pins nothing, and knows what it was asked to.
struct Driver {
  static inline std::set<void*> pinned;
  static inline int requests = 0;
  static constexpr int gpu = 3;

  static Pins fresh_pins() {
    pinned.clear();
    requests = 0;
    return Pins(
        {[](void* data, std::size_t, int) noexcept {
           ++requests;
           return pinned.insert(data).second;
         },
         [](void* data, int device) noexcept { return device == gpu && pinned.erase(data) == 1; }});
  }
};

constexpr std::size_t no_bound = 1000;

/// Which of up to 20 equal copies is the first to find its bytes pinned; 0 if none does.
int first_pinned(Pins& pins, const char* data, std::size_t bytes, std::size_t bound = no_bound) {
  for (int copy = 1; copy <= 20; ++copy)
    if (pins.pin_for_copy(data, bytes, Driver::gpu, bound)) return copy;
  return 0;
}

TEST_CASE("a block is pinned once copies have paid for it, and until it goes") {
  Pins pins = Driver::fresh_pins();
  char memory[300];
  pins.add(memory, 100);
  pins.add(memory + 100, 100);
  CHECK(first_pinned(pins, memory + 5, 90) == 3);
  CHECK(first_pinned(pins, memory, 1) == 1);
  CHECK(first_pinned(pins, memory + 180, 20) == 9);
  CHECK(pins.pinned_bytes() == 200);

  CHECK(pins.remove(memory));
  CHECK(Driver::pinned == std::set<void*>{memory + 100});
  CHECK(pins.pinned_bytes() == 100);
  pins.add(memory, 100);
  CHECK(first_pinned(pins, memory, 100) == 3);
}

TEST_CASE("bytes that lie in no one block are never pinned") {
  Pins pins = Driver::fresh_pins();
  char memory[400];
  pins.add(memory + 100, 100);
  pins.add(memory + 200, 100);
  for (const int start : {0, 99, 101, 201, 300})
    CHECK(first_pinned(pins, memory + start, 100) == 0);
  CHECK(Driver::requests == 0);
}

TEST_CASE("pinned blocks stay within their bound") {
  Pins pins = Driver::fresh_pins();
  char memory[200];
  pins.add(memory, 100);
  pins.add(memory + 100, 100);
  CHECK(first_pinned(pins, memory, 100, 0) == 0);
  CHECK(first_pinned(pins, memory, 100, 199) == 1);
  CHECK(first_pinned(pins, memory + 100, 100, 199) == 0);
  CHECK(pins.remove(memory));
  CHECK(first_pinned(pins, memory + 100, 100, 199) == 1);
}

TEST_CASE("a block that the driver refuses to pin is not asked for again, nor unpinned") {
  Pins pins = Driver::fresh_pins();
  char memory[100];
  Driver::pinned.insert(memory);  // By the program.
  pins.add(memory, 100);
  CHECK(first_pinned(pins, memory, 100) == 0);
  CHECK(Driver::requests == 1);
  CHECK(pins.remove(memory));
  CHECK(Driver::pinned.contains(memory));
  CHECK(pins.pinned_bytes() == 0);
}

TEST_CASE("a block that the driver fails to unpin is not to be freed") {
  Pins pins = Driver::fresh_pins();
  char memory[100];
  pins.add(memory, 100);
  CHECK(first_pinned(pins, memory, 100) == 3);
  Driver::pinned.clear();
  CHECK_FALSE(pins.remove(memory));
  CHECK(pins.pinned_bytes() == 100);
}

#ifdef WEFT_ENABLE_GPU
TEST_CASE("copies of a mirror are right, and over on return, before and after it is pinned") {
  if (!test::has_gpu()) return;
  const int threads = GENERATE(1, 2, 8);
  const test::Restart restart("WEFT_NUM_THREADS", std::to_string(threads).c_str());
  weft::initialize();
  const std::size_t before = weft::detail::gpu_pins().pinned_bytes();
  const bool few_threads = weft::DefaultHostExecutionSpace().concurrency() < 8;
  constexpr int n = 5'000'001;
  for (int life = 0; life < 2; ++life) {
    const weft::DefaultExecutionSpace gpu;
    const weft::View<unsigned*, weft::DefaultExecutionSpace> there("there", n);
    const auto mirror = weft::create_mirror(there);
    const auto tail = std::pair{3, n};
    for (int round = 0; round < 4; ++round) {
      for (int i = 0; i < n; ++i) mirror(i) = test::noise(i + round);
      weft::deep_copy(gpu, there, mirror);
      for (int i = n - 1; i >= 0; --i) mirror(i) = 0;
      weft::deep_copy(gpu, weft::subview(mirror, tail), weft::subview(there, tail));
      int wrong = 0;
      for (int i = n - 1; i >= 0; --i) wrong += mirror(i) != (i < 3 ? 0 : test::noise(i + round));
      CHECK(wrong == 0);
      CHECK((weft::detail::gpu_pins().pinned_bytes() > before) == (round > 0 && few_threads));
    }
    // A few elements, behind other work.
    const weft::View<unsigned*, weft::DefaultExecutionSpace> busy("busy", 50 * n);
    const auto head = std::pair{0, 3};
    for (int fill = 0; fill < 10; ++fill) weft::deep_copy(gpu, busy, fill);
    weft::deep_copy(gpu, weft::subview(mirror, head), weft::subview(there, head));
    CHECK(mirror(2) == test::noise(2 + 3));
  }
  CHECK(weft::detail::gpu_pins().pinned_bytes() == before);
}
#endif

}  // namespace
