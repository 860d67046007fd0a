// DynRankView, OffsetView, DynamicView, Crs and StaticCrsGraph.
#include <algorithm>
#include <numeric>
#include <weft/dyn_rank_view.hpp>
#include <weft/dynamic_view.hpp>
#include <weft/offset_view.hpp>
#include <weft/static_crs_graph.hpp>

#include "support/default_space.hpp"

using namespace weft;

namespace {

template <class Layout>
using HostDyn = DynRankView<int, Layout, HostSpace>;

/// Whether a DynRankView has the rank, the extents and the addresses of a View of rank 3.
template <class Dyn, class V>
bool agree(const Dyn& dyn, const V& v) {
  bool same = dyn.rank() == 3 && dyn.size() == v.size() && dyn.extent(3) == 1;
  for (int i = 0; i < v.extent_int(0); ++i)
    for (int j = 0; j < v.extent_int(1); ++j)
      for (int k = 0; k < v.extent_int(2); ++k)
        same = same && &dyn(i, j, k) == &v(i, j, k) && &dyn(i, j, k, 0, 0) == &v(i, j, k) &&
               &dyn.access(i, j) == &v(i, j, 0);
  return same;
}

template <class Layout>
void check_dyn_rank_layout() {
  for (const int n : {0, 1, 5}) {
    const HostDyn<Layout> dyn("dyn", 3, n, 4);
    const View<int***, Layout, HostSpace> v(dyn.data(), 3, n, 4);
    CHECK(agree(dyn, v));
    CHECK((as_view<3>(dyn) == v && HostDyn<Layout>(v) == dyn));
    CHECK(to_string(PhysicalLayout(dyn)) == to_string(PhysicalLayout(v)));
    CHECK(agree(subview(dyn, std::pair(1, 3), ALL, Slice{0, 4, 3}, ALL),
                subview(v, std::pair(1, 3), ALL, Slice{0, 4, 3})));
  }
  const HostDyn<Layout> padded(view_alloc("padded", AllowPadding), 130, 1, 130);
  CHECK(!padded.span_is_contiguous());
  CHECK(agree(padded, as_view<3>(padded)));
  CHECK((HostDyn<Layout>(padded.data(), padded.layout()) == padded));
  CHECK((HostDyn<Layout>(HostDyn<LayoutStride>(padded)) == padded));
  CHECK(create_mirror(padded).span() == 130 * 130);
  CHECK_ERROR(HostDyn<Layout>(subview(padded, Slice(0, 9, 2), 0, Slice(0, 9, 2))), "'padded'");
}

/// Writes through each kind, from inside a kernel.
template <class Space>
struct Number {
  DynRankView<int, Space> dyn;
  OffsetView<int**, Space> offset;
  DynamicView<int*, Space> dynamic;

  WEFT_FUNCTION void operator()(int i) const {
    const auto row = subview(dyn, i, ALL);
    for (int j = 0; j < 3; ++j) row(j) = subview(offset, i - 5, ALL)(j + 10) = 3 * i + j;
    dynamic(i) = static_cast<int>(dynamic.size()) - i;
  }
};

/// Row r has r % 4 entries.
struct Neighbours {
  int columns;
  WEFT_FUNCTION int operator()(int row, int* entries) const {
    for (int n = 0; entries != nullptr && n < row % 4; ++n)
      entries[n] = static_cast<int>(test::noise(4 * row + n) % columns);
    return row % 4;
  }
};

using Lists = std::vector<std::vector<int>>;

template <class Graph>
Lists lists_of(const Graph& graph) {
  const auto offsets = test::to_vector(graph.row_map);
  const auto entries = test::to_vector(graph.entries);
  Lists lists;
  for (std::size_t r = 0; r + 1 < offsets.size(); ++r)
    lists.emplace_back(entries.begin() + offsets[r], entries.begin() + offsets[r + 1]);
  return lists;
}

}  // namespace

