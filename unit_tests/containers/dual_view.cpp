#include "support/test.hpp"
#include "support/two_memories.hpp"

using weft::DualView;
using weft::LayoutLeft;

namespace {

template <class Space>
using Matrix = DualView<int**, LayoutLeft, Space>;

/// Calls body(Matrix()) with a type that has two memories: the GPU's, or else a stand-in.
template <class Body>
void with_two_memories(const Body& body) {
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) body(Matrix<weft::DefaultExecutionSpace>());
#else
  body(Matrix<test::FarSpace>());
#endif
}

int number(int i, int j) { return 1 + i + 100 * j; }

template <class V>
void fill_numbers(const V& view) {
  const auto host = weft::create_mirror(view);
  for (int j = 0; j < host.extent_int(1); ++j)
    for (int i = 0; i < host.extent_int(0); ++i) host(i, j) = number(i, j);
  weft::deep_copy(view, host);
}

/// Whether the corner of rows x columns holds the numbers, and all else is 0.
template <class V>
bool has_numbers(const V& view, int rows, int columns) {
  const auto host = test::on_host(view);
  for (int j = 0; j < host.extent_int(1); ++j)
    for (int i = 0; i < host.extent_int(0); ++i)
      if (host(i, j) != (i < rows && j < columns ? number(i, j) : 0)) return false;
  return true;
}

template <class Dual>
bool in_step(const Dual& dual) {
  return !dual.need_sync_host() && !dual.need_sync_device();
}

}  // namespace

TEST_CASE("a DualView copies only from a side that was marked", "[dual_view]") {
  with_two_memories([]<class Dual>(const Dual& unallocated) {
    using Device = typename Dual::t_dev::device_type;
    static_assert(Dual::template get_device_side<Device>() == 1 &&
                  Dual::template get_device_side<weft::HostSpace>() == 0 &&
                  DualView<int*, weft::HostSpace>::get_device_side<weft::HostSpace>() == -1);
    unallocated.modify_host();
    CHECK((in_step(unallocated) && !unallocated.is_allocated()));

    Dual old("old", 1, 1);
    old.modify_host();
    const Dual taken = std::move(old);
    old.clear_sync_state();  // NOLINT(bugprone-use-after-move)
    CHECK(taken.need_sync_device());

    const Dual dual("dual", 7, 3);
    const DualView<const int**, LayoutLeft, Device> reader = dual;
    fill_numbers(dual.h_view);
    dual.sync_device();
    CHECK(has_numbers(dual.d_view, 0, 0));
    dual.modify_host();
    dual.sync_host();
    CHECK((reader.need_sync_device() && reader.template need_sync<Device>()));
    reader.template sync<Device>();
    CHECK((in_step(dual) && has_numbers(dual.template view<Device>(), 7, 3)));

    weft::deep_copy(dual.view_device(), 0);
    dual.template modify<Device>();
    dual.clear_sync_state();
    dual.sync_host();
    CHECK(has_numbers(dual.view_host(), 7, 3));
    dual.modify_device();
    const typename Dual::execution_space instance;
    dual.sync_host(instance);
    instance.fence();
    CHECK((in_step(dual) && has_numbers(dual.h_view, 0, 0)));
  });
}

TEST_CASE("a subview of a DualView syncs its part, and hides no other change", "[dual_view]") {
  with_two_memories([]<class Dual>(const Dual&) {
    const Dual dual("dual", 10, 10);
    const auto corner = weft::subview(dual, std::pair(0, 5), std::pair(0, 5));
    fill_numbers(dual.d_view);
    corner.modify_device();
    corner.sync_host();
    CHECK((in_step(dual) && has_numbers(dual.h_view, 5, 5)));

    dual.modify_device();
    corner.sync_host();
    CHECK((dual.need_sync_host() && has_numbers(dual.h_view, 5, 5)));
    dual.sync_host();
    CHECK((in_step(corner) && has_numbers(dual.h_view, 10, 10)));

    const auto top = weft::subview(dual, 0, weft::ALL), bottom = weft::subview(dual, 9, weft::ALL);
    weft::deep_copy(dual.h_view, 0);
    for (const auto& row : {top, bottom}) row.modify_host();
    for (const auto& row : {top, bottom}) row.sync_device();
    const auto seen = test::on_host(dual.d_view);
    CHECK((seen(0, 4) == 0 && seen(9, 4) == 0 && seen(1, 4) == number(1, 4)));

    CHECK(weft::subview(Dual("empty", 0, 6), weft::ALL, weft::ALL).extent(1) == 6);
    CHECK_ERROR(weft::subview(dual, 10, weft::ALL), "'dual'", "out of bounds");
  });
}

TEST_CASE("parts of a DualView with one corner and size are told apart", "[dual_view]") {
  with_two_memories([]<class Dual>(const Dual&) {
    const Dual dual("dual", 4, 4);
    const auto row = weft::subview(dual, 0, weft::ALL);
    const auto column = weft::subview(dual, weft::ALL, 0);
    fill_numbers(dual.h_view);
    row.modify_host();
    column.modify_host();
    row.sync_device();
    column.sync_device();
    const auto seen = test::on_host(dual.d_view);
    CHECK((seen(0, 3) == number(0, 3) && seen(3, 0) == number(3, 0)));
  });
}

