#include <malloc.h>

#include <thread>
#include <weft/machine.hpp>

#include "block_cache.hpp"
#include "support/test.hpp"

using weft::RangePolicy;
using weft::View;

/// A chain of work, ordered by its instance alone. Returns whether the result is right.
template <class Space>
bool run_chain(const Space& space, int n) {
  const View<int*, Space> values(weft::view_alloc(space, "values"), n);
  const View<long, Space> total(weft::view_alloc(space, "total"));
  const RangePolicy range(space, 0, n);
  weft::deep_copy(space, values, 2);
  weft::parallel_scan(
      range, WEFT_LAMBDA(int i, int& sum, bool final) {
        sum += values(i);
        if (final) values(i) = sum;
      });
  const auto add = WEFT_LAMBDA(int i, long& sum) { sum += values(i); };
  long waited = 0, copied = 0;
  weft::parallel_reduce(range, add, total);
  weft::parallel_reduce(range, add, waited);
  weft::deep_copy(space, copied, total);
  space.fence();
  return waited == 1L * n * (n + 1) && copied == waited;
}

TEST_ON_ALL_SPACES("host threads launch side by side, on their own instances or on one") {
  const std::vector<Space> parts = weft::partition_space(space, 1, 1, 2);
  for (const bool shared : {false, true}) {
    int right[3] = {};
    std::vector<std::thread> launchers;
    launchers.reserve(3);
    for (int t = 0; t < 3; ++t) {
      launchers.emplace_back([&, t] {
        for (int n = 10'000 + t; n >= 100; n /= 2)
          right[t] += run_chain(shared ? space : parts[t], n);
      });
    }
    for (std::thread& launcher : launchers) launcher.join();
    CHECK((right[0] == 7 && right[1] == 7 && right[2] == 7));
  }
}

/// Each chain makes two allocations and three launches. The least that malloc can lose is 32 bytes.
template <class Space>
void check_that_memory_stays_flat(const Space& space, int chains) {
  int wrong = 0;
  const auto held_after = [&](int count) {
    for (int n = 0; n < count; ++n) wrong += !run_chain(space, n % 32 == 0 ? 100 : 1);
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd + weft::detail::bytes_in_use(weft::detail::memory_of<Space>);
  };
  const std::size_t before = held_after(1000), after = held_after(chains);
  CHECK(after < before + 16'000);
  CHECK(wrong == 0);
}

TEST_ON_ALL_SPACES("launches and allocations leave memory flat") {
  check_that_memory_stays_flat(space, 2000);
}

TEST_ON_ALL_SPACES("a million launches and allocations leave memory flat", "[.][big]") {
  check_that_memory_stays_flat(space, 500'000);
}

TEST_CASE("a partition shares out the threads by weight") {
  const auto [small, large] = weft::partition_space(weft::Threads(8), 1, 3);
  CHECK((small.concurrency() == 2 && large.concurrency() == 6));
  const auto parts = weft::partition_space(weft::Threads(2), std::vector{0.1, 0.9});
  CHECK((parts.size() == 2 && parts[0].concurrency() == 1));
  CHECK(weft::partition_space(weft::Serial(), 1, 1)[0] != weft::Serial());
  CHECK_ERROR(weft::partition_space(weft::Threads(2), 1, -3), "partition_space");
}

#ifdef WEFT_GPU_COMPILER
TEST_CASE("an instance runs on a user's stream, and on each GPU") {
  namespace vendor = weft::detail::vendor;
  using Gpu = weft::DefaultExecutionSpace;
  if (!test::has_gpu()) return;
  vendor::Stream stream = nullptr;
  REQUIRE(vendor::create_stream(&stream) == vendor::success);
  {
    const Gpu mine(stream);
    CHECK((weft::detail::native_stream(executor_of(mine)) == stream && mine != Gpu()));
    CHECK(run_chain(mine, 100'000));
  }
  CHECK(vendor::destroy_stream(stream) == vendor::success);
  for (const weft::GpuInfo& gpu : weft::gpu_info()) CHECK(run_chain(Gpu::on_device(gpu.id), 1000));
}

TEST_CASE("loops that were captured into a graph are right each time that it runs") {
  namespace vendor = weft::detail::vendor;
  if (!test::has_gpu()) return;
  constexpr int edge = 2000, n = edge * edge;
  const View<int**> in("in", edge, edge), twice("twice", edge, edge);
  const View<long> sum("sum"), last_prefix("last prefix");
  const auto double_it = WEFT_LAMBDA(int i, int j) { twice(i, j) = 2 * in(i, j); };
  const auto add = WEFT_LAMBDA(int i, long& total) { total += twice.data()[i]; };
  const auto prefixes = WEFT_LAMBDA(int i, long& total, bool final) {
    if (final && i == n - 1) last_prefix() = total;
    total += twice.data()[i];
  };
  // A first run sizes the buffers, which a capture cannot allocate.
  weft::parallel_reduce(n, add, sum);
  weft::parallel_scan(n, prefixes);

  const auto stream = static_cast<vendor::Stream>(
      weft::detail::native_stream(executor_of(weft::DefaultExecutionSpace())));
  vendor::Graph graph = nullptr;
  REQUIRE(vendor::begin_capture(stream) == vendor::success);
  weft::parallel_for(weft::MDRangePolicy<weft::Rank<2>>({0, 0}, {edge, edge}), double_it);
  weft::parallel_reduce(n, add, sum);
  weft::parallel_scan(n, prefixes);
  REQUIRE(vendor::end_capture(&graph, stream) == vendor::success);
  for (int value = 1; value <= 5; ++value) {
    weft::deep_copy(in, value);
    REQUIRE(vendor::launch_graph(graph, stream) == vendor::success);
    CHECK(test::on_host(sum)() == 2L * value * n);
    CHECK(test::on_host(last_prefix)() == 2L * value * (n - 1));
  }
  CHECK(vendor::destroy_graph(graph) == vendor::success);
}
#endif
