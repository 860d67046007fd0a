// Cases with known faults, which the harness of the comparison must catch.
#include <cstdlib>
#include <limits>

#include "operations/ranges.hpp"

namespace compare {
namespace {

/// Checks the data after adding `error` to its last element.
void check_spoiled(Bench& bench, double error, double tolerance = 0) {
  const int n = 1001;
  const View<double*> a = filled(View<double*>("a", n));
  bench.time([&] { Kokkos::deep_copy(Kokkos::subview(a, n - 1), datum(n - 1) + error); });
  const auto want = [](Index i) { return datum(i); };
  check_view(bench, a, want, tolerance);
}

const Group faults("faults", [](Bench& bench) {
  bench.run("last_element", [&] { check_spoiled(bench, 1); });
  bench.run("beyond_tolerance", [&] { check_spoiled(bench, 1e-3, 1e-9); });
  bench.run("nan", [&] { check_spoiled(bench, std::numeric_limits<double>::quiet_NaN(), 1); });
  bench.run("scalar", [&] { bench.check(2, 3); });
  bench.run("idle_scan", [&] { check_exclusive_sums(bench, View<double*>("sums", 10)); });
  bench.run("unchecked", [&] { bench.time([] { Kokkos::fence(); }); });
  bench.run("unmeasured", [&] { bench.check(1, 1); });
  bench.run("sound", [&] { check_spoiled(bench, 1e-12, 1e-9); });
});

const Group crash("crash", [](Bench& bench) {
  bench.run("sudden", [] { std::_Exit(3); });
  bench.run("after", [&] { check_spoiled(bench, 0); });
});

}  // namespace
}  // namespace compare
