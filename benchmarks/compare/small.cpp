// The small file whose compile time is compared: one View, a box loop, a reduction, a mirror copy.
#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard runtime(argc, argv);
  const int n = 100;
  const Kokkos::View<double**> u("u", n, n);
  Kokkos::parallel_for(
      Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {n, n}),
      KOKKOS_LAMBDA(int i, int j) { u(i, j) = i + 2 * j; });
  double trace = 0;
  Kokkos::parallel_reduce(
      n, KOKKOS_LAMBDA(int i, double& sum) { sum += u(i, i); }, trace);
  const auto mirror = Kokkos::create_mirror_view(u);
  Kokkos::deep_copy(mirror, u);

  for (int i = 0; i < n * n; ++i) {
    const int row = i / n, column = i % n;
    if (mirror(row, column) != row + 2 * column) return 1;
  }
  return trace == 1.5 * n * (n - 1) ? 0 : 1;
}
