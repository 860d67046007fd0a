#include <algorithm>
#include <climits>
#include <utility>

#include "support/test.hpp"

using weft::Iterate;
using weft::MDRangePolicy;
using weft::RangePolicy;
using weft::Rank;
using weft::View;

/// Counts the visits to each point of a box; the last counter takes those outside it.
template <class Space, int N>
struct Tally {
  View<int*, Space> visits;
  weft::Array<std::int64_t, N> lower, upper;

  template <class... Index>
  WEFT_FUNCTION void operator()(Index... index) const {
    const std::int64_t at[] = {static_cast<std::int64_t>(index)...};
    std::size_t place = 0;
    bool inside = true;
    for (int d = 0; d < N; ++d) {
      inside = inside && at[d] >= lower[d] && at[d] < upper[d];
      place = place * (upper[d] - lower[d]) + (at[d] - lower[d]);
    }
    weft::atomic_add(&visits(inside ? place : visits.size() - 1), 1);
  }
};

/// A large body that keeps many registers busy, for which a GPU chooses another kernel and blocks.
template <class Space, int N>
struct HeavyTally : Tally<Space, N> {
  static constexpr int width = 96;
  unsigned seeds[width] = {}, rounds = 2;

  template <class... Index>
  WEFT_FUNCTION void operator()(Index... index) const {
    unsigned words[width], any = 0;
    for (int n = 0; n < width; ++n) words[n] = seeds[n] * static_cast<unsigned>((index + ...));
    for (unsigned round = 0; round < rounds; ++round)
      for (int n = 0; n < width; ++n) words[n] += words[(n + 1) % width] * words[(n + 7) % width];
    for (const unsigned word : words) any |= word;
    if (any == 0) Tally<Space, N>::operator()(index...);
  }
};

template <std::size_t N>
using Corner = weft::Array<std::int64_t, N>;

template <std::size_t N, template <class, int> class Body = Tally, class Policy>
bool visits_each_once(const Policy& policy, Corner<N> lower, Corner<N> upper) {
  std::size_t size = 1;
  for (std::size_t d = 0; d < N; ++d) size *= upper[d] - lower[d];
  Body<typename Policy::execution_space, N> tally;
  tally.visits = decltype(tally.visits)("visits", size + 1);
  tally.lower = lower;
  tally.upper = upper;
  weft::parallel_for(policy, tally);
  const std::vector<int> visits = test::to_vector(tally.visits);
  return visits.back() == 0 &&
         static_cast<std::size_t>(std::count(visits.begin(), visits.end(), 1)) == size;
}

TEST_ON_ALL_SPACES("a range visits each index once") {
  using Dynamic = RangePolicy<Space, weft::Schedule<weft::Dynamic>, weft::IndexType<int>,
                              weft::LaunchBounds<128, 2>>;
  for (const std::int64_t begin : {0, -1, 1000}) {
    for (const int n : {0, 1, 3, 255, 256, 257, 5000}) {
      CAPTURE(begin, n);
      CHECK(visits_each_once<1>(RangePolicy(space, begin, begin + n), {begin}, {begin + n}));
      CHECK(visits_each_once<1>(Dynamic(space, begin, begin + n, weft::ChunkSize(n % 7)), {begin},
                                {begin + n}));
    }
  }
  CHECK(visits_each_once<1>(RangePolicy(space, -77, 3'000'001), {-77}, {3'000'001}));
  CHECK(visits_each_once<1>(Dynamic(space, INT_MAX - 300, INT_MAX), {INT_MAX - 300}, {INT_MAX}));
  const std::int64_t far = std::int64_t{1} << 40;
  CHECK(visits_each_once<1>(RangePolicy(space, far, far + 9), {far}, {far + 9}));
}

