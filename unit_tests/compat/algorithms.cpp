// The standard algorithms, BinSort and the nested sorts under Kokkos's names.
#include <Kokkos_NestedSort.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include "support/test.hpp"

TEST_CASE("Kokkos's algorithms have their names and namespaces") {
  namespace KE = Kokkos::Experimental;
  using Keys = Kokkos::View<int*, Kokkos::Serial>;
  const Kokkos::Serial space;
  const Keys keys("keys", 4);
  KE::fill(space, keys, -1);
  KE::exclusive_scan("count down", space, KE::cbegin(keys), KE::cend(keys), KE::begin(keys), 3);
  CHECK(test::to_vector(keys) == std::vector{3, 2, 1, 0});

  Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(keys, {2, 0, 4});
  sorter.create_permute_vector();
  sorter.sort<Keys>(keys);
  CHECK(test::to_vector(keys) == std::vector{1, 0, 3, 2});

  Kokkos::parallel_for(Kokkos::TeamPolicy<Kokkos::Serial>(1, 1),
                       [=](const auto& team) { KE::sort_team(team, keys); });
  CHECK(KE::is_sorted(space, keys));

  using Plain = decltype(KE::begin(keys));
  using Strided = Kokkos::View<int*, Kokkos::LayoutStride, Kokkos::Serial>;
  CHECK(Plain(KE::begin(Strided(keys)) + 3) == KE::begin(keys) + 3);
  const Strided odd(keys.data() + 1, Kokkos::LayoutStride(2, 2));
  CHECK_ERROR(static_cast<void>(Plain(KE::begin(odd))), "stride");
}
