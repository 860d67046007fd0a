// Generators, pools and fill_random.
#include <algorithm>
#include <weft/dyn_rank_view.hpp>
#include <weft/random.hpp>

#include "support/default_space.hpp"

namespace {

using std::uint32_t, std::uint64_t;
using weft::Philox;
using HostPool = weft::Random_XorShift64_Pool<weft::Serial>;

/// Always gives the same bits, to reach what chance would not.
struct FixedBits {
  uint64_t bits;
  WEFT_FUNCTION uint32_t next32() const { return static_cast<uint32_t>(bits); }
  WEFT_FUNCTION uint64_t next64() const { return bits; }
};
struct Fixed : weft::detail::Generator<FixedBits> {
  explicit Fixed(uint64_t bits) : Generator({bits}) {}
};

template <class T>
bool all_differ(std::vector<T> values) {
  std::sort(values.begin(), values.end());
  return std::adjacent_find(values.begin(), values.end()) == values.end();
}

/// Pearson's statistic for equal shares of [0, 1), in standard deviations above its mean.
double unevenness(const std::vector<double>& values, int bins = 64) {
  std::vector<int> counts(bins);
  for (const double x : values) ++counts.at(static_cast<int>(std::floor(x * bins)));
  const double each = static_cast<double>(values.size()) / bins;
  double sum = 0;
  for (const int count : counts) sum += (count - each) * (count - each) / each;
  return (sum - (bins - 1)) / std::sqrt(2.0 * (bins - 1));
}

template <class T>
void check_range(T start, T end) {
  Philox generator(5);
  std::vector<double> shares(20000);
  const auto share = [&](T x) { return (x / 2.0 - start / 2.0) / (end / 2.0 - start / 2.0); };
  for (double& x : shares) x = share(weft::rand<Philox, T>::draw(generator, start, end));
  CHECK(unevenness(shares, 4) < 6);

  const weft::View<T*, weft::HostSpace> view("view", shares.size());
  weft::fill_random(weft::Threads(2), view, HostPool(5), start, end);
  for (std::size_t i = 0; i < shares.size(); ++i) shares[i] = share(view(i));
  CHECK(unevenness(shares, 4) < 6);
}

template <class Pool, class Space>
std::vector<double> draw_tuples(const Space& space, const Pool& pool, int count) {
  const weft::View<double*, Space> sums("sums", count);
  weft::parallel_for(
      weft::RangePolicy<Space>(space, 0, count), WEFT_LAMBDA(int i) {
        auto generator = pool.get_state();
        double sum = 0;
        for (int k = 0; k < 7; ++k) sum += generator.drand();
        pool.free_state(generator);
        sums(i) = sum - weft::floor(sum);
      });
  space.fence();
  return test::to_vector(sums);
}

}  // namespace

TEST_CASE("Philox gives the known answers of Random123's kat_vectors", "[random]") {
  using Words = weft::Array<uint32_t, 4>;
  CHECK(weft::philox4x32({}, {}) == Words{{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}});
  CHECK(weft::philox4x32({{~0U, ~0U, ~0U, ~0U}}, {{~0U, ~0U}}) ==
        Words{{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}});
  Philox pi(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a87);
  for (int i = 0; i < 4; ++i) pi.urand();
  CHECK(pi.urand() == 0xd16cfe09);
  CHECK(pi.urand64() == 0x5001e42094fdcceb);
  CHECK(pi.urand() == 0x24126ea1);
}

TEST_CASE("a seed gives the numbers that Kokkos 5.0.2 printed for it", "[random]") {
  const HostPool pool(12345, 3);
  CHECK(pool.get_state(2).urand64() == 0x53ba20f305f0865c);
  CHECK(HostPool(0).get_state().urand64() == 0x5d5de6bc068b583a);
  CHECK(weft::Random_XorShift1024_Pool<weft::Serial>(12345, 3).get_state(2).urand64() ==
        0x1e690164cc33ae24);
  auto g = pool.get_state();
  for (int i = 0; i < 3; ++i) g.urand64();
  pool.free_state(g);
  g = pool.get_state();
  const std::vector<std::int64_t> integers = {g.urand(),
                                              g.urand(1000),
                                              g.urand(5, 1000),
                                              std::int64_t(g.urand64(1000)),
                                              std::int64_t(g.urand64(5, 1000)),
                                              g.rand(),
                                              g.rand(1000),
                                              g.rand(-5, 1000),
                                              g.rand64(),
                                              g.rand64(1000),
                                              g.rand64(-5, 1000)};
  CHECK(integers == std::vector<std::int64_t>{294927354, 999, 752, 490, 981, 870790025, 820, -1,
                                              4578259596752261833, 561, 357});
  const std::vector<double> reals = {g.frand(), g.frand(3), g.frand(1, 4),
                                     g.drand(), g.drand(3), g.drand(1, 4)};
  CHECK(reals == std::vector{0.34796223044395447, 0.72866272926330566, 3.5857710838317871,
                             0.95961439439358964, 2.7814544638951828, 3.9570123188176392});
  CHECK(std::abs(g.normal() - 0.1838797912588821) < 1e-14);
  CHECK(std::abs(g.normal(2, 3) - (2 - 3 * 1.0099771705925951)) < 1e-14);
}

