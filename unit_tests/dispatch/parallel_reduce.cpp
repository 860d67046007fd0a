#include <algorithm>
#include <cmath>
#include <limits>

#include "support/test.hpp"

using weft::HostSpace;
using weft::MDRangePolicy;
using weft::parallel_reduce;
using weft::RangePolicy;
using weft::Rank;
using weft::View;

TEST_ON_ALL_SPACES("a sum equals the serial one at sizes around every boundary") {
  for (const int n : {0, 1, 2, 31, 33, 127, 128, 129, 255, 257, 4097, 1'100'001}) {
    long want = 0;
    for (int i = -5; i < n - 5; ++i) want += test::noise(i) % 100;
    long whole = 42;
    double real = 42;
    const RangePolicy range(space, -5, n - 5);
    parallel_reduce(
        range, WEFT_LAMBDA(int i, long& sum) { sum += test::noise(i) % 100; }, whole);
    parallel_reduce(
        range, WEFT_LAMBDA(int i, double& sum) { sum += test::noise(i) % 100; }, real);
    CAPTURE(n);
    CHECK((whole == want && real == static_cast<double>(want)));
  }
}

template <class Space>
struct WeighPoint {
  View<double**, weft::LayoutLeft, Space> moves_the_order;
  template <class... Index>
  WEFT_FUNCTION void add(double& sum, Index... index) const {
    std::uint64_t key = 0;
    ((key = key * 1000 + index), ...);
    sum += test::noise(key) % 100;
  }
  WEFT_FUNCTION void operator()(int i, int j, double& sum) const { add(sum, i, j); }
  WEFT_FUNCTION void operator()(int i, int j, int k, int l, int m, int n, double& sum) const {
    add(sum, i, j, k, l, m, n);
  }
};

TEST_ON_ALL_SPACES("a sum over a box equals the serial one") {
  const WeighPoint<Space> body{decltype(body.moves_the_order)("left", 300, 7)};
  double got = 0, want = 0;
  for (int i = 1; i < 300; ++i)
    for (int j = 2; j < 7; ++j) body(i, j, want);
  parallel_reduce(MDRangePolicy<Space, Rank<2>>(space, {1, 2}, {300, 7}), body, got);
  CHECK(got == want);
  parallel_reduce(MDRangePolicy<Space, Rank<2>, weft::Schedule<weft::Dynamic>>(space, {1, 2},
                                                                               {300, 7}, {16, 2}),
                  body, got);
  CHECK(got == want);

  want = 0;
  for (int n = 0; n < 720; ++n) body(n % 2, n / 2 % 3, n / 6 % 4, n / 24 % 5, 0, n / 120, want);
  parallel_reduce(MDRangePolicy<Space, Rank<6>>(space, {0, 0, 0, 0, 0, 0}, {2, 3, 4, 5, 1, 6}),
                  body, got);
  CHECK(got == want);
}

/// The greatest index.
struct Greatest {
  WEFT_FUNCTION void operator()(int i, int& most) const { most = weft::max(most, i); }
  WEFT_FUNCTION void operator()(int i, int, int& most) const { most = weft::max(most, i); }
  template <weft::detail::TeamHandle Member>
  WEFT_FUNCTION void operator()(const Member& team, int& most) const {
    (*this)(team.league_rank(), most);
  }
};

/// The same, from -7, and then doubled.
struct OwnRules : Greatest {
  WEFT_FUNCTION void init(int& most) const { most = -7; }
  WEFT_FUNCTION void join(int& a, const int& b) const { a = weft::max(a, b); }
  WEFT_FUNCTION void final(int& most) const { most *= 2; }
};

