// Tiles, their iterators and predicates, on every back end.
#include <array>
#include <bitset>
#include <weft/tile.hpp>

#include "support/test.hpp"

namespace tiles {

using weft::LayoutLeft, weft::LayoutRight, weft::TileShape;

template <class Space>
using Team = typename weft::TeamPolicy<Space>::member_type;
using Triple = std::array<int, 3>;

using Square = weft::Tile<float, TileShape<64, 64>, TileShape<256>>;
static_assert(sizeof(weft::Fragment<Square>) == 16 * sizeof(float));
static_assert(weft::Fragment<Square>::extent(0) == 4 && weft::Fragment<Square>::extent(1) == 4);
static_assert(std::is_trivial_v<weft::Fragment<Square>>);
static_assert(sizeof(weft::PredicateVector<64>) == 8);
static_assert(weft::TileThreads<weft::Serial, 16, 16>::size == 1);

template <int N>
void check_predicates() {
  weft::PredicateVector<N> a, b(false);
  CHECK((a.all() && b.none() && !b.any() && (~a).none() && ~b == a));
  std::bitset<N> x, y;
  for (int n = 0; n < N; ++n) {
    a.set(n, x[n] = test::noise(n) % 2 == 0);
    b.set(n, y[n] = test::noise(n + N) % 3 == 0);
  }
  int wrong = 0;
  for (int n = 0; n < N; ++n)
    wrong += (a & b)[n] != (x & y)[n] || (a | b)[n] != (x | y)[n] || (~a)[n] == x[n];
  CHECK(wrong == 0);
  // The spare bits of a full vector do not count.
  a.fill(true);
  for (int n = 0; n < N; ++n) {
    wrong += a.none() || a.all() != (n == 0);
    a.set(n, false);
  }
  CHECK((wrong == 0 && a.none()));
}

TEST_CASE("a PredicateVector is a set of flags", "[tiles]") {
  check_predicates<1>();
  check_predicates<32>();
  check_predicates<70>();
}

/// Where a View of rank 3 lies in an allocation, in elements.
struct Placement {
  Triple extents, strides;
  int start;
};

/// Loads the tile at `corner` with a fill, records what each thread got, and stores it to a second
/// allocation. One work item plays each thread, so the host runs a GPU's shares too.
template <class Tile, class Space>
void check_tile(const Space& space, const Placement& place, const Triple& corner) {
  using T = typename Tile::value_type;
  using Line = weft::View<T*, Space>;
  using Box = weft::View<T***, weft::LayoutStride, Space>;
  using Shape = typename Tile::shape;
  const Triple &n = place.extents, &s = place.strides;
  INFO("strides " << s[0] << ", " << s[1] << ", " << s[2] << " from " << place.start << "; corner "
                  << corner[0] << ", " << corner[1] << ", " << corner[2]);
  const int span = place.start + n[0] * s[0] + n[1] * s[1] + n[2] * s[2];
  const Line source("source", span), target("target", span), seen("seen", Shape::size);
  const auto host = weft::create_mirror_view(source);
  for (int at = 0; at < span; ++at) host(at) = static_cast<T>(1 + test::noise(at) % 100);
  weft::deep_copy(source, host);

  const weft::LayoutStride layout(n[0], s[0], n[1], s[1], n[2], s[2]);
  const Box from(source.data() + place.start, layout), to(target.data() + place.start, layout);
  const Box dense(seen.data(), weft::LayoutStride(Shape::depth, Shape::height * Shape::width,
                                                  Shape::height, Shape::width, Shape::width, 1));
  const int i = corner[0], j = corner[1], k = corner[2];
  weft::parallel_for(
      weft::RangePolicy<Space>(space, 0, Tile::threads), WEFT_LAMBDA(int thread) {
        auto held = Tile::at(thread, from, i, j, k).load({.fill = 111});
        Tile::at(thread, to, i, j, k).store(held);
        Tile::at(thread, dense).each(held, [&](T value, auto... at) { dense(at...) += value; });
      });

  std::vector<T> want_seen, want_target(span);
  for (int d = i; d < i + Shape::depth; ++d) {
    for (int h = j; h < j + Shape::height; ++h) {
      for (int w = k; w < k + Shape::width; ++w) {
        const bool inside = d >= 0 && d < n[0] && h >= 0 && h < n[1] && w >= 0 && w < n[2];
        const int at = place.start + d * s[0] + h * s[1] + w * s[2];
        want_seen.push_back(inside ? want_target[at] = host(at) : 111);
      }
    }
  }
  CHECK((test::to_vector(seen) == want_seen));
  CHECK((test::to_vector(target) == want_target));
}

template <class Tile, class Space>
void check_everywhere(const Space& space) {
  const Triple n = {19, 11, 37};
  const Placement placements[] = {{n, {11 * 48, 48, 1}, 0},  {n, {11 * 48, 48, 1}, 1},
                                  {n, {11 * 37, 37, 1}, 0},  {n, {1, 32, 32 * 11}, 0},
                                  {n, {1, 19, 19 * 11}, 3},  {n, {2, 40 * 37, 40}, 0},
                                  {{0, 5, 5}, {25, 5, 1}, 0}};
  const Triple corners[] = {{0, 0, 0},    {0, 1, 3},   {16, 8, 32},
                            {-1, -2, -4}, {-4, 0, -1}, {0, 11, 0}};
  for (const Placement& place : placements)
    for (const Triple& corner : corners) check_tile<Tile>(space, place, corner);
}

TEST_CASE("a tile moves exactly what lies in the View, at any layout and alignment", "[tiles]") {
  const auto run = [](const auto& space) {
    check_everywhere<weft::Tile<float, TileShape<2, 6, 16>, TileShape<12>>>(space);
    check_everywhere<weft::Tile<double, TileShape<8, 2, 3>, TileShape<2, 2, 1>, LayoutLeft>>(space);
    check_everywhere<weft::Tile<char, TileShape<1, 2, 32>, TileShape<4>>>(space);
    check_everywhere<weft::Tile<short, TileShape<1, 3, 4>, TileShape<1>>>(space);
  };
  run(weft::DefaultHostExecutionSpace());
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) run(weft::DefaultExecutionSpace());
#endif
}