#ifndef WEFT_GPU_COMPILER  // It only compares addresses, which the host build covers.
TEST_CASE("a DynRankView addresses as the View of its rank does", "[dyn_rank_view]") {
  check_dyn_rank_layout<LayoutLeft>();
  check_dyn_rank_layout<LayoutRight>();

  using Dyn = HostDyn<LayoutRight>;
  const Dyn none, scalar("scalar"), seven("seven", 2, 1, 2, 1, 2, 1, 3), two("two", 2, 3);
  CHECK((none.rank() == 0 && none.size() == 0 && create_mirror(none).size() == 0));
  CHECK(HostDyn<LayoutStride>(none).size() == 0);
  CHECK((scalar.rank() == 0 && scalar.size() == 1 && &scalar() == scalar.data()));
  CHECK(&seven(1, 0, 1, 0, 1, 0, 2) == &seven.ConstDownCast()(1, 0, 1, 0, 1, 0, 2));
  CHECK((&seven[23] == seven.data() + 23 && &subview(two, ALL, 1)[1] == &two(1, 1)));
  CHECK(Dyn("spare", 4, 5, unspecified, unspecified).rank() == 2);
  CHECK(Dyn::required_allocation_size(4, 5) == 20 * sizeof(int));
  CHECK((Dyn(two, 1, ALL).data() == &two(1, 0) && Dyn(two.ConstDownCast(), 2) == two));

  CHECK_ERROR(Dyn("bad", 4, -1), "'bad'", "axis 1", "negative");
  CHECK_ERROR(Dyn("bad", -3, 2), "'bad'", "axis 0", "negative");
  CHECK_ERROR(Dyn("bad", 2, 2, 2, 2, 2, 2, 2, 2), "rank is 7");
  CHECK_ERROR(Dyn(two.ConstDownCast(), 1), "'two'", "used with rank 1");
  CHECK_ERROR(as_view<3>(two), "as_view", "'two' has rank 2", "used with rank 3");
  CHECK_ERROR(subview(two, 1), "subview", "has rank 2");
  CHECK_ERROR(subview(two, 2, ALL), "'two'", "[2, 3) is out of bounds on axis 0");
}
#endif

TEST_CASE("a DynRankView copies, and resizes to any rank", "[dyn_rank_view]") {
  if (!test::has_default_space()) return;
  const View<int**, LayoutRight, HostSpace> numbers("numbers", 3, 5), back("back", 3, 5);
  std::iota(numbers.data(), numbers.data() + 15, 1);
  DynRankView<int, LayoutLeft> dyn("dyn", 3, 5);
  deep_copy(dyn, numbers);
  deep_copy(back, dyn);
  CHECK(std::equal(back.data(), back.data() + 15, numbers.data()));
  const DynRankView<double, HostSpace> wide("wide", 3, 5);
  deep_copy(wide, dyn);
  CHECK(wide(2, 3) == 14);

  resize(dyn, 4, 2, 2);
  const auto host = test::on_host(dyn);
  CHECK((host.rank() == 3 && dyn.label() == "dyn"));
  int wrong = 0;
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 2; ++j)
      wrong += host(i, j, 0) != (i < 3 ? numbers(i, j) : 0) || host(i, j, 1) != 0;
  CHECK(wrong == 0);
  resize(dyn, 2);
  CHECK(test::to_vector(dyn) == std::vector{1, 6});

  int value = 0;
  CHECK_ERROR(resize(dyn, 2, -2), "resize 'dyn'", "negative");
  CHECK_ERROR(deep_copy(dyn, numbers), "'dyn' has 2", "'numbers' has 3");
  CHECK_ERROR(deep_copy(value, dyn), "has rank 1");
  CHECK(test::to_vector(dyn) == std::vector{1, 6});
  realloc(dyn);
  deep_copy(DefaultExecutionSpace(), dyn, 9);
  deep_copy(value, dyn);
  CHECK((dyn.rank() == 0 && value == 9));
}

