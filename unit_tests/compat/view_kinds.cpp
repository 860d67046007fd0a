// The other kinds of View, the graphs and the vector, under Kokkos's names.
#include <KokkosExp_InterOp.hpp>
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <Kokkos_StaticCrsGraph.hpp>
#include <Kokkos_Vector.hpp>

#include "support/test.hpp"

using Kokkos::HostSpace;

TEST_CASE("Kokkos's functions take each kind of View", "[compat]") {
  Kokkos::DynRankView<int, HostSpace> dyn("dyn", 2, 3, KOKKOS_INVALID_INDEX);
  Kokkos::deep_copy(Kokkos::subdynrankview(dyn, 1, Kokkos::ALL()), 4);
  Kokkos::resize(dyn, 3, 3);
  CHECK((Kokkos::rank(dyn) == 2 && Kokkos::Impl::as_view_of_rank_n<2>(dyn)(1, 2) == 4));
  CHECK(dyn.data() + dyn.mapping()(2, 1, 0, 0, 0, 0, 0) == &dyn(2, 1));

  const Kokkos::Experimental::index_list_type range = {-1, 1};
  const Kokkos::Experimental::OffsetView<int**, HostSpace> offset("offset", range, range);
  const decltype(offset)::HostMirror mirror = Kokkos::create_mirror_view(offset);
  Kokkos::Experimental::local_deep_copy(Kokkos::subview(mirror, 0, Kokkos::ALL).view(), 5);
  CHECK((offset(0, -1) == 5 && offset(1, -1) == 0));

  Kokkos::Experimental::DynamicView<int*, HostSpace> dynamic("dynamic", 2, 10);
  dynamic.resize_serial(3);
  Kokkos::deep_copy(dynamic, Kokkos::subview(offset.view(), 1, Kokkos::ALL));
  CHECK(Kokkos::create_mirror_view_and_copy(HostSpace(), dynamic)(2) == 5);

  using Graph = Kokkos::StaticCrsGraph<int, HostSpace>;
  const auto graph = Kokkos::create_staticcrsgraph<Graph>("graph", std::vector{2, 1});
  CHECK(Kokkos::Crs<int, HostSpace>().numRows() + Kokkos::create_mirror(graph).numRows() == 2);

  static_assert(Kokkos::is_dyn_rank_view_v<decltype(dyn)> && !Kokkos::is_view_v<decltype(dyn)>);
  static_assert(Kokkos::Experimental::is_offset_view_v<decltype(offset)>);
  static_assert(std::is_same_v<decltype(dyn)::reference, decltype(dyn)::element_type&>);
  static_assert(Kokkos::is_dynamic_view_v<decltype(dynamic)>);
}

TEST_CASE("Kokkos::vector follows std::vector", "[compat]") {
  Kokkos::vector<int, HostSpace> v;
  std::vector<int> expected;
  CHECK_ERROR(v.pop_back(), "empty");
  for (int n = 0; n < 100; ++n) {
    const auto at = test::noise(n) % (expected.size() + 1);
    CHECK(v.insert(v.begin() + at, n % 3, n) - v.begin() == std::ptrdiff_t(at));
    expected.insert(expected.begin() + at, n % 3, n);
    v.push_back(-n);
    expected.push_back(-n);
  }
  v.insert(v.begin(), v.begin(), v.end());
  const std::vector<int> half = expected;
  expected.insert(expected.end(), half.begin(), half.end());
  CHECK(std::vector<int>(v.begin(), v.end()) == expected);
  CHECK((*v.find(-57) == -57 && v.find(1000) == v.end() && !v.is_sorted()));

  v.resize(5, 3);
  CHECK((v.size() == 5 && v.front() == 3 && v.back() == 3));
  for (int i = 0; i < 5; ++i) v[i] = 10 * (i + 1);
  CHECK((v.lower_bound(0, 5, 15) == 1 && v.lower_bound(0, 9, 55) == 4));
  CHECK(v.lower_bound(1, 3, 55) == 3);
  CHECK_ERROR(v.resize(-1), "-1");
  CHECK_ERROR(v.insert(v.end() + 1, 0), "outside");
}

TEST_CASE("a Kokkos::vector that was moved from leaves the new one alone", "[compat]") {
  Kokkos::vector<int, HostSpace> old(4, 5);
  const auto taken = std::move(old);
  old.clear();  // NOLINT(bugprone-use-after-move)
  old.push_back(9);
  CHECK((taken[0] == 5 && old[0] == 9));
}

TEST_CASE("Kokkos::vector keeps its two sides in step", "[compat]") {
  if (weft::detail::runs_on_gpu<Kokkos::DefaultExecutionSpace> && !test::has_gpu()) return;
  Kokkos::vector<int> v(3, 1);
  v.on_device();
  Kokkos::deep_copy(v.view_device(), 2);
  for (int n = 0; n < 5; ++n) v.push_back(7);
  v.sync_device();
  auto on_device = test::to_vector(v.d_view);
  on_device.resize(v.size());
  CHECK(on_device == std::vector{2, 2, 2, 7, 7, 7, 7, 7});
}

static_assert(std::is_same_v<
              Kokkos::Experimental::python_view_type_t<Kokkos::DynRankView<int, Kokkos::Serial>>,
              Kokkos::DynRankView<int, Kokkos::LayoutRight, HostSpace>>);
