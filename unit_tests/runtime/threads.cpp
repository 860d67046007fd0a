#include <atomic>
#include <memory>
#include <stdexcept>
#include <thread>

#include "block_cache.hpp"
#include "support/test.hpp"

#ifdef WEFT_ENABLE_OPENMP
#include <omp.h>
#endif

using weft::RangePolicy;

namespace {

/// By a reduction and by a scan; -1 if they disagree, or if a prefix is wrong.
template <class Space>
long sum_below(const Space& space, int n) {
  long sum = 0, total = 0;
  std::atomic<bool> wrong = false;
  weft::parallel_reduce(
      RangePolicy(space, 0, n), [](int i, long& s) { s += i; }, sum);
  weft::parallel_scan(
      RangePolicy(space, 0, n),
      [&](int i, long& s, bool final) {
        if (final && s != i * (i - 1L) / 2) wrong = true;
        s += i;
      },
      total);
  return sum == total && !wrong ? sum : -1;
}

/// A sum that owns memory.
struct Owning {
  long sum = 0;
  std::shared_ptr<int> owned;
};

/// Sums its indices. Of all calls of its members, the one that burns the fuse down throws.
struct Fused {
  using value_type = Owning;
  std::atomic<int>* fuse;
  const std::shared_ptr<int>* owned;

  void burn() const {
    if (--*fuse == 0) throw std::logic_error("tripped");
  }
  void init(Owning& value) const { value = {0, *owned}, burn(); }
  void join(Owning& a, const Owning& b) const { burn(), a.sum += b.sum; }
  void final(Owning& /*value*/) const { burn(); }
  void operator()(int i, Owning& value) const { burn(), value.sum += i; }
  void operator()(int i, int j, Owning& value) const { (*this)(3 * i + j, value); }
  template <weft::detail::TeamHandle Member>
  void operator()(const Member& team, Owning& value) const {
    Owning row;
    weft::parallel_reduce(
        weft::TeamThreadRange(team, 3 * team.league_rank(), 3 * team.league_rank() + 3), *this,
        row);
    weft::single(weft::PerTeam(team), [&] { value.sum += row.sum; });
  }
};

struct FusedScan : Fused {
  void operator()(int i, Owning& value, bool /*final*/) const { Fused::operator()(i, value); }
};

/// launch(body, result) sums the indices below 9. Each of its calls of the body throws in turn.
template <class Launch>
void check_every_throw(const char* kind, const Launch& launch) {
  const auto held = [] { return weft::detail::bytes_in_use(weft::detail::Memory::Host); };
  const std::size_t before = held();
  const auto owned = std::make_shared<int>();
  int calls = 0, wrong = 0;
  for (bool threw = true; threw;) {
    std::atomic<int> fuse = ++calls;
    Owning result{42, nullptr};
    try {
      launch(Fused{&fuse, &owned}, result);
      threw = false;
    } catch (const std::logic_error&) {
      wrong += owned.use_count() != 1;
    }
    wrong += threw != (fuse <= 0) || result.sum != (threw ? 42 : 36);
  }
  INFO(kind);
  CHECK((calls > 10 && wrong == 0 && held() == before));
}

template <class Space>
void check_throws_on(const Space& space) {
  INFO(space.name() << " with " << space.concurrency() << " threads");
  check_every_throw("range", [&](const Fused& body, Owning& result) {
    weft::parallel_reduce(RangePolicy(space, 0, 9), body, result);
  });
  check_every_throw("box", [&](const Fused& body, Owning& result) {
    using Box = weft::MDRangePolicy<Space, weft::Rank<2>, weft::Schedule<weft::Dynamic>>;
    weft::parallel_reduce(Box(space, {0, 0}, {3, 3}), body, result);
  });
  check_every_throw("scan", [&](const Fused& body, Owning& result) {
    weft::parallel_scan(RangePolicy(space, 0, 9), FusedScan{body}, result);
  });
  check_every_throw("teams", [&](const Fused& body, Owning& result) {
    weft::TeamPolicy<Space, weft::Schedule<weft::Dynamic>> teams(space, 3,
                                                                 std::min(space.concurrency(), 3));
    weft::parallel_reduce(teams.set_scratch_size(1, weft::PerTeam(100)), body, result);
  });
}

/// Thread 1's join throws. Thread 0's gives it time to leave, and tells whether it did.
struct UnevenJoin {
  int rank;
  const std::atomic<bool>* has_left;
  bool* left_early;