TEST_CASE("a copy into part of a DualView keeps the changes outside it", "[dual_view]") {
  with_two_memories([]<class Dual>(const Dual&) {
    const Dual dual("dual", 4, 4), zeros("zeros", 2, 4);
    fill_numbers(dual.d_view);
    dual.modify_device();
    zeros.modify_host();
    weft::deep_copy(weft::subview(dual, std::pair(2, 4), weft::ALL), zeros);
    dual.sync_host();
    dual.sync_device();
    CHECK((has_numbers(dual.h_view, 2, 4) && has_numbers(dual.d_view, 2, 4)));
  });
}

TEST_CASE("resize keeps both sides of a DualView, and realloc neither", "[dual_view]") {
  with_two_memories([]<class Dual>(Dual dual) {
    dual.resize(10, 2);
    fill_numbers(dual.h_view);
    dual.modify_host();
    weft::resize(dual, 12, 2);
    CHECK(dual.need_sync_device());
    dual.sync_device();

    const Dual old = dual;
    dual.resize(20, 3);
    CHECK((dual.need_sync_host() && in_step(old) && old.extent(0) == 12));
    CHECK((has_numbers(dual.d_view, 10, 2) && has_numbers(dual.h_view, 10, 2)));
    dual.modify_host();
    dual.sync_device();
    CHECK_ERROR(dual.resize(-1, 3), "resize", "-1");
    CHECK_ERROR(dual.realloc(5), "realloc");
    CHECK((dual.extent(0) == 20 && has_numbers(dual.d_view, 10, 2)));

    for (const int rows : {20, 4}) {
      fill_numbers(dual.h_view);
      dual.modify_host();
      weft::realloc(dual, rows, 3);
      CHECK((in_step(dual) && dual.extent_int(0) == rows && dual.h_view.extent_int(0) == rows));
      CHECK((has_numbers(dual.d_view, 0, 0) && has_numbers(dual.h_view, 0, 0)));
    }
  });
}

TEST_CASE("deep_copy of a DualView takes its newer side", "[dual_view]") {
  with_two_memories([]<class Dual>(const Dual&) {
    const Dual from("from", 4, 3), to("to", 4, 3);
    fill_numbers(from.h_view);
    from.modify_host();
    to.modify_device();
    CHECK_ERROR(weft::deep_copy(to, Dual("other", 4, 4)), "'to'", "'other'");
    weft::deep_copy(to, from);
    to.sync_device();
    CHECK(has_numbers(to.d_view, 4, 3));
    weft::deep_copy(to, Dual("zeros", 4, 3));
    to.sync_host();
    CHECK(has_numbers(to.h_view, 0, 0));
    CHECK_ERROR(Dual(to.d_view, Dual("other", 4, 4).h_view), "DualView", "axis 1");
  });
}

#ifndef WEFT_GPU_COMPILER
TEST_CASE("the host's side of a DualView of Views owns them", "[dual_view]") {
  using Inner = weft::View<int*, weft::HostSpace>;
  const Inner inner("inner", 3);
  const auto in_order = weft::view_alloc("outer", weft::SequentialHostInit);
  DualView<Inner*, test::FarSpace> outer(in_order, 2);
  outer.h_view(1) = inner;
  outer.modify_host();
  outer.resize(in_order, 5);
  outer.sync_device();
  CHECK((outer.d_view(1).data() == inner.data() && inner.use_count() == 2));
  outer.realloc(in_order, 5);
  CHECK(inner.use_count() == 1);
}

TEST_CASE("with one memory, the sides of a DualView are the same elements", "[dual_view]") {
  DualView<int*, weft::HostSpace> dual("dual", 10);
  dual.h_view(9) = 7;
  dual.resize(20);
  CHECK(in_step(dual));
  dual.modify_host();
  CHECK((in_step(dual) && dual.d_view.data() == dual.h_view.data() && dual.d_view(9) == 7));
  dual.realloc(weft::WithoutInitializing, 30);
  CHECK((dual.h_view.size() == 30 && dual.d_view == dual.h_view && dual.d_view.label() == "dual"));
  CHECK_ERROR(decltype(dual)(dual.d_view, weft::create_mirror(dual.d_view)), "'dual'",
              "'dual_mirror'", "same elements");
}
#endif

TEST_ON_ALL_SPACES("a kernel can capture a DualView", "[dual_view]") {
  const DualView<int*, Space> dual("dual", 100);
  weft::parallel_for(
      weft::RangePolicy<Space>(space, 0, 100),
      WEFT_LAMBDA(int i) { dual.view_device()(i) = i + dual.extent_int(0); });
  dual.modify_device();
  dual.sync_host();
  CHECK(dual.view_host()(99) == 199);
}
