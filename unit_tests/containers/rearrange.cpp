// Slice, permute, reshape, gather, scatter and local_deep_copy, each against its law.
#include <algorithm>
#include <array>
#include <weft/gather.hpp>
#include <weft/local_deep_copy.hpp>
#include <weft/reshape.hpp>

#include "support/default_space.hpp"

using namespace weft;

#ifndef WEFT_GPU_COMPILER  // These only compare addresses, which the host build covers.
namespace {

using Extents = std::array<std::size_t, 3>;
template <class Layout>
using Cube = View<int***, Layout, HostSpace>;
using Strided = Cube<LayoutStride>;

/// The addresses of all elements, with the first index fastest or the last.
std::vector<const int*> addresses(const Strided& v, bool left) {
  std::vector<const int*> all;
  const std::size_t inner = v.extent(left ? 0 : 2), middle = v.extent(1);
  for (std::size_t n = 0; n < v.size(); ++n) {
    const std::size_t a = n % inner, b = n / inner % middle, c = n / inner / middle;
    all.push_back(left ? &v(a, b, c) : &v(c, b, a));
  }
  return all;
}

/// Whether some strides list these addresses, by trying the only ones that could.
bool has_strides(const std::vector<const int*>& all, const Extents& fastest_first) {
  const auto [a, b, c] = fastest_first;
  const auto step = [&](std::size_t n) { return n < all.size() ? all[n] - all[0] : 0; };
  for (std::size_t n = 0; n < all.size(); ++n)
    if (step(n) != std::ptrdiff_t(n % a * step(1) + n / a % b * step(a) + n / a / b * step(a * b)))
      return false;
  return true;
}

}  // namespace

TEST_CASE("a Slice keeps every step-th index", "[slice]") {
  using Rows = View<int* [4], LayoutRight, HostSpace>;
  static_assert(std::is_same_v<Subview<Rows, Slice, ALL_t>::array_layout, LayoutRight>);
  static_assert(std::is_same_v<Subview<Rows, Slice, ALL_t>::data_type, int* [4]>);
  static_assert(std::is_same_v<Subview<Rows, ALL_t, Slice>::array_layout, LayoutStride>);
  static_assert(std::is_same_v<Subview<Rows, int, Slice>::array_layout, LayoutStride>);

  const Cube<LayoutLeft> v("v", 7, 7, 7);
  int wrong = 0;
  for (int begin = 0; begin <= 7; ++begin)
    for (int end = begin; end <= 7; ++end)
      for (const int step : {1, 2, 3, 7, 8}) {
        const Slice slice{begin, end, step};
        const auto first = subview(v, slice, 2, ALL);
        const auto second = subview(v, ALL, slice, 2);
        const auto third = subview(v, ALL, ALL, slice);
        std::size_t n = 0;
        for (int i = begin; i < end; i += step, ++n)
          for (int j = 0; j < 7; ++j)
            wrong += &first(n, j) != &v(i, 2, j) || &second(j, n) != &v(j, i, 2) ||
                     &third(j, 6 - j, n) != &v(j, 6 - j, i);
        wrong += first.extent(0) != n || second.extent(1) != n || third.extent(2) != n;
      }
  CHECK(wrong == 0);

  const View<int*, HostSpace> line("line", 13);
  deep_copy(subview(line, Slice{1, line.size(), 3}), 1);
  CHECK(test::to_vector(line) == std::vector{0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0});
  CHECK(subview(line, Slice{2, 13, PTRDIFF_MAX}).size() == 1);
  CHECK_ERROR(subview(line, Slice(0, 5, 0)), "'line'", "step on axis 0 is 0");
  CHECK_ERROR(subview(line, Slice(10, 3, -1)), "step on axis 0 is -1");
  CHECK_ERROR(subview(line, Slice(0, 14, 2)), "[0, 14) is out of bounds");
}

TEST_CASE("permute reorders the axes", "[permute]") {
  for (const Extents n : {Extents{0, 3, 2}, {1, 1, 1}, {5, 1, 3}, {2, 7, 33}}) {
    const Cube<LayoutRight> whole("v", n[0], n[1], n[2] + 2);
    const auto v = subview(whole, ALL, ALL, std::pair<int, int>(1, n[2] + 1));
    int a[] = {0, 1, 2}, wrong = 0;
    do {
      const auto p = permute(v, a[0], a[1], a[2]);
      for (int d = 0; d < 3; ++d) wrong += p.extent(d) != n[a[d]];
      for (std::size_t k = 0; k < v.size(); ++k) {
        const std::size_t i[] = {k % n[0], k / n[0] % n[1], k / n[0] / n[1]};
        wrong += &p(i[a[0]], i[a[1]], i[a[2]]) != &v(i[0], i[1], i[2]);
      }
    } while (std::next_permutation(a, a + 3));
    CHECK(wrong == 0);

    const auto reversed = permute<2, 1, 0>(v);
    static_assert(std::is_same_v<decltype(reversed)::array_layout, LayoutLeft>);
    CHECK(addresses(reversed, true) == addresses(v, false));
    CHECK((permute<1, 2, 0>(v) == permute(v, 1, 2, 0)));
    CHECK(whole.use_count() == 3);
    CHECK_ERROR(permute(v, 0, 2, 2), "'v'", "(0, 2, 2) does not name each axis");
    CHECK_ERROR(permute(v, 0, -1, 3), "(0, -1, 3)");
  }
}

