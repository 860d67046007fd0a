// Loop nests on the emulated GPU.
#include "space.hpp"

/// Its memory is the host's.
template <>
struct weft::SpaceAccessibility<emulator::Gpu, weft::HostSpace> {
  static constexpr bool accessible = true;
};

#define NEST_TEST(...) NEST_TEST_AT(__LINE__, __VA_ARGS__)
#define NEST_TEST_AT(line, ...) NEST_TEST_NAMED(line, __VA_ARGS__)
#define NEST_TEST_NAMED(line, ...)                                                \
  using Space = emulator::Gpu;                                                    \
  inline void nest_test_##line(const Space& space);                               \
  TEST_CASE(__VA_ARGS__) {                                                        \
    emulator::order = GENERATE(emulator::Order::Newest, emulator::Order::Random); \
    nest_test_##line(Space());                                                    \
  }                                                                               \
  inline void nest_test_##line(const Space& space)

#include "nests/schedules.hpp"
