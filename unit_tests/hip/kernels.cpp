// One kernel of each kind, for hipcc to compile.
#include <weft/weft.hpp>

double launch_each_kind(int n) {
  const weft::View<double**, weft::LayoutRight> grid("grid", n, n);
  const weft::View<float*> line("line", n);
  weft::parallel_for(
      weft::MDRangePolicy({0, 0}, {n, n}), WEFT_LAMBDA(int i, int j) { grid(i, j) = i + j; });
  weft::deep_copy(line, weft::subview(grid, 0, weft::ALL));
  weft::parallel_scan(
      n, WEFT_LAMBDA(int i, float& sum, bool final) {
        sum += line(i);
        if (final) weft::atomic_add(&grid(0, 0), sum);
      });
  double total = 0;
  weft::parallel_reduce(
      n, WEFT_LAMBDA(int i, double& sum) { sum += grid(i, i); }, total);
  return total;
}