TEST_CASE("a draw never equals its upper bound", "[random]") {
  for (int shift = 1; shift < 64; ++shift) {
    Fixed top(0 - (uint64_t{1} << shift));
    CHECK((top.frand() < 1 && top.frand(3) < 3 && top.frand(1e6F, 1e6F + 1) < 1e6F + 1));
    CHECK((top.drand() < 1 && top.drand(1e-320) < 1e-320 && top.drand(-0.3, 0.1) < 0.1));
    CHECK(weft::rand<Fixed, weft::half_t>::draw(top) < 1);
    CHECK(weft::rand<Fixed, weft::bhalf_t>::draw(top, 100, 101) < 101);
  }
  CHECK(Fixed(0).normal() == 0);
  CHECK(Fixed(0).urand(3, 9) == 3);
}

TEST_CASE("ranges of any width are drawn evenly", "[random]") {
  check_range<signed char>(-100, 100);
  check_range<int>(0, 1200000000);
  check_range<int>(-2000000000, 2000000000);
  check_range<unsigned>(5, 3000000000);
  check_range<std::int64_t>(INT64_MIN, INT64_MAX);
  check_range<uint64_t>(0, UINT64_MAX);
  check_range<float>(-3e38F, 3e38F);
  check_range<float>(1e6F, 1e6F + 1);  // It holds 16 floats, so many draws round to the end.
  check_range<double>(-1.7e308, 1.7e308);
  check_range<weft::half_t>(-2, 6);
  Philox generator(1);
  CHECK(generator.rand(0) == 0);
  CHECK(generator.urand64(7, 7) == 7);
  CHECK(generator.drand(2, 2) == 2);
}

TEST_ON_ALL_SPACES("no two holders of a pool's states draw the same numbers", "[random]") {
  const weft::Random_XorShift64_Pool<Space> pool(space, 1);
  const auto first = draw_tuples(space, pool, 20000);
  CHECK(unevenness(first) < 6);
  if constexpr (!weft::detail::runs_on_gpu<Space>)
    CHECK(first == draw_tuples(space, weft::Random_XorShift64_Pool<Space>(space, 1), 20000));
  auto both = draw_tuples(space, pool, weft::detail::runs_on_gpu<Space> ? 1000000 : 20000);
  both.insert(both.end(), first.begin(), first.end());
  CHECK(all_differ(both));

  const auto crowded = draw_tuples(space, weft::Random_XorShift1024_Pool<Space>(1, 2), 20000);
  CHECK(all_differ(crowded));
  CHECK(unevenness(crowded) < 6);
}

TEST_ON_ALL_SPACES("a million holders of a pool's states all draw different numbers", "[.][big]") {
  CHECK(all_differ(draw_tuples(space, weft::Random_XorShift64_Pool<Space>(space, 2), 1'000'000)));
}

TEST_CASE("a state that is never freed neither blocks nor repeats", "[random]") {
  const HostPool pool(1);
  CHECK(all_differ<uint64_t>(
      {pool.get_state().urand64(), pool.get_state().urand64(), pool.get_state().urand64()}));
}

TEST_ON_ALL_SPACES("a Philox fill depends on seed and index alone", "[random]") {
  using Strided = weft::View<int***, weft::LayoutStride, Space>;
  for (const int n : {0, 1, 170, 171, 1025}) {
    for (const weft::LayoutStride& layout :
         {weft::LayoutStride(n, 6, 2, 3, 3, 1), weft::LayoutStride(n, 1, 2, n + 1, 3, 2 * n + 2),
          weft::LayoutStride(n, 16, 2, 2, 3, 4)}) {
      const Strided view("view", layout);
      weft::fill_random(space, view, Philox(9, 100), 1, 1000);
      space.fence();
      std::vector<int> want(view.span());
      for (int i = 0; i < 6 * n; ++i)
        want[i / 6 * view.stride(0) + i / 3 % 2 * view.stride(1) + i % 3 * view.stride(2)] =
            Philox(9, 100 + i).rand(1, 1000);
      CHECK(test::to_vector(weft::View<int*, Space>(view.data(), view.span())) == want);
    }
  }
}