template <class Layout, class Space>
weft::View<int**, Layout, Space> numbered(int height, int width) {
  weft::View<int**, Layout, Space> matrix("numbered", height, width);
  const auto host = weft::create_mirror_view(matrix);
  for (int i = 0; i < height; ++i)
    for (int j = 0; j < width; ++j) host(i, j) = 100 * i + j + 1;
  weft::deep_copy(matrix, host);
  return matrix;
}

template <class Matrix, class Want>
int count_wrong(const Matrix& matrix, const Want& want) {
  const auto host = test::on_host(matrix);
  int wrong = 0;
  for (int i = 0; i < host.extent_int(0); ++i)
    for (int j = 0; j < host.extent_int(1); ++j) wrong += host(i, j) != want(i, j);
  return wrong;
}

TEST_ON_ALL_SPACES("a load and a store take an offset, flags and a fill, and advance", "[tiles]") {
  using Tile = weft::Tile<int, TileShape<8, 8>, weft::TileThreads<Space, 4>, LayoutLeft>;
  const typename weft::View<int**, LayoutLeft, Space>::const_type from =
      numbered<LayoutLeft, Space>(20, 21);
  const weft::View<int**, LayoutRight, Space> to("to", 20, 24);
  const weft::TileGrid<Tile> grid(20, 1);
  weft::parallel_for(
      grid.policy(space), WEFT_LAMBDA(const Team<Space>& team) {
        auto in = Tile::at(team, from, grid.corner(team)[0], 0);
        auto out = Tile::at(team, to, in.corner(0), 16).advancing_by(0, -8);
        for (in.step_width(2); in.corner(1) >= 0; in.step_width(-2)) {
          const auto lower = in.where([](auto i, auto j) { return j <= i + 5; });
          const auto third = out.where([](auto, auto j) { return j % 3 == 0; });
          out.store_and_advance(
              in.load_and_advance({.offset = {-1, 2}, .where = lower, .fill = -1}),
              {.offset = {0, 1}, .where = out.inside() & ~third});
        }
      });
  CHECK(count_wrong(to, [](int i, int column) {
          const int j = column - 1;
          if (j < 0 || j % 3 == 0) return 0;
          return j <= i + 5 && i >= 1 && j + 2 < 21 ? 100 * (i - 1) + j + 3 : -1;
        }) == 0);
}