TEST_ON_ALL_SPACES("a body's init, join and final rule, and an empty loop gives the identity") {
  const View<int, HostSpace> host("host");
  const View<int, Space> there("there");
  const auto results = [&](const auto& policy, const auto& body) {
    int scalar = host() = 42;
    weft::deep_copy(there, 42);
    parallel_reduce(policy, body, scalar);
    parallel_reduce(policy, body, host);
    parallel_reduce("labelled", policy, body, there);
    return std::vector{scalar, host(), test::on_host(there)()};
  };
  CHECK(results(RangePolicy(space, 0, 1000), OwnRules()) == std::vector{1998, 1998, 1998});
  const auto check_empty = [&](const auto& policy) {
    CHECK(results(policy, OwnRules()) == std::vector{-14, -14, -14});
    CHECK(results(policy, Greatest()) == std::vector{0, 0, 0});  // With no rules, it is a sum.
  };
  check_empty(RangePolicy(space, 3, 3));
  check_empty(MDRangePolicy<Space, Rank<2>>(space, {0, 0}, {4, 0}));
  check_empty(weft::TeamPolicy(space, 0, weft::AUTO));

  const View<int**, weft::LayoutLeft, Space> table("table", 2, 3);
  const auto row = weft::subview(table, 1, weft::ALL);
  CHECK_ERROR(parallel_reduce(RangePolicy(space, 0, 9), OwnRules(), row), "'table'", "holds 3");
  parallel_reduce(RangePolicy(space, 0, 9), OwnRules(), weft::subview(row, 2));
  CHECK(test::to_vector(row) == std::vector{0, 0, 16});
  CHECK_ERROR(parallel_reduce(RangePolicy(space, 0, 1), OwnRules(), View<int, Space>()), "holds 0");
}

/// Joins element i of `values` by the reducer's own rule.
template <class Reducer, class Values>
struct JoinElement {
  Reducer reducer;
  Values values;
  WEFT_FUNCTION void operator()(int i, typename Reducer::value_type& value) const {
    reducer.join(value, values(i));
  }
};

template <template <class...> class Reducer, class T, class Space>
T reduce_list(const Space& space, std::initializer_list<T> list) {
  const View<T*, Space> values("values", list.size());
  weft::deep_copy(values, View<const T*, HostSpace>(list.begin(), list.size()));
  T result{};
  const Reducer<T, Space> reducer(result);  // A variable is the host's, whatever the space.
  parallel_reduce(RangePolicy(space, 0, list.size()),
                  JoinElement<Reducer<T, Space>, View<T*, Space>>{reducer, values}, reducer);
  return result;
}

TEST_ON_ALL_SPACES("each reducer of one value starts from its identity") {
  const float infinity = std::numeric_limits<float>::infinity();
  CHECK(reduce_list<weft::Min, float>(space, {infinity, infinity}) == infinity);
  CHECK(reduce_list<weft::Min, float>(space, {}) == infinity);
  CHECK(reduce_list<weft::Max, double>(space, {}) == -infinity);
  CHECK(reduce_list<weft::Max, double>(space, {-3, -1, -2}) == -1);
  CHECK(reduce_list<weft::Prod, double>(space, {2, 3, 0.5, 7}) == 21);
  CHECK(reduce_list<weft::LAnd, bool>(space, {true, true, true}));
  CHECK(reduce_list<weft::LOr, char>(space, {0, 0, 5}) == 1);
  CHECK(reduce_list<weft::BAnd, std::int16_t>(space, {0x7e, 0x3f}) == 0x3e);
  CHECK(reduce_list<weft::BOr, unsigned>(space, {1, 8}) == 9);
  using Complex = weft::complex<double>;
  CHECK(reduce_list<weft::Sum, Complex>(space, {{1, 2}, {3, -5}}) == Complex(4, -3));
}

TEST_ON_ALL_SPACES("Min and Max pass over a NaN, wherever it lies") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  CHECK(reduce_list<weft::Min, float>(space, {nan, 2, nan, 1, 3, nan}) == 1);
  CHECK(reduce_list<weft::Max, double>(space, {nan, -2, nan, -1, -3, nan}) == -1);
  CHECK(reduce_list<weft::Min, float>(space, {nan}) == std::numeric_limits<float>::infinity());
}

template <class T>
struct AllBut {
  int exception;
  WEFT_FUNCTION void operator()(int i, int j, T& all) const { all = all && 2 * i + j != exception; }
};

template <class T, class Space>
void check_narrow_value(const Space& space) {
  for (const int exception : {-1, 0, 15}) {
    auto all = static_cast<T>(exception >= 0);
    parallel_reduce(MDRangePolicy<Space, Rank<2>>(space, {0, 0}, {8, 2}), AllBut<T>{exception},
                    weft::LAnd<T>(all));
    CAPTURE(sizeof(T), exception);
    CHECK(all == static_cast<T>(exception < 0));
  }
}

TEST_ON_ALL_SPACES("a box reduces values that are narrower than a word") {
  check_narrow_value<bool>(space);
  check_narrow_value<char>(space);
  check_narrow_value<std::int16_t>(space);
}

