// The tests of loop nests, for real back ends and for the emulated GPU. The including file defines
// NEST_TEST, whose body sees `Space` and `space`.
#pragma once

#include <algorithm>
#include <vector>
#include <weft/nest.hpp>

#include "support/test.hpp"

namespace nest_test {

using namespace weft::nest;
using test::noise;

constexpr Axis<"i"> i;
constexpr Axis<"j"> j;
constexpr Axis<"k"> k;
constexpr Body<"first"> first;
constexpr Body<"second"> second;
constexpr Body<"third"> third;

template <class Data, class Space>
using Array = weft::View<Data, weft::LayoutRight, typename Space::memory_space>;

/// The elements of a dense View.
template <class View>
auto elements(const View& view) {
  const auto host = test::on_host(view);
  return std::vector(host.data(), host.data() + host.size());
}

/// value(n) for each n below count.
template <class Value>
auto listing(int count, const Value& value) {
  std::vector<decltype(value(0))> all(count);
  for (int n = 0; n < count; ++n) all[n] = value(n);
  return all;
}

/// Counts the visits of each point, and those that came before a neighbour's that must precede.
template <class Space>
struct Visit {
  Array<int***, Space> visits;
  Array<int, Space> early;
  int order;  // Who precedes: 0 none, 1 those with no greater index, 2 those of a smaller sum.

