#include <chrono>
#include <thread>
#include <utility>
#include <vector>
#include <weft/base/array.hpp>
#include <weft/base/min_max.hpp>
#include <weft/base/pair.hpp>
#include <weft/base/printf.hpp>
#include <weft/base/timer.hpp>

#include "base/compute.hpp"

namespace utilities_test {

using weft::Array;
using weft::pair;

static_assert(std::is_aggregate_v<Array<int, 3>> && std::is_trivial_v<Array<int, 3>>);
static_assert(sizeof(Array<int, 3>) == sizeof(int[3]));
static_assert(Array<int, 0>::empty() && Array<int, 0>() == Array<int, 0>());
static_assert(Array<int, 3>{1} == Array{1, 0, 0} && Array{1, 2} != Array{1, 3});
static_assert(weft::to_array("abc").size() == 4 && weft::get<1>(Array{5, 6}) == 6);
static_assert(std::is_trivial_v<pair<int, double>>);
static_assert(pair(1, 9) < pair(2, 0) && pair(1, 2) < pair(1, 3) && pair(1, 2) >= pair(1L, 2L));

struct Containers {
  WEFT_FUNCTION Array<int, 8> operator()(int n) const {
    Array squares = weft::to_array({n, n + 1, n + 2});
    for (int& each : squares) each *= each;
    for (int& each : Array<int, 0>()) squares[0] = each;
    auto& [a, b, c] = squares;
    weft::swap_values(a, c);
    int x = 0, y = 0, left[2] = {1, 2}, right[2] = {3, 4};
    weft::tie(x, y) = weft::make_pair(b, 7L);
    weft::tie(left[0], right[0]) = weft::tie(x, y);
    weft::swap_values(left, right);
    weft::printf("%s", "");
    return {squares[0], squares[2], x, y, left[0], left[1], right[0], right[1]};
  }
};

TEST_ON_ALL_SPACES("Array, pair and swap_values work in kernels", "[utilities]") {
  const auto got = test::compute<Containers>(space, std::vector{2})[0];
  CHECK(std::vector(got.begin(), got.end()) == std::vector{16, 4, 9, 7, 7, 4, 9, 2});
}

struct ByTens {
  WEFT_FUNCTION bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct Extremes {
  WEFT_FUNCTION Array<int, 14> operator()(int n) const {
    const int tie = n + 1, low = 3;
    const auto [least, greatest] = weft::minmax({n, 41, 5, 42, 6}, ByTens());
    return {weft::min(n, low),
            weft::max(n, low),
            weft::min({n, 7, 30}),
            weft::max({n, 7, 30}),
            weft::clamp(n, 0, 9),
            weft::clamp(n, 30, 40),
            weft::clamp(n, 25, 40, ByTens()),
            weft::min(tie, n, ByTens()),
            weft::max(n, tie, ByTens()),
            weft::max({n, tie}, ByTens()),
            weft::minmax(n, low).first,
            weft::minmax(n, tie, ByTens()).second,
            least,
            greatest};
  }
};

TEST_ON_ALL_SPACES("min, max and clamp break ties as the standard library does", "[utilities]") {
  const auto got = test::compute<Extremes>(space, std::vector{20})[0];
  CHECK(std::vector(got.begin(), got.end()) ==
        std::vector{3, 20, 7, 30, 9, 30, 20, 21, 20, 20, 3, 21, 5, 42});
}

TEST_CASE("pair converts with std::pair", "[utilities]") {
  const pair<long, double> converted = std::make_pair(1, 2.5F);
  CHECK(converted.to_std_pair() == std::pair(1L, 2.5));
  static_assert(std::is_same_v<decltype(pair(std::pair(1, 'a'))), pair<int, char>>);
}

TEST_CASE("Timer measures from its last reset", "[utilities]") {
  using Clock = std::chrono::steady_clock;
  weft::Timer timer;
  std::this_thread::sleep_for(std::chrono::milliseconds(5));
  CHECK(timer.seconds() >= 0.005);
  const auto before = Clock::now();
  timer.reset();
  const double since_reset = timer.seconds();
  CHECK(since_reset <= std::chrono::duration<double>(Clock::now() - before).count());
}

}  // namespace utilities_test