TEST_ON_ALL_SPACES("equal values give the first location, even if they equal the identity") {
  using Extreme = weft::ValLocScalar<double, int>;
  for (const double value : {3.0, weft::reduction_identity<double>::max()}) {
    Extreme most{};
    parallel_reduce(
        RangePolicy(space, 0, 20),
        WEFT_LAMBDA(int i, Extreme& high) {
          if (value > high.val || (value != 3 && i < high.loc)) high = {value, i};
        },
        weft::MaxLoc(most));
    CHECK((most.val == value && most.loc == 0));
  }
}

TEST_ON_ALL_SPACES("the lowest location wins a tie") {
  using Extreme = weft::ValLocScalar<double, int>;
  Extreme least{}, most{};
  weft::MinMaxLocScalar<int, long> both{};
  parallel_reduce(
      RangePolicy(space, 0, 5000),
      WEFT_LAMBDA(int i, Extreme& low, Extreme& high, weft::MinMaxLocScalar<int, long>& b) {
        const int value = (i + 40) % 50;
        if (value < low.val) low = {1.0 * value, i};
        if (value > high.val) high = {1.0 * value, i};
        if (value < b.min_val) b.min_val = value, b.min_loc = i;
        if (value > b.max_val) b.max_val = value, b.max_loc = i;
      },
      weft::MinLoc(least), weft::MaxLoc(most), weft::MinMaxLoc(both));
  CHECK((least.val == 0 && least.loc == 10 && most.val == 49 && most.loc == 9));
  CHECK((both.min_loc == 10 && both.max_loc == 9));

  // The loop meets location 700 before location 7, in one order or the other.
  for (const bool swap : {false, true}) {
    parallel_reduce(
        MDRangePolicy<Space, Rank<2>>(space, {0, 0}, {100, 100}),
        WEFT_LAMBDA(int i, int j, Extreme& high) {
          const double value = i + j == 7;
          if (value > high.val) high = {value, swap ? 100 * j + i : 100 * i + j};
        },
        weft::MaxLoc(most));
    CHECK(most.loc == 7);
  }
}

TEST_ON_ALL_SPACES("extremes and several sums equal a plain loop's, however many lanes they fill") {
  using Both = weft::MinMaxLocScalar<float, int>;
  using Complex = weft::complex<double>;
  const auto body =
      WEFT_LAMBDA(int i, Both& at, weft::MinMaxScalar<double>& range, Complex& z, int& odd) {
    const auto x = static_cast<float>(test::noise(i) % 97);
    if (x < at.min_val) at.min_val = x, at.min_loc = i;
    if (x >= at.max_val) at.max_val = x, at.max_loc = i;
    range = {weft::fmin(range.min_val, x - i), weft::fmax(range.max_val, x + i)};
    z += Complex(x, i);
    odd += i % 2;
  };
  for (const int n : {1, 9, 255, 256, 257, 385, 5003}) {
    Both at{}, want_at{100, -1, 0, 0};
    weft::MinMaxScalar<double> range{}, want_range{100, -1};
    Complex z, want_z;
    int odd = 0, want_odd = 0;
    for (int i = 0; i < n; ++i) body(i, want_at, want_range, want_z, want_odd);
    parallel_reduce(RangePolicy(space, 0, n), body, weft::MinMaxFirstLastLoc(at),
                    weft::MinMax(range), z, odd);
    CAPTURE(n);
    CHECK((at.min_loc == want_at.min_loc && at.max_loc == want_at.max_loc));
    CHECK((range.min_val == want_range.min_val && range.max_val == want_range.max_val));
    CHECK((z == want_z && odd == want_odd));
  }
}