TEST_ON_ALL_SPACES("a heavy body visits each point of a range and of a box once") {
  for (const int n : {0, 1, 127, 128, 129, weft::detail::runs_on_gpu<Space> ? 100'003 : 300}) {
    CAPTURE(n);
    CHECK(visits_each_once<1, HeavyTally>(RangePolicy(space, -5, 33 * n), {-5}, {33 * n}));
    const Corner<3> lower{-1, 0, 2}, upper{6, n, 7};
    CHECK(visits_each_once<3, HeavyTally>(MDRangePolicy<Space, Rank<3>>(space, lower, upper), lower,
                                          upper));
  }
}

#ifdef WEFT_GPU_COMPILER
/// Tallies the indices within `reach` of `middle`, and every 2^32nd one.
struct SparseTally {
  static constexpr std::int64_t reach = 1000;
  View<int*> near, far;
  std::int64_t middle;
  char ballast[200];

  WEFT_FUNCTION void operator()(std::int64_t i) const {
    if (i >= middle - reach && i < middle + reach) weft::atomic_add(&near(i - middle + reach), 1);
    if ((i & 0xffffffff) == 0) weft::atomic_add(&far(0), 1);
  }
};

TEST_CASE("a range may have more blocks than a GPU's grid", "[.][big]") {
  if (!test::has_gpu()) return;
  constexpr std::int64_t grid = std::int64_t{weft::detail::vendor::max_blocks} * 64;
  constexpr std::int64_t end = grid + SparseTally::reach - 1;
  const SparseTally tally{
      View<int*>("near", 2 * SparseTally::reach), View<int*>("far", 1), grid, {}};
  weft::parallel_for(RangePolicy<weft::LaunchBounds<64>>(0, end), tally);
  std::vector<int> once(2 * SparseTally::reach, 1);
  once.back() = 0;
  CHECK(test::to_vector(tally.near) == once);
  CHECK(test::to_vector(tally.far)[0] == ((end - 1) >> 32) + 1);
}
#endif

template <int N, Iterate Outer, Iterate Inner, class Space>
void check_random_boxes(const Space& space) {
  std::uint64_t seed = N;
  const auto draw = [&](int limit) { return static_cast<int>(test::noise(++seed) % limit); };
  for (int round = 0; round < 12; ++round) {
    Corner<N> lower{}, upper{}, tile{};
    for (int d = 0; d < N; ++d) {
      lower[d] = draw(9) - 4;
      upper[d] = lower[d] + (round == 0 ? d : 1 + draw(d == round % N ? 150 : 24 / N));
      tile[d] = round % 2 == 1 ? draw(6) : 0;
    }
    CAPTURE(N, round);
    CHECK(visits_each_once<N>(
        MDRangePolicy<Space, Rank<N, Outer, Inner>>(space, lower, upper, tile), lower, upper));
  }
}

TEST_ON_ALL_SPACES("a box visits each point once, whatever its order and tiles") {
  check_random_boxes<2, Iterate::Default, Iterate::Default>(space);
  check_random_boxes<3, Iterate::Left, Iterate::Right>(space);
  check_random_boxes<4, Iterate::Right, Iterate::Left>(space);
  check_random_boxes<5, Iterate::Left, Iterate::Left>(space);
  check_random_boxes<6, Iterate::Right, Iterate::Right>(space);
}

template <int N, Iterate Order, class Space>
bool covers(const Space& space, Corner<N> upper) {
  return visits_each_once<N>(MDRangePolicy<Space, Rank<N, Order, Order>>(space, Corner<N>{}, upper),
                             {}, upper);
}

TEST_ON_ALL_SPACES("no axis of a box is too long for the grid") {
  CHECK(covers<2, Iterate::Default>(space, {2, 131'072}));
  CHECK(covers<2, Iterate::Default>(space, {1500, 1700}));
  CHECK(covers<4, Iterate::Left>(space, {2, 140'000, 2, 2}));
  CHECK(covers<4, Iterate::Right>(space, {140'000, 2, 2, 2}));
  CHECK(covers<5, Iterate::Left>(space, {140'000, 2, 2, 2, 2}));
  CHECK(covers<6, Iterate::Right>(space, {2, 140'000, 2, 2, 2, 2}));
}

template <int N, class Space>
void check_long_axes(const Space& space) {
  for (const int axis : {0, 1}) {
    Corner<N> upper{};
    for (int d = 0; d < N; ++d) upper[d] = d == axis ? 140'000 : 2;
    CAPTURE(N, axis);
    CHECK(covers<N, Iterate::Left>(space, upper));
    CHECK(covers<N, Iterate::Right>(space, upper));
  }
}

TEST_ON_ALL_SPACES("either of the first two axes may be long, in either order", "[.][big]") {
  check_long_axes<4>(space);
  check_long_axes<5>(space);
  check_long_axes<6>(space);
}

TEST_ON_ALL_SPACES("a large box whose rows fit no tile is covered once") {
  // A GPU's threads take several points only in a large box.
  constexpr int n = weft::detail::runs_on_gpu<Space> ? 401 : 7;
  CHECK(covers<2, Iterate::Default>(space, {130, 131 * n}));
  CHECK(covers<2, Iterate::Default>(space, {33, 499 * n}));
  CHECK(covers<4, Iterate::Left>(space, {67, 61, n, 5}));
  CHECK(covers<4, Iterate::Right>(space, {2, 2, 67 * n, 67}));
  CHECK(covers<6, Iterate::Right>(space, {n, 5, 13, 11, 7, 5}));
}

TEST_ON_ALL_SPACES("a loop sees all that the one before it wrote") {
  for (const int n : {300, 50'000}) {
    View<int*, Space> from("from", n), to("to", n);
    constexpr int rounds = weft::detail::runs_on_gpu<Space> ? 2000 : 10;
    for (int round = 0; round < rounds; ++round, std::swap(from, to)) {
      const View<const int*, Space, weft::MemoryRandomAccess> old = from;
      weft::parallel_for(
          RangePolicy(space, 0, n), WEFT_LAMBDA(int i) { to(i) = old(n - 1 - i) + i; });
    }
    CHECK(test::to_vector(from) == std::vector<int>(n, rounds / 2 * (n - 1)));
  }
}

TEST_ON_ALL_SPACES("bad bounds are refused") {
  using Box = MDRangePolicy<Space, Rank<2>>;
  CHECK_ERROR(Box({100, 100}, {95, 105}), "dimension 0", "95", "100");
  const long wide = 7;
  CHECK_ERROR(Box({{0, 4}}, {{wide, 3}}), "dimension 1");
  CHECK_ERROR(RangePolicy<Space>(5, 2), "RangePolicy", "5", "2");
  CHECK_ERROR((RangePolicy<Space, weft::IndexType<int>>(0, 1LL << 31)), "2147483648", "32-bit");
  CHECK_ERROR((RangePolicy<Space, unsigned>(-1, 2)), "-1", "unsigned");
  CHECK_ERROR(RangePolicy<Space>(0, std::size_t{0} - 1), "18446744073709551615");
  CHECK_ERROR((RangePolicy<Space, unsigned>(0, 1e10)), "10000000000", "32-bit");
  CHECK_ERROR(RangePolicy<Space>(0, 0x1p63), "9223372036854775808");
  CHECK(RangePolicy<Space, weft::IndexType<int>>(-1e3, 2147483647.0).end() == INT_MAX);
  const auto narrow = WEFT_LAMBDA(int){};
  CHECK_ERROR(weft::parallel_for("narrow", RangePolicy(space, 0, 1LL << 32), narrow), "'narrow'",
              "4294967296", "std::int64_t");
  const std::int64_t edge = std::int64_t{1} << 32;
  const Tally<Space, 2> tally{};
  CHECK_ERROR(weft::parallel_for("vast",
                                 MDRangePolicy<Space, Rank<2, Iterate::Default, Iterate::Default>>(
                                     space, {0, 0}, {edge, edge}),
                                 tally),
              "'vast'", "2^63");
  CHECK_ERROR(
      weft::parallel_for("long", RangePolicy(space, INT64_MIN, INT64_MAX), Tally<Space, 1>{}),
      "'long'", "2^63");
}

struct Double {};
struct Negate {};

template <class Space>
struct Tagged {
  using execution_space = Space;
  View<int*, Space> values;
  WEFT_FUNCTION void operator()(int i) const { values(i) = i; }
  WEFT_FUNCTION void operator()(const Double&, const int& i) const { values(i) *= 2; }
  WEFT_FUNCTION void operator()(Negate, std::int64_t i, int j) const { values(2 * i + j) *= -1; }
};

TEST_ON_ALL_SPACES("a work tag picks the overload, and a count runs in the body's space") {
  const Tagged<Space> body{View<int*, Space>("values", 4)};
  weft::parallel_for("count", 4, body);
  weft::parallel_for(RangePolicy<Double, Space>(space, 0, 4), body);
  weft::parallel_for(MDRangePolicy<Negate, Rank<2>, Space>(space, {1, 0}, {std::size_t{2}, 2}),
                     body);
  CHECK(test::to_vector(body.values) == std::vector{0, 2, -4, -6});

  using weft::detail::LoopIndex, weft::detail::TypeList;
  static_assert(std::is_same_v<LoopIndex<RangePolicy<Double>, Tagged<Space>, TypeList<>>, int>);
  static_assert(sizeof(LoopIndex<MDRangePolicy<Negate, Rank<2>>, Tagged<Space>, TypeList<>>) == 8);
}

template <class Space, int Bytes>
struct Heavy {
  static constexpr int count = Bytes / sizeof(int);
  View<int*, Space> out;
  int table[count];
  WEFT_FUNCTION void operator()(int i) const { out(i) += table[i]; }
  WEFT_FUNCTION void operator()(int i, long& sum) const { sum += table[i]; }
  WEFT_FUNCTION void operator()(int i, long& sum, bool) const { sum += table[i]; }
};

template <int Bytes, class Space>
void check_heavy_body(const Space& space) {
  const int n = Heavy<Space, Bytes>::count;
  Heavy<Space, Bytes> body{View<int*, Space>("out", n), {}};
  const RangePolicy range(space, 0, n);
  // Each launch must take its own copy: the body changes before the earlier ones need have run.
  for (int round = 1; round <= 3; ++round) {
    for (int i = 0; i < n; ++i) body.table[i] = round * i;
    weft::parallel_for(range, body);
  }
  long sum = 0, total = 0;
  weft::parallel_reduce(range, body, sum);
  weft::parallel_scan(range, body, total);
  CHECK(test::to_vector(body.out).back() == 6 * (n - 1));
  CHECK((sum == 3L * n * (n - 1) / 2 && total == sum));
}

TEST_ON_ALL_SPACES("bodies of 5 KB and 40 KB run") {
  check_heavy_body<5000>(space);
  check_heavy_body<40'000>(space);
}
