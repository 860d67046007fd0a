#include <atomic>
#include <stdexcept>
#include <thread>

#include "support/test.hpp"

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

using weft::RangePolicy;

namespace {

template <class Space>
long sum_below(const Space& space, int n) {
  long sum = 0, total = 0;
  weft::parallel_reduce(
      RangePolicy(space, 0, n), [](int i, long& s) { s += i; }, sum);
  weft::parallel_scan(
      RangePolicy(space, 0, n), [](int i, long& s, bool) { s += i; }, total);
  return sum == total ? sum : -1;
}

}  // namespace

TEST_ON_ALL_SPACES("an instance uses as many threads as it has") {
  std::vector<std::thread::id> ids(space.concurrency());
  weft::parallel_for(RangePolicy(space, 0, ids.size()),
                     [&](int i) { ids[i] = std::this_thread::get_id(); });
  CHECK(ids[0] == std::this_thread::get_id());
  std::sort(ids.begin(), ids.end());
  CHECK(std::adjacent_find(ids.begin(), ids.end()) == ids.end());
}

TEST_ON_ALL_SPACES("an exception leaves a kernel, and the threads go on") {
  const RangePolicy range(space, 0, 500'000);
  const auto trip = [](int i) {
    if (i == 499'990) throw std::logic_error("tripped");
  };
  CHECK_THROWS_AS(weft::parallel_for(range, trip), std::logic_error);
  CHECK_THROWS_AS(weft::parallel_scan(range, [&](int i, int&, bool) { trip(i); }),
                  std::logic_error);
  CHECK(sum_below(space, 100) == 4950);
}

TEST_ON_ALL_SPACES("kernels nest, and launch from several threads at once") {
  std::atomic<int> right = 0;
  weft::parallel_for(RangePolicy(space, 0, 8),
                     [&](int) { right += sum_below(space, 100) == 4950; });
  std::vector<std::thread> launchers;
  launchers.reserve(4);
  for (int n = 0; n < 4; ++n)
    launchers.emplace_back([&] { right += sum_below(space, 10'000) == 49'995'000; });
  for (std::thread& launcher : launchers) launcher.join();
  CHECK(right == 12);
}

TEST_CASE("loops from several threads take turns on a default instance") {
  using Space = weft::DefaultHostExecutionSpace;
  int count = 0;
  const auto add_slowly = [&] {
    const int seen = count;
    std::this_thread::yield();
    count = seen + 1;
  };
  const auto launch = [&] {
    for (int n = 0; n < 300; ++n) {
      weft::parallel_for(RangePolicy<Space>(0, 1), [&](int) { add_slowly(); });
      weft::parallel_for(weft::TeamPolicy<Space>(1, 1), [&](const auto&) { add_slowly(); });
      weft::parallel_scan(RangePolicy<Space>(0, 1), [&](int, int&, bool) { add_slowly(); });
    }
  };
  std::thread first(launch), second(launch);
  launch();
  first.join();
  second.join();
  CHECK(count == 2700);
}

TEST_CASE("a dynamic schedule gives the rest to others while one iteration is held up") {
  const int n = 100;
  std::atomic<int> done = 0;
  bool others_finished = false;
  const RangePolicy<weft::Threads, weft::Schedule<weft::Dynamic>> range(weft::Threads(2), 0, n,
                                                                        weft::ChunkSize(1));
  weft::parallel_for(range, [&](int i) {
    for (int patience = 0; i == 0 && done < n - 1 && patience < 20'000; ++patience)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (i == 0) others_finished = done == n - 1;
    ++done;
  });
  CHECK(others_finished);
}

TEST_CASE("a scan is right on more threads than items, and on very many") {
  CHECK(sum_below(weft::Threads(8), 3) == 3);
  CHECK(sum_below(weft::Threads(128), 10'000) == 49'995'000);
  CHECK_ERROR(weft::Threads(0), "Threads", "is 0");
}

#ifdef WEFT_ENABLE_OPENMP
TEST_CASE("loops are right inside a user's region, and when OpenMP grants fewer threads") {
  int right = 0;
#pragma omp parallel num_threads(3) reduction(+ : right)
  right += sum_below(weft::OpenMP(4), 1000) == 499'500;
  CHECK(right == 3);

  omp_set_dynamic(1);
  CHECK(sum_below(weft::OpenMP(4 * omp_get_num_procs()), 1'000'000) == 499'999'500'000);
  omp_set_dynamic(0);
}
#endif