TEST_ON_ALL_SPACES("a pool fills evenly, anew each time, and repeatably", "[random]") {
  const auto fills = [&](uint64_t seed) {
    const weft::Random_XorShift64_Pool<Space> pool(space, seed);
    const weft::View<double*, Space> all("all", 40000);
    weft::fill_random(space, weft::subview(all, std::pair(0, 20000)), pool, 1);
    weft::fill_random(space, weft::subview(all, std::pair(20000, 40000)), pool, 1);
    space.fence();
    return test::to_vector(all);
  };
  const std::vector<double> values = fills(3);
  std::vector<double> pairs;
  for (std::size_t i = 0; i < values.size(); i += 2)
    pairs.push_back((std::floor(8 * values[i]) + values[i + 1]) / 8);
  CHECK(all_differ(values));
  CHECK(unevenness(pairs) < 6);
  CHECK(values == fills(3));
  CHECK(values != fills(4));
}

TEST_CASE("one thread fills in the order of the indices", "[random]") {
  using Complex = weft::complex<double>;
  const weft::View<Complex**, weft::LayoutLeft, weft::Serial> view("view", 5, 3);
  const weft::View<Complex, weft::Serial> one("one");
  const HostPool pool(8);
  weft::fill_random(view, pool, Complex(1, 10), Complex(2, 20));
  weft::fill_random(one, pool, Complex(1, 0));
  weft::fill_random(weft::View<Complex, weft::Serial>(), pool, 1);
  auto oracle = HostPool(8).get_state();
  for (int i = 0; i < 15; ++i) {
    CHECK(view(i / 3, i % 3).real() == oracle.drand(1, 2));
    CHECK(view(i / 3, i % 3).imag() == oracle.drand(10, 20));
  }
  CHECK(one() == oracle.drand());
}

TEST_ON_ALL_SPACES("fill_random takes a DynRankView", "[random]") {
  const weft::DynRankView<double, Space> there("there", 3, 5);
  const weft::View<double**, weft::HostSpace> plain("plain", 3, 5);
  weft::fill_random(space, there, weft::Philox(7), 1.0, 2.0);
  weft::fill_random(plain, weft::Philox(7), 1.0, 2.0);
  const auto any = test::on_host(there);
  for (int n = 0; n < 15; ++n)
    CHECK((any(n / 5, n % 5) == plain(n / 5, n % 5) && any(n / 5, n % 5) >= 1));
}

TEST_CASE("fill_random gives a DynamicView the numbers of a View", "[random]") {
  if (!test::has_default_space()) return;
  weft::DynamicView<double*> growing("growing", 8, 100);
  for (const int count : {9, 50}) growing.resize_serial(count);
  const weft::View<double*> plain("plain", 50), copy("copy", 50);
  weft::fill_random(growing, Philox(7), 1.0, 2.0);
  weft::fill_random(plain, Philox(7), 1.0, 2.0);
  weft::deep_copy(copy, growing);
  CHECK(test::to_vector(copy) == test::to_vector(plain));
}

TEST_CASE("bad pools and ranges are errors", "[random]") {
  const weft::View<int*, weft::Serial> ints("ints", 4);
  const weft::View<double*, weft::Serial> reals("reals", 4);
  CHECK_ERROR(HostPool(1, 0), "number of states", "not 0");
  CHECK_ERROR(HostPool(1, 3).get_state(3), "no state 3", "its 3");
  CHECK_ERROR(HostPool().get_state(), "no states");
  CHECK_ERROR(weft::fill_random(ints, HostPool(), 5), "no states");
  CHECK_ERROR(weft::fill_random(ints, Philox(1), 7, 5), "fill_random", "[7, 5)", "'ints'");
  CHECK_ERROR(weft::fill_random(reals, Philox(1), HUGE_VAL), "inf", "'reals'");
  CHECK(ints(0) == 0);
}

TEST_CASE("fill_random reaches past 2^31 elements", "[.][big]") {
  if (!test::has_default_space()) return;
  const std::size_t n = (std::size_t{1} << 31) + 5;
  const weft::View<char*> view("view", n);
  weft::fill_random(view, Philox(2), 1, 100);
  const auto tail = test::to_vector(weft::subview(view, std::pair(n - 9, n)));
  for (std::size_t i = 0; i < 9; ++i) CHECK(tail[i] == Philox(2, n - 9 + i).rand(1, 100));
}