TEST_CASE("an OffsetView shifts the indices of a View", "[offset_view]") {
  if (!test::has_default_space()) return;
  using Plane = OffsetView<int**, LayoutLeft, HostSpace>;
  const std::int64_t far = std::int64_t{1} << 40;
  const Plane a("a", {-2, 4}, {far, far + 2});
  CHECK((a.begin(0) == -2 && a.end(0) == 5 && a.begins()[1] == far && a.extent(1) == 3));
  const auto column = subview(a, ALL, far + 1);
  const auto part = subview(a, Slice{-1, 5, 2}, std::pair(far + 1, far + 3));
  int wrong = 0;
  for (int i = -2; i <= 4; ++i)
    for (int j = 0; j < 3; ++j) {
      a(i, far + j) = 10 * i + j;
      wrong += &a(i, far + j) != &a.view()(i + 2, j) || &column[i] != &a(i, far + 1);
      if (i % 2 != 0 && j > 0) wrong += &part((i + 1) / 2, j - 1) != &a(i, far + j);
    }
  CHECK(wrong == 0);
  CHECK((Plane(a.data(), {-2, far}, {5, far + 3}) == a && Plane(a.view(), a.begins()) == a));
  CHECK((Plane(a.view()) != a && a.view() == a));
  CHECK(Plane("empty", std::pair(3, 2), {0, 0}).size() == 0);

  const auto device = create_mirror(DefaultExecutionSpace(), a);
  deep_copy(device, a);
  deep_copy(subview(device, 0, ALL), 77);
  const auto back = test::on_host(device);
  int corner = 0;
  deep_copy(corner, subview(device, -2, far + 2));
  CHECK((back(4, far) == 40 && back(0, far + 1) == 77 && corner == -18 && a(0, far) == 0));

  CHECK_ERROR(Plane("b", {0, 1}), "'b'", "rank is 2", "1 ranges");
  CHECK_ERROR(Plane("b", {0, 1}, {5, 2}), "[5, 3) of axis 1 are reversed");
  CHECK_ERROR(Plane("b", {0, 1}, {1, 2, 3}), "axis 1 must be {first, last}");
  CHECK_ERROR(Plane(a.data(), {0, -1}, {1, INT64_MAX}), "too many");
  CHECK_ERROR(Plane(a.view(), {1, 2, 3}), "'a'", "3 begins");
  CHECK_ERROR(subview(a, -3, ALL), "'a'", "[-3, -2) is outside [-2, 5) on axis 0");
}

TEST_CASE("a DynamicView keeps its elements through every resize", "[dynamic_view]") {
  if (!test::has_default_space()) return;
  using Dynamic = DynamicView<int*>;
  Dynamic d("d", 5, 100);
  const Dynamic::const_type other = d;
  CHECK((d.chunk_size() == 8 && d.chunk_max() == 13 && !d.is_allocated() && d.use_count() == 2));
  const View<int*, HostSpace> numbers("numbers", 104);
  std::iota(numbers.data(), numbers.data() + 104, 1);
  std::size_t kept = 0;
  for (const std::size_t size : {0, 1, 7, 8, 9, 40, 104, 17, 16, 0, 33}) {
    d.resize_serial(size);
    kept = std::min(kept, size);
    CHECK((other.size() == size && d.allocation_extent() == (size + 7) / 8 * 8));
    const auto mirror = create_mirror(other);
    deep_copy(mirror, other);
    auto values = test::to_vector(mirror);
    REQUIRE(values.size() == size);
    CHECK(std::equal(values.begin(), values.begin() + kept, numbers.data()));
    deep_copy(d, numbers);
    kept = size;
  }
  const View<int*, HostSpace> longer("longer", 34);
  deep_copy(DefaultExecutionSpace(), d, 7);
  deep_copy(longer, d);
  CHECK((longer(0) == 7 && longer(32) == 7 && longer(33) == 0));

  CHECK_ERROR(d.resize_serial(105), "'d'", "105 is outside [0, 104]");
  CHECK_ERROR(d.resize_serial(std::size_t(-1)), "-1 is outside");
  CHECK_ERROR(Dynamic().resize_serial(1), "outside [0, 0]");
  CHECK_ERROR(Dynamic("bad", 8, std::size_t(-5)), "'bad'", "-5");
  CHECK(d.size() == 33);
}

TEST_CASE("a DynamicView neither moves nor leaks its elements", "[dynamic_view]") {
  const View<int, HostSpace> shared("shared");
  DynamicView<View<int, HostSpace>*, HostSpace> d("d", 1, 9);
  d.resize_serial(1);
  const auto* const first = &d(0);
  d.resize_serial(9);
  for (int i = 0; i < 9; ++i) d[i] = shared;
  CHECK((&d(0) == first && shared.use_count() == 10));
  d.resize_serial(1);
  CHECK(shared.use_count() == 2);
  d = {};
  CHECK(shared.use_count() == 1);
}

TEST_CASE("a DynamicView reaches past 2^31 elements", "[.][big]") {
  const std::size_t size = (std::size_t{1} << 31) + 9;
  DynamicView<char*, HostSpace> d("d", 1 << 20, size);
  d.resize_serial(size);
  deep_copy(d, 'a');
  d(size - 1) = 'z';
  CHECK((d(8) == 'a' && d(size - 2) == 'a' && d(size - 1) == 'z'));
}

