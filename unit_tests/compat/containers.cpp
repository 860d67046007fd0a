#include <Kokkos_DualView.hpp>
#include <Kokkos_ErrorReporter.hpp>
#include <Kokkos_Graph.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>

#include "support/test.hpp"

using Host = Kokkos::DefaultHostExecutionSpace;

TEST_CASE("Kokkos's functions of Views take a DualView") {
  using Dual = Kokkos::DualView<int*, Host>;
  static_assert(Kokkos::is_dual_view_v<const Dual> && !Kokkos::is_dual_view<Dual::t_dev>::value);
  Dual a(Kokkos::ViewAllocateWithoutInitializing("a"), 4), b;
  Kokkos::deep_copy(a.h_view, 5);
  a.modify<Dual::host_mirror_space>();
  a.sync<Dual::memory_space>();
  Kokkos::resize(a, 6);
  Kokkos::realloc(b, 2);
  Kokkos::deep_copy(b, Kokkos::subview(a, std::pair(3, 5)));
  const Dual::t_dev_const_randomread_um seen = b.view<Host>();
  CHECK((seen(0) == 5 && seen(1) == 0));
}

TEST_CASE("Kokkos's ScatterView updates its target directly, unless it has duplicates") {
  using namespace Kokkos::Experimental;
  const Kokkos::View<int*, Kokkos::Serial> target("target", 1), other("other", 1);
  ScatterView<int*, Kokkos::LayoutRight, Kokkos::Serial> direct = create_scatter_view(target);
  static_assert(is_scatter_view_v<const decltype(direct)> && !is_scatter_view<int>::value);
  direct.access<ScatterAtomic>()(0) += 2;
  CHECK(target(0) == 2);
  contribute(target, direct);
  direct.reset_except(target);
  contribute(other, direct);
  CHECK((target(0) == 2 && other(0) == 2));
  direct.reset();
  CHECK(target(0) == 0);

  auto apart = create_scatter_view(ScatterMax(), ScatterDuplicated(), ScatterNonAtomic(), target);
  apart.access()(0).update(9);
  Kokkos::resize(apart, 1);
  CHECK(target(0) == 0);
  contribute(target, apart);
  apart = {};
  CHECK((target(0) == 9 && !apart.is_allocated()));
}

TEST_CASE("Kokkos's UnorderedMap, Bitset and function objects") {
  const Kokkos::UnorderedMap<int, void, Host, Kokkos::pod_hash<int>, Kokkos::equal_to<int>> set(9);
  const Kokkos::UnorderedMapInsertResult result = set.insert(4);
  decltype(set)::HostMirror mirror = Kokkos::create_mirror(set);
  Kokkos::deep_copy(mirror, set);
  CHECK((mirror.find(4) == result.index() && mirror.find(5) == Kokkos::UnorderedMapInvalidIndex));

  const Kokkos::Bitset<Host> bits(40), copy(40);
  bits.set(39);
  Kokkos::deep_copy(copy, bits);
  CHECK(Kokkos::ConstBitset<Host>(copy).test(39));

  CHECK((Kokkos::less<int>()(1, 2) && Kokkos::less_equal<int>()(2, 2)));
  CHECK((Kokkos::greater<int>()(2, 1) && !Kokkos::greater_equal<int>()(1, 2)));
  CHECK(
      (Kokkos::pod_not_equal_to<double>()(0.0, -0.0) && !Kokkos::not_equal_to<double>()(0, -0.0)));
}

TEST_CASE("Kokkos's ErrorReporter has its older names too") {
  Kokkos::Experimental::ErrorReporter<char, Host> log(3);
  for (int n = 0; n < 4; ++n) log.add_report(n, "abcd"[n]);
  log.resize(2);
  CHECK((log.getCapacity() == 2 && log.getNumReports() == 2 && log.getNumReportAttempts() == 4));
  Kokkos::View<int*, Host>::HostMirror who;
  Kokkos::View<char*, Host>::HostMirror what;
  log.getReports(who, what);
  CHECK((who.size() == 2 && who(1) == 1 && what(1) == 'b'));
}

TEST_CASE("Kokkos's Graph and MemoryPool take its spellings") {
  namespace KE = Kokkos::Experimental;
  const Kokkos::MemoryPool<Host> pool(Kokkos::HostSpace(), 1 << 16);
  void* block = nullptr;
  KE::create_graph<Host>([&](const KE::GraphNodeRef<Host, KE::TypeErasedTag>& root) {
    KE::when_all(root).then([&] { block = pool.allocate(8); });
  }).submit();
  CHECK(block != nullptr);
}
