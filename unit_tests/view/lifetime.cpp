#include <stdexcept>

#include "support/test.hpp"

using weft::HostSpace;
using weft::View;
using weft::view_alloc;

namespace {

using Row = View<int*, HostSpace>;

struct Holder {
  Row row;
};

struct Node {
  View<Node*, HostSpace> children;
};

struct Fragile {
  static inline int alive = 0, allowed = 0;
  Fragile() {
    if (alive == allowed) throw std::runtime_error("no more");
    ++alive;
  }
  ~Fragile() { --alive; }
};

struct NoDefault {
  explicit NoDefault(int given) : value(given) {}
  int value;
};

}  // namespace

TEST_CASE("a View of Views owns them through resize and strided copies") {
  const Row row("row", 3);
  {
    View<Holder*, HostSpace> holders("holders", 1);
    holders(0).row = row;
    weft::resize(holders, 2);
    weft::resize(weft::WithoutInitializing, holders, 5);
    CHECK((holders(0).row == row && !holders(4).row.is_allocated() && row.use_count() == 2));

    const View<Holder* [2], HostSpace> table("table", 5);
    weft::deep_copy(weft::subview(table, weft::ALL, 1), holders);
    CHECK((table(0, 1).row == row && row.use_count() == 3));
    weft::deep_copy(table, holders(0));
    CHECK(row.use_count() == 12);
  }
  CHECK(row.use_count() == 1);
}

TEST_CASE("a View can be assigned one of its own elements' Views") {
  View<Node*, HostSpace> level("root", 1);
  level(0).children = View<Node*, HostSpace>("child", 2);
  level = level(0).children;
  CHECK((level.label() == "child" && level.extent(0) == 2 && level.use_count() == 1));
}

TEST_CASE("a constructor that throws leaves no element behind") {
  const auto options = view_alloc("fragile", weft::SequentialHostInit);
  Fragile::allowed = 3;
  CHECK_THROWS_AS((View<Fragile*, HostSpace>(options, 5)), std::runtime_error);
  CHECK(Fragile::alive == 0);
  {
    const View<Fragile*, HostSpace> fine(options, 3);
    CHECK(Fragile::alive == 3);
  }
  CHECK(Fragile::alive == 0);
}

TEST_CASE("a host kernel borrows the Views that it captured, and owns those that it makes") {
  const Row row("row", 4);
  const View<Row*, HostSpace> made("made", 4);
  weft::parallel_for(weft::RangePolicy(weft::Threads(3), 0, 4), [=](int i) {
    const auto part = weft::subview(row, i);
    part() = part.label() == "row" ? part.use_count() : -1;
    made(i) = Row("inner", i + 1);
  });
  CHECK(test::to_vector(row) == std::vector{2, 2, 2, 2});  // The variable and the lambda.
  CHECK((made(3).extent(0) == 4 && made(3).use_count() == 1 && row.use_count() == 1));
}

TEST_CASE("borrow mode ends when the copy of a body throws") {
  struct Uncopyable {
    Uncopyable() = default;
    Uncopyable(const Uncopyable&) { throw std::runtime_error("no copies"); }
    void operator()(int) const {}
  };
  CHECK_THROWS(weft::parallel_for(weft::RangePolicy<weft::Serial>(0, 1), Uncopyable()));
  const Row row("row", 1);
  const Holder holder{row};
  CHECK(holder.row.use_count() == 2);
}

TEST_ON_ALL_SPACES("resize keeps the common elements, and other Views keep the old ones") {
  View<int**, Space> grid("grid", 3, 4);
  weft::parallel_for(
      weft::MDRangePolicy<Space, weft::Rank<2>>(space, {0, 0}, {3, 4}),
      WEFT_LAMBDA(int i, int j) { grid(i, j) = 10 * i + j + 1; });
  const auto old = grid;
  weft::resize(grid, 3, 4);
  CHECK(grid == old);
  weft::resize(space, grid, 5, 2);
  const auto host = test::on_host(grid);
  for (int i = 0; i < 5; ++i)
    for (int j = 0; j < 2; ++j) CHECK(host(i, j) == (i < 3 ? 10 * i + j + 1 : 0));
  CHECK((grid.label() == "grid" && test::on_host(old)(2, 3) == 24));

  CHECK_ERROR(weft::resize(grid, 2, -3), "resize", "'grid'", "-3");
  CHECK(grid.extent(0) == 5);
  View<int*, Space> none;
  weft::resize(none, 2);
  CHECK(test::to_vector(none) == std::vector{0, 0});
}

