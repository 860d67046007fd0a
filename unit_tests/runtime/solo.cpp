#include "host/solo.hpp"

#include <algorithm>
#include <stdexcept>
#include <thread>

#include "support/test.hpp"

using weft::detail::SoloRecord;

namespace {

constexpr std::int64_t overhead = 1000, threads = 16;

/// The time of many launches over what they take on threads. work(n) is that of launch n.
template <class Work>
double relative_time(const Work& work) {
  SoloRecord record;
  std::int64_t taken = 0, on_threads = 0;
  for (int n = 0; n < 100'000; ++n) {
    const std::int64_t share = work(n) / threads, shared = overhead + share;
    on_threads += shared;
    if (record.runs_alone()) {
      const std::int64_t done = std::min(threads, SoloRecord::patience(overhead) / share + 1);
      const std::int64_t time = done * share + (done < threads ? overhead : 0);
      record.ran_alone(time, overhead);
      taken += time + (done < threads ? share : 0);
    } else {
      record.ran_on_threads(work(n), overhead);
      taken += shared;
    }
  }
  return static_cast<double>(taken) / static_cast<double>(on_threads);
}

/// Launches until the calling thread takes the last iteration, and says whether it did.
template <class Launch>
bool goes_solo(const Launch& launch) {
  for (int attempt = 0; attempt < 20'000; ++attempt)
    if (launch() == std::this_thread::get_id()) return true;
  return false;
}

}  // namespace

TEST_CASE("running solo gains on light work, and loses little on any") {
  CHECK(relative_time([](int) { return 160; }) < 0.17);
  CHECK(relative_time([](int n) { return n % 500 == 499 ? 6000 : 160; }) < 0.18);
  CHECK(relative_time([](int) { return 1600; }) == 1);
  CHECK(relative_time([](int n) { return n % 2 == 0 ? 160 : 16'000'000; }) < 1.01);
  CHECK(relative_time([](int n) { return n % 4 == 0 ? 160 : 4000; }) < 1.01);
  CHECK(relative_time([](int n) { return n < 100 ? 160 : 7000; }) < 1.01);
}

// Without optimisation, no loop is light enough.
#ifdef __OPTIMIZE__
TEST_CASE("a solo launch keeps the shares, their ranks and the bits of a sum") {
  const weft::RangePolicy range(weft::Threads(3), 0, 9);
  std::thread::id last;
  int ranks[9] = {};
  float first = 0, sum = 0;
  int differences = 0;
  const auto launch = [&] {
    weft::parallel_reduce(
        range,
        [&](int i, float& s) {
          s += 1.0F / static_cast<float>(3 + i * i * i);
          ranks[i] = weft::detail::worker_rank;
          if (i == 8) last = std::this_thread::get_id();
        },
        sum);
    if (first == 0) first = sum;
    differences += sum != first || ranks[2] != 0 || ranks[3] != 1 || ranks[8] != 2;
    return last;
  };
  CHECK(goes_solo(launch));
  CHECK(differences == 0);
}
#endif

TEST_CASE("a solo launch that turns heavy hands over, and one that throws leaves no trace") {
  using namespace weft::detail;
  const Executor three{Backend::Threads, 3};
  const Independent kernel{&three, 100};
  SoloRecord& record = solo_record(kernel.kernel, kernel.iterations);
  while (!record.runs_alone()) record.ran_on_threads(0, overhead);

  const auto trip = [](const Worker&) { throw std::logic_error("tripped"); };
  CHECK_THROWS_AS(on_threads(three, trip, kernel), std::logic_error);
  CHECK(available_threads(three) == 3);

  REQUIRE(record.runs_alone());
  std::vector<std::thread::id> runners[3];
  const auto heavy = [&](const Worker& me) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    runners[me.rank].push_back(std::this_thread::get_id());
  };
  on_threads(three, heavy, kernel);
  CHECK((runners[0].size() == 1 && runners[1].size() == 1 && runners[2].size() == 1));
  CHECK(runners[2] != runners[0]);
  CHECK_FALSE(record.runs_alone());
}

TEST_CASE("a loop with an iteration for each thread always reaches each thread") {
  std::thread::id last;
  CHECK_FALSE(goes_solo([&] {
    weft::parallel_for(weft::RangePolicy(weft::Threads(2), 0, 2), [&](int i) {
      if (i == 1) last = std::this_thread::get_id();
    });
    return last;
  }));
}