TEST_CASE("reshape keeps the order of the elements wherever strides can", "[reshape]") {
  const Cube<LayoutRight> right("v", 4, 3, 4);
  const Cube<LayoutLeft> left("v", 4, 3, 4);
  const std::pair half(1, 3), one(1, 2);
  const Cube<LayoutRight> padded = subview(right, ALL, ALL, half);
  int wrong = 0, refused = 0;
  for (const Strided& v : std::initializer_list<Strided>{
           right, left, padded, subview(left, ALL, half, ALL), subview(right, ALL, one, ALL),
           subview(right, ALL, ALL, Slice{0, 4, 2}), permute(left, 1, 0, 2)}) {
    for (std::size_t a = 1; a <= v.size(); ++a)
      for (std::size_t b = 1; a * b <= v.size(); ++b) {
        if (v.size() % (a * b) != 0) continue;
        const std::size_t c = v.size() / (a * b);
        for (const bool first_fastest : {true, false}) {
          const auto expected = addresses(v, first_fastest);
          Strided r;
          const std::string error = test::error_of([&] {
            r = first_fastest ? reshape<LayoutLeft>(v, a, b, c) : reshape<LayoutRight>(v, c, b, a);
          });
          refused += !error.empty();
          wrong += error.empty() != has_strides(expected, {a, b, c});
          wrong += error.empty() && addresses(r, first_fastest) != expected;
        }
      }
  }
  CHECK(wrong == 0);
  CHECK(refused > 0);

  static_assert(std::is_same_v<decltype(reshape(left, 48))::array_layout, LayoutLeft>);
  CHECK(addresses(reshape(left, 2, 1, 24), true) == addresses(left, true));
  CHECK(addresses(reshape(right, 6, 8, 1), false) == addresses(right, false));
  CHECK(addresses(reshape(padded, 12, 1, 2), false) == addresses(padded, false));
  CHECK(&reshape(subview(right, one, 2, one))() == &right(1, 2, 1));
  CHECK(reshape(subview(right, 1, 2, 3), 1, 1, 1).data() == &right(1, 2, 3));
  CHECK(reshape(Cube<LayoutLeft>("none", 3, 0, 2), 0, 5, 7).extent(2) == 7);

  CHECK_ERROR(reshape(right, 5, 10, 1), "'v'", "(5, 10, 1)", "multiply to 48");
  CHECK_ERROR(reshape(right, -6, -8, 1), "(-6, -8, 1)");
  CHECK_ERROR(reshape(right, 48, 0, 1), "multiply to 48");
  CHECK_ERROR(reshape(right, (1LL << 62) + 12, 4, 1), "multiply to 48");
  CHECK_ERROR(reshape(padded, 1, 1, 24), "not evenly spaced");
  CHECK_ERROR(reshape(padded, 12, 2, 1), "call reshape<LayoutRight>");
}
#endif

namespace {

/// A View that holds noise below `limit`.
template <class V, class... N>
V noisy(const char* label, unsigned limit, N... extents) {
  V view(label, extents...);
  const auto host = create_mirror_view(view);
  for (std::size_t n = 0; n < host.size(); ++n) host.data()[n] = test::noise(n + limit) % limit;
  deep_copy(view, host);
  return view;
}

}  // namespace

TEST_ON_ALL_SPACES("gather and scatter follow their indices", "[gather]") {
  using Memory = typename Space::memory_space;
  using Line = View<int*, Memory>;
  using Rows = View<int**, LayoutLeft, Memory>;
  for (const int n : {0, 1, 33, 4097}) {
    const auto indices = noisy<Line>("indices", 50, n);
    const auto at = test::to_vector(indices);
    const auto table = noisy<Rows>("table", 1000, 50, 3);
    const Rows picked("picked", n, 3);
    gather(space, picked, table, indices);
    space.fence();
    const auto got = test::on_host(picked);
    const auto from = test::on_host(table);
    int wrong = 0;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < 3; ++j) wrong += got(i, j) != from(at[i], j);

    // Every other element, in reverse.
    const Line places("places", n), spread("spread", 2 * n);
    const auto host_places = create_mirror_view(places);
    for (int i = 0; i < n; ++i) host_places(i) = 2 * (n - 1 - i);
    deep_copy(places, host_places);
    deep_copy(spread, -1);
    scatter(space, spread, indices, places, TrustIndices);
    space.fence();
    const auto values = test::to_vector(spread);
    for (int i = 0; i < 2 * n; ++i) wrong += values[i] != (i % 2 == 0 ? at[n - 1 - i / 2] : -1);
    CHECK(wrong == 0);
  }
}