TEST_CASE("a host thread multiplies its factors in order") {
  double product = 0;
  parallel_reduce(
      RangePolicy(weft::Threads(2), 0, 100'000),
      [](int i, double& p) { p *= i % 2 == 0 ? 64 : 1.0 / 64; }, weft::Prod(product));
  CHECK(product == 1);
}

TEST_ON_ALL_SPACES("a box with large planes is covered once") {
  double sum = 0, want = 0;
  const auto body = WEFT_LAMBDA(int i, int j, int k, double& s) {
    s += test::noise((i * 1000 + j) * 1000 + k) % 100;
  };
  for (int n = 0; n < 5 * 131 * 601; ++n) body(n % 5, 2 + n / 5 % 131, n / 5 / 131, want);
  parallel_reduce(MDRangePolicy<Space, Rank<3>>(space, {0, 2, 0}, {5, 133, 601}), body, sum);
  CHECK(sum == want);
}

/// A reducer of the user's own, with a value too large for the block's shared slots.
template <class Space>
struct Histogram {
  using reducer = Histogram;
  using value_type = weft::Array<int, 300>;
  View<value_type, Space> result;
  WEFT_FUNCTION void init(value_type& bins) const { bins = {}; }
  WEFT_FUNCTION void join(value_type& a, const value_type& b) const {
    for (int n = 0; n < 300; ++n) a[n] += b[n];
  }
  WEFT_FUNCTION View<value_type, Space> view() const { return result; }
};

TEST_ON_ALL_SPACES("several results go to scalars, Views and reducers in one call") {
  const View<double, Space> least("least");
  const Histogram<Space> histogram{decltype(histogram.result)("bins")};
  long count = 0;
  int most = 0;
  parallel_reduce(
      RangePolicy(space, 0, 3001),
      WEFT_LAMBDA(int i, long& c, double& low, int& high, weft::Array<int, 300>& bins) {
        ++c;
        low = weft::min(low, i + 0.5);
        high = weft::max(high, i);
        ++bins[i % 300];
      },
      count, weft::Min(least), weft::Max<int, Space>(most), histogram);
  CHECK((count == 3001 && test::on_host(least)() == 0.5 && most == 3000));
  const auto bins = test::on_host(histogram.result)();
  CHECK((bins[0] == 11 && bins[1] == 10 && bins[299] == 10));
}

TEST_ON_ALL_SPACES("a floating-point sum repeats its bits, and one thread gives a plain loop's") {
  const int n = 300'000;
  const auto body = WEFT_LAMBDA(int i, float& sum) { sum += 1.0F / (1 + test::noise(i) % 1000); };
  float first = 0, again = 0, plain = 0;
  const RangePolicy<Space, weft::Schedule<weft::Dynamic>> range(space, 0, n);
  parallel_reduce(range, body, first);
  for (int round = 0; round < 5; ++round) {
    parallel_reduce(range, body, again);
    CHECK(again == first);
  }
  const weft::View<float, Space> kept("kept");
  for (const int few : {700, 10'000, 16'384, 16'385}) {
    const RangePolicy<Space, weft::Schedule<weft::Dynamic>> part(space, 0, few);
    parallel_reduce(part, body, again);
    parallel_reduce(part, body, kept);
    CHECK(again == test::on_host(kept)());
  }
  for (int i = 0; i < n; ++i) body(i, plain);
  CHECK(std::abs(first - plain) <= (space.concurrency() == 1 ? 0 : 1e-3 * plain));
}

TEST_ON_ALL_SPACES("ranges past 2^31 and 2^32 are counted exactly", "[.][big]") {
  for (const std::int64_t n : {2'200'000'000LL, 1LL << 32, (1LL << 32) + 5}) {
    std::int64_t count = 0, last = 0;
    parallel_reduce(
        RangePolicy(space, 0, n),
        WEFT_LAMBDA(std::int64_t i, std::int64_t & c, std::int64_t & most) {
          ++c;
          most = weft::max(most, i);
        },
        count, weft::Max(last));
    CHECK((count == n && last == n - 1));
  }
}

struct Scanning {};

/// A class of an application: several kernels, and helpers with the names of a reduction's members.
struct Solver {
  using value_type = double[];
  int value_count = 1;
  WEFT_FUNCTION void init(int) const {}
  WEFT_FUNCTION void join(const double&, double) const {}
  WEFT_FUNCTION void operator()(int, double& sum) const { sum += 1; }
  WEFT_FUNCTION void operator()(const Scanning&, const int& i, long& sum, const bool& final) const {
    if (final && i == 99) *last = sum;
    sum += 2;
  }
  long* last;
};

TEST_ON_ALL_SPACES("a body's other members and kernels leave a reduction or a scan alone") {
  const View<long, Space> last("last");
  const Solver solver{1, last.data()};
  double plain = 0, by_reducer = 0;
  parallel_reduce(RangePolicy(space, 0, 100), solver, plain);
  parallel_reduce(RangePolicy(space, 0, 100), solver, weft::Sum(by_reducer));
  weft::parallel_scan(RangePolicy<Space, Scanning>(space, 0, 100), solver);
  CHECK((plain == 100 && by_reducer == 100 && test::on_host(last)() == 198));
}
