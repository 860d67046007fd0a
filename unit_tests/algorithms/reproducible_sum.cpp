#include <algorithm>
#include <cmath>
#include <limits>
#include <weft/reproducible_sum.hpp>

#include "support/test.hpp"

using weft::ReproducibleSum;

namespace {

template <class T>
T sum_of(std::initializer_list<T> terms) {
  ReproducibleSum<T> forward, joined;
  for (const T term : terms) {
    forward += term;
    joined = (ReproducibleSum<T>() += term) += joined;
  }
  CHECK(weft::bit_cast<std::uint64_t>(double{forward.value()}) ==
        weft::bit_cast<std::uint64_t>(double{joined.value()}));
  return forward.value();
}

/// A whole number below 2^24 in size, times a power of two below 2^spread.
WEFT_INLINE_FUNCTION double term(int i, int spread) {
  return weft::ldexp(static_cast<int>(test::noise(i)) / 256,
                     static_cast<int>(test::noise(~i) % spread));
}

struct Uneven {
  double odd_one;
  WEFT_FUNCTION void operator()(int i, ReproducibleSum<double>& sum) const {
    for (int n = 0; n < i % 3; ++n) sum += 0.25 * i;
    if (i == 5555) sum += odd_one;
  }
};

}  // namespace

TEST_CASE("a reproducible sum is rounded once, to nearest") {
  const double most = std::numeric_limits<double>::max(), least = std::ldexp(1, -1074);
  CHECK(sum_of<double>({}) == 0);
  CHECK(sum_of({1e18, 1.0, -1e18}) == 1);
  CHECK(sum_of({-1e30, -1.0, 1e30}) == -1);
  CHECK(sum_of({1.0, 0x1p-53}) == 1);
  CHECK(sum_of({1.0, 0x1p-53, 0x1p-129}) == 1 + 0x1p-52);
  CHECK(sum_of({-1.0, -0x1p-52, -0x1p-53}) == -1 - 0x1p-51);
  CHECK(sum_of({1.0F, 0x1p-24F, 0x1p-100F}) == 1 + 0x1p-23F);
  CHECK(sum_of({most, most, -most}) == most);
  CHECK(sum_of({least, 0x1p-1022, -3 * least}) == 0x1p-1022 - 2 * least);
  CHECK(sum_of({0x1p-149F, 0x1p-148F}) == 0x3p-149F);
  for (int exponent = -945; exponent < 1024; ++exponent) {
    const double large = std::ldexp(1.5, exponent), small = std::ldexp(1, exponent - 129);
    REQUIRE(sum_of({small, large, -large}) == small);
  }
}

TEST_CASE("infinities and NaN behave in a reproducible sum") {
  const double infinity = weft::infinity_v<double>, most = weft::finite_max_v<double>;
  CHECK(sum_of({-most, infinity, -most}) == infinity);
  CHECK(sum_of({-most, -most}) == -infinity);
  CHECK(sum_of({3e38F, 3e38F}) == infinity);
  CHECK(sum_of({1.0, -infinity}) == -infinity);
  CHECK(std::isnan(sum_of({infinity, 1.0, -infinity})));
  CHECK(std::isnan(sum_of({1.0, std::nan(""), infinity})));
}

TEST_ON_ALL_SPACES("a reproducible sum equals the exact one") {
  for (const int n : {0, 1, 33, 257, 100'003}) {
    __int128_t exact = 0;
    for (int i = 0; i < n; ++i) exact += static_cast<__int128_t>(term(i, 80));
    ReproducibleSum<double> wide;
    ReproducibleSum<float> narrow;
    weft::parallel_reduce(
        weft::RangePolicy(space, 0, n),
        WEFT_LAMBDA(int i, ReproducibleSum<double>& a, ReproducibleSum<float>& b) {
          a += term(i, 80);
          b -= static_cast<float>(term(i, 80));
        },
        wide, narrow);
    CHECK((wide.value() == static_cast<double>(exact) &&
           narrow.value() == -static_cast<float>(exact)));
  }
}

TEST_ON_ALL_SPACES("a loop may add no term or several, and any of them may be infinite") {
  const auto total = [&](double odd_one) {
    ReproducibleSum<double> sum;
    weft::parallel_reduce(weft::RangePolicy(space, 0, 9000), Uneven{odd_one}, sum);
    return sum.value();
  };
  double want = 0.125;
  for (int i = 0; i < 9000; ++i) want += i % 3 * 0.25 * i;
  CHECK(total(0.125) == want);
  CHECK(total(-weft::infinity_v<double>) == -weft::infinity_v<double>);
  CHECK(std::isnan(total(std::nan(""))));
}

TEST_ON_ALL_SPACES("a sum that drops digits has the same bits in any order") {
  // The large terms cancel, so the result is made of those that lie round the lowest place kept.
  const auto add = WEFT_LAMBDA(int i, int j, ReproducibleSum<double>& sum) {
    const double x = term(i * 200 + j / 2, 400) / 3;
    sum += j % 2 == 1 && weft::abs(x) > 0x1p320 ? -x : x;
  };
  ReproducibleSum<double> want, got;
  for (int n = 0; n < 301 * 400; ++n) add(n % 301, n / 301, want);
  REQUIRE((want.value() != 0 && weft::abs(want.value()) < 0x1p340));

  weft::parallel_reduce(weft::MDRangePolicy(space, {0, 0}, {301, 400}), add, got);
  CHECK(got.value() == want.value());
  weft::parallel_reduce(
      weft::TeamPolicy(space, 400, weft::AUTO),
      WEFT_LAMBDA(const typename weft::TeamPolicy<Space>::member_type& team,
                  ReproducibleSum<double>& sum) {
        ReproducibleSum<double> column;
        weft::parallel_reduce(
            weft::TeamThreadRange(team, 301),
            [&](int i, ReproducibleSum<double>& part) { add(i, team.league_rank(), part); },
            column);
        if (team.team_rank() == 0) sum += column;
      },
      got);
  CHECK(got.value() == want.value());
}