  WEFT_FUNCTION void operator()(int a, int b, int c) const {
    for (int n = 0; n < 27 && order > 0; ++n) {
      const int da = n % 3 - 1, db = n / 3 % 3 - 1, dc = n / 9 - 1;
      const bool needed = da + db + dc < 0 && (order == 2 || (da <= 0 && db <= 0 && dc <= 0));
      if (needed && holds(a + da, 0) && holds(b + db, 1) && holds(c + dc, 2) &&
          visits(a + da, b + db, c + dc) != 1)
        weft::atomic_inc(&early());
    }
    weft::atomic_inc(&visits(a, b, c));
  }
  WEFT_FUNCTION bool holds(int index, int axis) const {
    return index >= 0 && index < visits.extent_int(axis);
  }
};

template <class Space, class Schedule>
void check_visits(const Space& space, int line, const Schedule& schedule, int order = 0) {
  const int shapes[][3] = {{0, 3, 2}, {2, 0, 2},   {3, 2, 0}, {1, 1, 1},
                           {1, 9, 2}, {13, 5, 31}, {4, 19, 1}};
  for (const auto& [a, b, c] : shapes) {
    INFO("the schedule at line " << line << ", over " << a << " x " << b << " x " << c);
    const Visit<Space> visit{Array<int***, Space>("visits", a, b, c), Array<int, Space>("early"),
                             order};
    run("visit", space, schedule | first(i, j, k), i = a, j = b, k = c, first = visit);
    CHECK(elements(visit.visits) == std::vector(a * b * c, 1));
    CHECK(elements(visit.early) == std::vector{0});
  }
}
#define CHECK_VISITS(...) check_visits(space, __LINE__, __VA_ARGS__)

NEST_TEST("every mapping visits each point once", "[nest]") {
  CHECK_VISITS(loop(i, j) | loop(k, vectorized), 0);
  CHECK_VISITS(loop(i, j, k, teams));
  CHECK_VISITS(loop(i, teams.direct) | loop(j, threads.direct) | loop(k, lanes.direct));
  CHECK_VISITS(kernel<3, 4>({.teams = 2}) | loop(tiles<4>(i), teams) | loop(tiles(j, 3), teams) |
               loop(i, j, threads) | loop(k, lanes));
  CHECK_VISITS(loop(tiles<8>(k), threads) | loop(i, threads.direct) | loop(tiles<3>(k), lanes) |
               loop(j, lanes) | loop(k));
}

NEST_TEST("sequential loops and hyperplanes keep their order", "[nest]") {
  CHECK_VISITS(loop(tiles<3>(i)) | loop(i, j, k), 1);
  CHECK_VISITS(hyperplane(i, j, k, threads), 2);
  CHECK_VISITS(hyperplane(i, j, k, teams), 2);
  CHECK_VISITS(
      loop(k) | hyperplane(tiles<4>(i), tiles<8>(j), teams) | hyperplane(i, j, lanes.direct), 1);
}

NEST_TEST("segments, offsets, tile numbers and parameters reach the body", "[nest]") {
  constexpr Param<"base"> base;
  const Array<long long**, Space> seen("seen", 7, 4);
  const auto note = WEFT_LAMBDA(int place, long long index, int tile, int size, long long added) {
    seen(place, 0) = index, seen(place, 1) = tile, seen(place, 2) = size, seen(place, 3) += added;
  };
  const auto check = [&](const auto& segment, const std::vector<long long>& indices) {
    weft::deep_copy(seen, 0);
    run("note", space,
        loop(tiles<3>(i), teams) | loop(i, threads) |
            first(tile_number(i) * 3 + offset(i), i, tile_number(i), length(i), base - 1),
        first = note, base = 43, i = segment);
    const int count = static_cast<int>(indices.size());
    std::vector<long long> wanted;
    for (int n = 0; n < count; ++n)
      wanted.insert(wanted.end(), {indices[n], n / 3, std::min(3, count - n / 3 * 3), 42});
    wanted.resize(seen.size());
    CHECK(elements(seen) == wanted);
  };
  check(range(1, 13, 3), {1, 4, 7, 10});
  check(range(10, 3, -1), {10, 9, 8, 7, 6, 5, 4});
  check(range(5, 5, -2), {});
  check(range(-1, 2, 1), {-1, 0, 1});
  constexpr long long far = 1LL << 40;
  check(range(far, far + 2), {far, far + 1});
  const int list[] = {8, -3, 8, 0};
  const Array<int*, Space> indices("indices", 4);
  weft::deep_copy(indices, weft::View<const int*, weft::HostSpace>(list, 4));
  check(indices, {8, -3, 8, 0});
}

NEST_TEST("conditions choose points, and a body outside the thread loops runs once", "[nest]") {
  constexpr Param<"limit"> limit;
  constexpr Variable<"flag", bool> flag;
  constexpr int rows = 7, columns = 45;
  const Array<int*, Space> marks("marks", rows * columns);
  const auto mark = WEFT_LAMBDA(int row, int column, int bit) {
    weft::atomic_add(&marks(row * columns + column), bit);
  };
  const auto schedule =
      loop(i, teams) |
      steps(first(i, 0, 1),
            loop(j, threads) |
                steps(when((j < limit && j >= 2) || !(i != 3)) | first(i, j, 2),
                      when(j > 40 && j <= 43 && j / 2 == 21) | first(i, j, 4),
                      local(flag) | steps(second(j, flag), when(flag) | first(i, j, 8))));
  run(
      "mark", space, schedule, i = rows, j = columns, limit = 9, first = mark,
      second = WEFT_LAMBDA(int column, bool& chosen) { chosen = !chosen && column % 5 == 0; });
  CHECK(elements(marks) == listing(rows * columns, [](int n) {
          const int row = n / columns, column = n % columns;
          return (column == 0) + 2 * ((column < 9 && column >= 2) || row == 3) +
                 4 * (column == 42 || column == 43) + 8 * (column % 5 == 0);
        }));
}

/// Each point passes its value to the mirror image in its tile, and keeps a local one meanwhile.
template <class Space, class Loops, class Barrier>
void check_exchange(const Space& space, const Loops& loops, Barrier barrier) {
  using Buffer = unsigned[8][16];
  constexpr Variable<"buffer", Buffer> buffer;
  constexpr Variable<"own", unsigned[2]> own;
  constexpr int rows = 19, columns = 37;
  const Array<unsigned*, Space> out("out", rows * columns);
  // The last row's threads and the last column's lanes have no work, yet meet the barriers.
  const auto schedule = loop(tiles<8>(i), tiles<16>(j), teams) | shared(buffer) | loops |
                        when(i != 5) | local(own) | loop(k) |
                        steps(first(i * columns + j, k, offset(i), offset(j), buffer, own), barrier,
                              second(offset(i), length(j) - 1 - offset(j), buffer, own), barrier,
                              when(k == 1) | third(i * columns + j, own));
  run(
      "exchange", space, schedule, i = rows, j = columns, k = 2,
      first = WEFT_LAMBDA(int n, int round, int y, int x, Buffer& to,
                          unsigned(&kept)[2]) { to[y][x] = noise(n) + round, kept[0] += n; },
      second = WEFT_LAMBDA(int y, int x, const Buffer& from,
                           unsigned(&kept)[2]) { kept[1] += from[y][x]; },
      third = WEFT_LAMBDA(int n, const unsigned(&kept)[2]) { out(n) += kept[0] ^ kept[1]; });
  CHECK(elements(out) == listing(rows * columns, [](int n) {
          const int column = n % columns, start = column / 16 * 16;
          const int mirror = n - column + std::min(start + 16, columns + 0) - 1 - column % 16;
          return n / columns == 5 ? 0 : 2U * n ^ (2 * noise(mirror) + 1);
        }));
}

NEST_TEST("a barrier inside thread loops parts all their iterations", "[nest]") {
  check_exchange(space, loop(i, threads.direct) | loop(j, lanes.direct), sync_team);
  check_exchange(space, loop(i, threads) | loop(j, lanes), sync_lanes);
}

NEST_TEST("a strided thread keeps a local variable for each of its iterations", "[nest]") {
  constexpr Variable<"own", int> own;
  const Array<int*, Space> out("out", 70);
  run(
      "keep", space,
      kernel<3, 2>() | loop(tiles<5>(i)) | loop(tiles<6>(j)) | loop(i, threads) | loop(j, lanes) |
          local(own) | steps(first(i * 10 + j, own), sync_team, second(i * 10 + j, own)),
      i = 7, j = 10, first = WEFT_LAMBDA(int n, int& kept) { kept += n * n; },
      second = WEFT_LAMBDA(int n, int kept) { out(n) += kept; });
  CHECK(elements(out) == listing(70, [](int n) { return n * n; }));
}

NEST_TEST("locals last across different syncs, and in a tile larger than the one around it",
          "[nest]") {
  constexpr Variable<"early", int> early;
  constexpr Variable<"late", int> late;
  const Array<int*, Space> out("out", 70);
  run(
      "two", space,
      kernel<2, 2>() | loop(tiles<3>(i), tiles<4>(j), teams) | loop(i, threads) |
          loop(tiles<8>(j), threads) | loop(j, lanes) | local(early) |
          steps(first(i * 10 + j, early), sync_team,
                local(late) | steps(first(early, late), sync_lanes, second(i * 10 + j, late))),
      i = 7, j = 10, first = WEFT_LAMBDA(int n, int& kept) { kept += 3 * n + 1; },
      second = WEFT_LAMBDA(int n, int kept) { out(n) += kept; });
  CHECK(elements(out) == listing(70, [](int n) { return 9 * n + 4; }));
}

NEST_TEST("a shared variable is new in each iteration, and a sync may depend on a reduce",
          "[nest]") {
  using Buffer = int[128];
  constexpr Variable<"buffer", Buffer> buffer;
  constexpr Variable<"count", int> count;
  const Array<int*, Space> out("out", 512);
  run(
      "reuse", space,
      loop(tiles<128>(i)) | shared(buffer) |
          steps(loop(i, threads) | first(i, offset(i), buffer),
                reduce<weft::Sum>(count, third(count)) | when(count > 0) | sync_team,
                loop(i, threads) | second(i, offset(i), buffer)),
      i = 512, first = WEFT_LAMBDA(int n, int x, Buffer& to) { to[x] = n; },
      second = WEFT_LAMBDA(int n, int x, const Buffer& from) { out(n) = from[127 - x]; },
      third = WEFT_LAMBDA(int& sum) { ++sum; });
  CHECK(elements(out) == listing(512, [](int n) { return n ^ 127; }));
}

NEST_TEST("reduce joins a team or a thread's lanes, and idle ones add nothing", "[nest]") {
  constexpr Variable<"top", int> top;
  constexpr int rows = 11, columns = 43;
  const auto value = WEFT_LAMBDA(int n) { return -1 - static_cast<int>(noise(n) % 1000); };
  const Array<int*, Space> out("out", rows);
  const auto gather = first(i * columns + j, top);
  const auto check = [&, take = WEFT_LAMBDA(int n, int& most) { most = weft::max(most, value(n)); },
                      give = WEFT_LAMBDA(int row, int most) { weft::atomic_add(&out(row), most); }](
                         const auto& schedule, int givers) {
    weft::deep_copy(out, 0);
    run("top", space, schedule, i = rows, j = columns, k = givers, first = take, second = give);
    CHECK(elements(out) == listing(rows, [&](int row) {
            const auto values = listing(columns, [&](int n) { return value(row * columns + n); });
            return givers * *std::max_element(values.begin(), values.end());
          }));
  };
  check(loop(i, teams) |
            reduce<weft::Max>(top, loop(tiles<8>(j), threads) | loop(j, lanes) | gather) |
            loop(k, threads) | second(i, top),
        9);
  check(loop(tiles<4>(i), teams) | loop(i, threads.direct) |
            reduce<weft::Max<int>>(top, loop(j, lanes) | gather) | second(i, top),
        1);
}

struct Nothing {
  WEFT_FUNCTION void operator()() const {}
};

NEST_TEST("a direct mapping that is too small is an error with both numbers", "[nest]") {
  const auto attempt = [&](const auto& schedule, int count) {
    run("wide", space, schedule | first(), i = count, first = Nothing());
  };
  CHECK_ERROR(attempt(kernel<64>() | loop(i, threads.direct), 65), "'wide'", "axis 'i'",
              "needs 65 threads", "has 64");
  CHECK_ERROR(attempt(loop(i, threads.direct), 1025), "needs 1025 threads", "has 1024");
  CHECK_ERROR(attempt(loop(i, lanes.direct), 33), "needs 33 lanes", "has 32");
  CHECK_ERROR(attempt(kernel({.teams = 4, .wait = true}) | loop(i, teams.direct), 5),
              "needs 5 teams", "has 4");
}

}  // namespace nest_test