TEST_ON_ALL_SPACES("a copy between iterators fills with zeros, and stops at the edge", "[tiles]") {
  using Tile = weft::Tile<int, TileShape<4, 8>, weft::TileThreads<Space, 8>>;
  const auto from = numbered<LayoutLeft, Space>(13, 18);
  const weft::View<int**, LayoutRight, Space> to("to", 15, 17);
  weft::deep_copy(to, -1);
  const weft::TileGrid<Tile> grid(15, 17);
  weft::parallel_for(
      grid.policy(space), WEFT_LAMBDA(const Team<Space>& team) {
        const auto [i, j] = grid.corner(team);
        Tile::at(team, to, i, j).copy_from(Tile::at(team, from, i, j + 1));
      });
  CHECK(count_wrong(to, [](int i, int j) { return i < 13 ? 100 * i + j + 2 : 0; }) == 0);
}

TEST_CASE("an iterator steps by tiles along each axis", "[tiles]") {
  const weft::View<int****, weft::HostSpace> stages("stages", 3, 4, 6, 8);
  for (std::size_t n = 0; n < stages.size(); ++n) stages.data()[n] = static_cast<int>(n);
  auto at = weft::Tile<int, TileShape<2, 3, 4>, TileShape<1>>::at(0, stages);
  CHECK(at.step_depth().load()(1, 2, 3) == stages(0, 3, 2, 3));
  CHECK(at.step_height().load()(0, 1, 0) == stages(0, 2, 4, 0));
  CHECK(at.advance().next_stage().load()(0, 0, 1) == stages(1, 2, 3, 5));
  CHECK(at.step_depth(-1).next_stage().load()[0] == stages(2, 0, 3, 4));
  CHECK(at.next_stage().stage() == 0);
  CHECK((at.whole() && at.inside().all()));
  CHECK((!at.step_width().whole() && at.inside().none()));

  // Options keep their own copy of the flags.
  const decltype(at)::LoadOptions odd{
      .where = at.step_width(-1).where([](auto, auto, auto k) { return k % 2 == 1; }), .fill = -1};
  CHECK((at.load(odd)[0] == -1 && at.load(odd)[1] == stages(0, 0, 3, 5)));

  // Indices pass 2^31. All elements of this View are one.
  int only = 7;
  const std::size_t length = (std::size_t{1} << 33) + 6;
  const weft::View<int*, weft::LayoutStride, weft::HostSpace> line(&only,
                                                                   weft::LayoutStride(length, 0));
  const auto last = weft::Tile<int, TileShape<8>, TileShape<2>>::at(1, line, length - 6).load();
  CHECK((last(0) == 7 && last(1) == 7 && last(2) == 0 && last(3) == 0));
}

TEST_CASE("threads along an axis of extent 1 hold the same, and the first stores it", "[tiles]") {
  using Row = weft::Tile<int, TileShape<1, 16>, TileShape<3, 2>>;
  const auto from = numbered<LayoutRight, weft::HostSpace>(2, 16);
  const weft::View<int**, weft::HostSpace> to("to", 1, 16);
  for (int thread = 0; thread < Row::threads; ++thread) {
    auto held = Row::at(thread, from, 1, 0).load();
    held.each([&](int& value, int, int w) {
      CHECK(value == from(1, w / 4 * 8 + thread % 2 * 4 + w % 4));
      value = thread;
    });
    Row::at(thread, to).store(held);
  }
  CHECK(count_wrong(to, [](int, int j) { return j / 4 % 2; }) == 0);
}