  void operator()(int /*i*/, int& /*value*/) const {}
  void join(int& /*a*/, const int& /*b*/) const {
    if (rank == 1) throw std::logic_error("tripped");
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    *left_early = *has_left;
  }
};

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

TEST_CASE("an exception from any call of a body, init, join or final leaves nothing behind") {
  check_throws_on(weft::Serial());
  for (const int threads : {1, 2, 3, 7}) {
#ifdef WEFT_ENABLE_OPENMP
    check_throws_on(weft::OpenMP(threads));
#endif
    check_throws_on(weft::Threads(threads));
  }
}

TEST_CASE("a thread whose join throws keeps its value while its team reads it") {
  std::atomic<bool> has_left = false;
  bool left_early = true;
  const auto body = [&](const auto& team) {
    try {
      int value = 0;
      weft::parallel_reduce(weft::TeamThreadRange(team, 2),
                            UnevenJoin{team.team_rank(), &has_left, &left_early}, value);
    } catch (const std::logic_error&) {
      has_left = true;
      throw;
    }
  };
  CHECK_THROWS_AS(weft::parallel_for(weft::TeamPolicy(weft::Threads(2), 1, 2), body),
                  std::logic_error);
  CHECK_FALSE(left_early);
}

TEST_CASE("a kernel may allocate, launch on any host instance, and catch what that throws") {
  std::atomic<int> right = 0;
  const auto body = [&](int) {
    const weft::View<int*, weft::HostSpace> own("own", 100'000);
    weft::deep_copy(own, 2);
    right += own(99'999) == 2 && sum_below(weft::Serial(), 10) == 45 &&
             sum_below(weft::Threads(), 10) == 45 &&
             sum_below(weft::DefaultHostExecutionSpace(), 10) == 45;
    const auto crowd = weft::TeamPolicy(weft::Threads(2), 1, 3);
    right += !test::error_of([&] { weft::parallel_for(crowd, [](const auto&) {}); }).empty();
  };
  for (const int n : {1, 5}) {
    weft::parallel_for(RangePolicy<weft::Serial>(0, n), body);
    weft::parallel_for(RangePolicy<weft::Threads>(0, n), body);
    weft::parallel_for(RangePolicy<weft::DefaultHostExecutionSpace>(0, n), body);
  }
  CHECK(right == 36);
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
#ifdef WEFT_ENABLE_OPENMP
  CHECK(sum_below(weft::OpenMP(8), 3) == 3);
  CHECK(sum_below(weft::OpenMP(128), 10'000) == 49'995'000);
#endif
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

TEST_CASE("where regions may nest, loops from a user's region take turns") {
  const int levels = omp_get_max_active_levels();
  omp_set_max_active_levels(2);
  std::atomic<int> inside = 0, met = 0;
#pragma omp parallel for num_threads(3)
  for (int n = 0; n < 300; ++n) {
    weft::parallel_for(RangePolicy<weft::OpenMP>(0, 1), [&](int) {
      met += inside++;
      std::this_thread::yield();
      --inside;
    });
  }
  omp_set_max_active_levels(levels);
  CHECK(met == 0);
}

TEST_CASE("inside a user's region, a kernel runs on the calling thread, and throws to it") {
  std::atomic<int> at_home = 0, caught = 0;
#pragma omp parallel for num_threads(3)
  for (int n = 0; n < 3; ++n) {
    const auto count = [&, home = std::this_thread::get_id()](const auto&) {
      at_home += std::this_thread::get_id() == home;
    };
    weft::parallel_for(RangePolicy(weft::OpenMP(4), 0, 10), count);
    weft::parallel_for(RangePolicy(weft::Threads(4), 0, 10), count);
    weft::parallel_for(weft::TeamPolicy<weft::OpenMP>(10, weft::AUTO), count);
    const auto trip = [](int) { throw weft::Error("tripped"); };
    caught += test::error_of([&] { weft::parallel_for(RangePolicy<weft::OpenMP>(0, 9), trip); }) ==
              "tripped";
  }
  CHECK((at_home == 90 && caught == 3));
}
#endif