TEST_ON_ALL_SPACES("realloc starts afresh") {
  View<int* [2], Space> pairs("pairs", 3);
  for (const int n : {3, 4}) {
    weft::deep_copy(pairs, 5);
    weft::realloc(pairs, n);
    CHECK(test::to_vector(weft::subview(pairs, weft::ALL, 1)) == std::vector<int>(n, 0));
  }
  CHECK_ERROR(weft::realloc(pairs, 4, 3), "realloc", "'pairs'", "at 2");
  CHECK(pairs.is_allocated());

  View<int**, weft::LayoutStride, Space> strided("strided", weft::LayoutStride(2, 1, 2, 2));
  weft::realloc(strided, weft::LayoutStride(3, 8, 4, 2));
  CHECK((strided.span() == 23 && test::on_host(strided)(2, 3) == 0));

  View<NoDefault*, Space> raw(view_alloc("raw", weft::WithoutInitializing), 1);
  weft::realloc(weft::WithoutInitializing, raw, 6);
  weft::deep_copy(raw, NoDefault(8));
  CHECK(test::on_host(raw)(5).value == 8);
}

TEST_ON_ALL_SPACES("with no memory to be had, resize keeps the View, and realloc empties it") {
  View<int*, Space> values("values", 2);
  weft::deep_copy(values, 5);
  CHECK_ERROR(weft::resize(values, 1LL << 48), "cannot allocate", "'values'");
  CHECK_ERROR(weft::resize(values, 1LL << 62), "overflows", "'values'");
  CHECK(test::to_vector(values) == std::vector{5, 5});
  CHECK_ERROR(weft::realloc(values, 1LL << 48), "cannot allocate", "'values'");
  CHECK((!values.is_allocated() && values.size() == 0));
}

/// Counts its own lives in memory that the host can read.
struct Counting {
  int* ends = nullptr;
  Counting() = default;
  WEFT_FUNCTION ~Counting() {
    if (ends != nullptr) weft::atomic_add(ends, 1);
  }
};

TEST_ON_ALL_SPACES("elements are destroyed in their own space") {
  const View<int, Space> ends("ends");
  {
    const View<Counting*, Space> all("all", 300);
    int* const counter = ends.data();
    weft::parallel_for(
        weft::RangePolicy(space, 0, 300), WEFT_LAMBDA(int i) { all(i).ends = counter; });
  }
  CHECK(test::on_host(ends)() == 300);
}

/// It is freed after main has returned.
template <class Space>
View<int*, Space> until_exit;

TEST_ON_ALL_SPACES("Views outlive finalize, with their values and their destructors") {
  const View<int, Space> ends("ends");
  View<Counting*, Space> all("all", 300);
  View<int*, Space> small("small", 3), large(view_alloc(space, "large"), 1 << 20);
  until_exit<Space> = View<int*, Space>("until exit", 50'000);
  int* const counter = ends.data();
  weft::parallel_for(
      weft::RangePolicy(space, 0, 300), WEFT_LAMBDA(int i) { all(i).ends = counter; });
  weft::deep_copy(space, small, 7);
  weft::deep_copy(space, large, 8);

  weft::finalize();
  CHECK(test::to_vector(small) == std::vector{7, 7, 7});
  CHECK(test::on_host(large)((1 << 20) - 1) == 8);
  all = {};
  small = large = {};
  weft::initialize();
  CHECK(test::on_host(ends)() == 300);
}