/// Each team transposes a row of tiles, with one barrier for each, through two stages of scratch.
template <class Threads, class Space>
void check_pipeline(const Space& space) {
  using Tile = weft::Tile<int, TileShape<24, 24>, Threads>;
  using Buffer = weft::TileBuffer<int[2][24][28], Space>;
  using Odd = weft::View<char*, typename Space::scratch_memory_space>;
  const auto from = numbered<LayoutRight, Space>(52, 77);
  const weft::View<int**, LayoutRight, Space> to("to", 77, 52);
  const weft::TileGrid<Tile> grid(52, 1);
  weft::parallel_for(
      grid.policy(space, Odd::shmem_size(3) + Buffer::bytes), WEFT_LAMBDA(const Team<Space>& team) {
        const Odd before(team.team_scratch(0), 3);
        const Buffer buffer(team);
        auto in = Tile::at(team, from, grid.corner(team)[0], 0);
        auto out = Tile::at(team, to, 0, in.corner(0));
        auto put = Tile::at(team, weft::transposed(buffer));
        auto get = Tile::at(team, buffer);
        for (; in.corner(1) < 77; put.next_stage(), get.next_stage(), out.step_height()) {
          put.store(in.load_and_advance());
          team.team_barrier();
          out.store(get.load());
        }
      });
  CHECK(count_wrong(to, [](int j, int i) { return 100 * i + j + 1; }) == 0);
}

TEST_ON_ALL_SPACES("tiles pass through stages in scratch", "[tiles]") {
  check_pipeline<weft::TileThreads<Space, 6, 6>>(space);
}

TEST_CASE("a host team of several threads shares a tile", "[tiles]") {
  check_pipeline<TileShape<3>>(weft::Threads(7));
}

template <class T, class Layout, class Space>
void check_outer_product(const Space& space) {
  using Threads = weft::TileThreads<Space, 2, 3>;
  using Sums = weft::Tile<T, TileShape<16, 24>, Threads, Layout>;
  using Column = weft::Tile<T, TileShape<16, 1>, Threads, Layout>;
  using Row = weft::Tile<T, TileShape<1, 24>, Threads, Layout>;
  const weft::View<T**, Layout, Space> from("from", 19, 27), to("to", 19, 27);
  weft::deep_copy(from, numbered<Layout, Space>(19, 27));
  const weft::TileGrid<Sums> grid(19, 27);
  weft::parallel_for(
      grid.policy(space), WEFT_LAMBDA(const Team<Space>& team) {
        const auto [i, j] = grid.corner(team);
        auto sums = Sums::at(team, from, i, j).load();
        weft::add_outer_product(sums, Column::at(team, from, i, 2).load(),
                                Row::at(team, from, 1, j).load());
        Sums::at(team, to, i, j).store(sums);
      });
  CHECK(count_wrong(to, [](int i, int j) {
          return static_cast<T>(100 * i + j + 1 + (100 * i + 3) * (101 + j));
        }) == 0);
}

TEST_CASE("a team adds the outer product of a column and a row", "[tiles]") {
  const auto run = [](const auto& space) {
    check_outer_product<float, LayoutRight>(space);
    check_outer_product<double, LayoutLeft>(space);
  };
  run(weft::DefaultHostExecutionSpace());
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) run(weft::DefaultExecutionSpace());
#else
  check_outer_product<int, LayoutRight>(weft::Serial());
#endif
}

TEST_CASE("misused tiles are errors", "[tiles]") {
  using Tile = weft::Tile<int, TileShape<4, 4>, TileShape<2>>;
  using Buffer = weft::TileBuffer<int[4][4], weft::Serial>;
  using Grid = weft::TileGrid<Tile>;
  CHECK(Grid(9, 5).size() == 6);
  CHECK(Grid(std::int64_t{1} << 40, 0).size() == 0);
  CHECK_ERROR(Grid(4, -3), "TileGrid", "axis 1", "-3");
  CHECK_ERROR(Grid(1 << 20, 1 << 20), "262144 x 262144 tiles");

  const auto body = [](const Team<weft::Serial>& team) { Tile::at(team, Buffer(team)); };
  weft::TeamPolicy<weft::Serial> policy(1, 1);
  CHECK_ERROR(weft::parallel_for("bare", policy, body), "TileBuffer", "'bare'", "128 bytes");
  policy.set_scratch_size(0, weft::PerTeam(Buffer::bytes));
  CHECK_ERROR(weft::parallel_for("alone", policy, body), "'alone'", "2 threads", "team has 1");
}

}  // namespace tiles