TEST_ON_ALL_SPACES("kernels use each kind of View", "[view_kinds]") {
  for (const int n : {0, 1, 1025}) {
    Number<Space> body{DynRankView<int, Space>("dyn", n, 3),
                       OffsetView<int**, Space>("offset", {-5, n - 6}, {10, 12}),
                       DynamicView<int*, Space>("dynamic", 64, 2000)};
    body.dynamic.resize_serial(n);
    parallel_for(RangePolicy<Space>(space, 0, n), body);
    space.fence();
    const auto dyn = test::on_host(body.dyn);
    const auto offset = test::on_host(body.offset);
    const auto dynamic = test::on_host(body.dynamic);
    int wrong = 0;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < 3; ++j)
        wrong +=
            dyn(i, j) != 3 * i + j || offset(i - 5, j + 10) != 3 * i + j || dynamic(i) != n - i;
    CHECK(wrong == 0);
  }
}

TEST_CASE("a Crs is counted, filled and transposed", "[crs]") {
  if (!test::has_default_space()) return;
  using Graph = Crs<int, DefaultExecutionSpace, void, int>;
  for (const auto& [rows, columns] : {std::pair{0, 1}, {1, 1}, {33, 33}, {5, 40}, {70001, 900}}) {
    Lists expected(rows), turned(rows);
    for (int r = 0; r < rows; ++r) {
      expected[r].resize(r % 4);
      Neighbours{columns}(r, expected[r].data());
      for (const std::size_t column : expected[r]) {
        turned.resize(std::max(turned.size(), column + 1));
        turned[column].push_back(r);
      }
    }
    Graph graph;
    count_and_fill_crs(graph, rows, Neighbours{columns});
    CHECK((graph.numRows() == rows && lists_of(graph) == expected));
    transpose_crs(graph, graph);
    Lists got = lists_of(graph);
    for (auto& list : got) std::sort(list.begin(), list.end());
    CHECK((got == turned));
  }

  Graph::row_map_type counts("counts", 3), row_map("old", 1);
  deep_copy(counts, 1 << 30);
  CHECK_ERROR(get_crs_row_map_from_counts(row_map, counts), "3221225472 entries", "2147483647");
  deep_copy(subview(counts, 1), -4);
  CHECK_ERROR(get_crs_row_map_from_counts(row_map, counts), "element 1 of 'counts' is -4");
  CHECK_ERROR(get_crs_transpose_counts(row_map, Graph(row_map, counts)), "is -4");
  CHECK(row_map.label() == "old");
}

TEST_CASE("a StaticCrsGraph holds its rows, and cuts them into even blocks", "[crs]") {
  if (!test::has_default_space()) return;
  using Graph = StaticCrsGraph<int, DefaultExecutionSpace, void, void, short>;
  const Lists lists = {{3, 1}, {}, {9, 2, 4}};
  const auto graph = create_staticcrsgraph<Graph>("graph", lists);
  const auto mirror = create_mirror(graph);
  CHECK((lists_of(graph) == lists && lists_of(create_mirror_view(graph)) == lists));
  CHECK((mirror.entries.data() != graph.entries.data() && mirror.rowConst(1).length == 0));
  CHECK((mirror.rowConst(2).length == 3 && mirror.rowConst(2)(1) == 2));
  CHECK((maximum_entry(graph) == 9 && maximum_entry(Graph()) == 0));
  static_assert(
      std::is_same_v<StaticCrsGraph<int[3], HostSpace>::entries_type::data_type, int* [3]>);

  std::vector<int> lengths(200);
  for (int r = 0; r < 200; ++r) lengths[r] = r % 97 == 1 ? 3000 : test::noise(r) % 20;
  auto uneven = create_staticcrsgraph<Graph>("uneven", lengths);
  const auto offsets = test::to_vector(uneven.row_map);
  const auto cost = [&](int from, int to) { return offsets[to] - offsets[from] + 4 * (to - from); };
  for (const int blocks : {1, 2, 7, 500}) {
    uneven.create_block_partitioning(blocks);
    const auto starts = test::to_vector(uneven.row_block_offsets);
    CHECK((starts.front() == 0 && starts.at(blocks) == 200));
    int wrong = 0;
    for (int b = 0; b < blocks; ++b)
      wrong += starts[b + 1] < starts[b] ||
               (starts[b + 1] > starts[b] + 1 &&
                cost(starts[b], starts[b + 1]) * blocks >= 2 * cost(0, 200));
    CHECK(wrong == 0);
  }
  CHECK_ERROR(uneven.create_block_partitioning(0), "uneven", "got 0");
  CHECK_ERROR(create_staticcrsgraph<Graph>("g", std::vector{2, -1}), "row 1 of 'g'", "-1");
  CHECK_ERROR(create_staticcrsgraph<Graph>("g", std::vector{30000, 30000}), "60000", "32767");
}