TEST_CASE("gather and scatter work in place, and refuse bad input", "[gather]") {
  if (!test::has_default_space()) return;
  using Line = View<int*>;
  const auto p = noisy<Line>("p", 5000, 5000);
  const auto before = test::to_vector(p);
  gather(p, p, p);
  auto expected = before;
  for (int& value : expected) value = before[value];
  CHECK(test::to_vector(p) == expected);

  const Line indices("indices", 5000), few("few", 4);
  for (const int bad : {5000, -1}) {
    deep_copy(subview(indices, std::pair(4000, 4500)), bad);
    CHECK_ERROR(gather(p, p, indices), "gather: element 4000 of 'indices'", "outside [0, 5000)");
    CHECK_ERROR(scatter(p, p, indices), "scatter: element 4000", bad < 0 ? "is -1" : "is 5000");
  }
  CHECK_ERROR(gather(few, p, indices), "'indices' has 5000 indices, but 'few' has 4 rows");
  CHECK_ERROR(scatter(p, few, indices), "'few' has 4 rows");
  CHECK(test::to_vector(p) == expected);
  using Rows = View<int**, LayoutLeft>;
  CHECK_ERROR(gather(Rows("a", 4, 2), Rows("b", 9, 3), few), "axis 1", "'a' has 2", "'b' has 3");
}

TEST_CASE("gather reaches past 2^31 elements", "[.][big]") {
  if (!test::has_default_space()) return;
  const std::int64_t last = (std::int64_t{1} << 31) + 6;
  const View<char*> table(view_alloc(WithoutInitializing, "table"), last + 1), picked("picked", 1);
  const View<std::int64_t*> indices("indices", 1);
  deep_copy(indices, last);
  deep_copy(subview(reshape(table, 1, last + 1), 0, Slice{6, last + 1, 1 << 30}), 'x');
  gather(picked, table, indices);
  CHECK(test::to_vector(picked) == std::vector{'x'});
}

namespace {

/// Each team copies its plane in each way that local_deep_copy has.
template <class Space>
struct CopyPlanes {
  View<int***, LayoutRight, Space> source, same, filled;
  View<long***, LayoutLeft, Space> turned, alone;

  WEFT_FUNCTION void operator()(const typename TeamPolicy<Space>::member_type& team) const {
    const int n = team.league_rank();
    const auto plane = subview(same, n, ALL, ALL);
    local_deep_copy(team, plane, subview(source, n, ALL, ALL));
    local_deep_copy(team, permute<1, 0>(subview(turned, n, ALL, ALL)), permute(plane, 1, 0));
    const auto line = reshape(subview(filled, n, ALL, ALL), plane.size());
    local_deep_copy(team, subview(line, Slice{0, line.size(), 2}), n + 1);
    if (team.team_rank() == team.team_size() - 1)
      single(PerThread(team), [&] { local_deep_copy(subview(alone, n, ALL, ALL), plane); });
  }
};

}  // namespace

TEST_ON_ALL_SPACES("local_deep_copy copies and fills inside a kernel", "[local_deep_copy]") {
  using Body = CopyPlanes<Space>;
  using Right = decltype(Body::source);
  using Left = decltype(Body::turned);
  for (const auto& [rows, columns] : {std::pair{0, 3}, {1, 1}, {2, 65}, {33, 7}}) {
    const Body body{noisy<Right>("source", 1000, 3, rows, columns), Right("same", 3, rows, columns),
                    Right("filled", 3, rows, columns), Left("turned", 3, rows, columns),
                    Left("alone", 3, rows, columns)};
    parallel_for(TeamPolicy<Space>(space, 3, std::min(space.concurrency(), 32), 2), body);
    space.fence();
    const auto source = test::on_host(body.source), same = test::on_host(body.same),
               filled = test::on_host(body.filled);
    const auto turned = test::on_host(body.turned), alone = test::on_host(body.alone);
    int wrong = 0;
    for (int n = 0; n < 3; ++n)
      for (int i = 0; i < rows; ++i)
        for (int j = 0; j < columns; ++j)
          wrong += same(n, i, j) != source(n, i, j) || turned(n, i, j) != source(n, i, j) ||
                   alone(n, i, j) != source(n, i, j) ||
                   filled(n, i, j) != ((i * columns + j) % 2 == 0 ? n + 1 : 0);
    CHECK(wrong == 0);
  }
}

TEST_CASE("local_deep_copy takes rank 0, and refuses unequal extents", "[local_deep_copy]") {
  const View<int*, HostSpace> a("a", 5), b("b", 10);
  local_deep_copy(b, 3);
  local_deep_copy(subview(a, 1), subview(b, 9));
  CHECK_ERROR(local_deep_copy(a, b), "local_deep_copy", "'a' has 5", "'b' has 10");
  CHECK(test::to_vector(a) == std::vector{0, 3, 0, 0, 0});
}
