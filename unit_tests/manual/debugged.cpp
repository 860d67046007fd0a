// The program that gdb.cmake prints from.
#include <weft/view.hpp>

extern "C" __attribute__((noinline)) void stop_here() { asm(""); }

int main() {
  using weft::HostSpace;
  const weft::View<int* [3], HostSpace> grid("grid", 2);
  for (int n = 0; n < 6; ++n) grid.data()[n] = 10 * (n / 3) + n % 3;
  const weft::View<double***, weft::LayoutLeft, weft::Serial> cube("cube", 4, 3, 2);
  cube(2, 1, 1) = 0.5;
  const auto column = weft::subview(grid, weft::ALL, 1);
  const auto padded = weft::subview(cube, std::pair(1, 3), weft::ALL, weft::ALL);
  const auto scalar = weft::subview(grid, 1, 2);
  const weft::View<const int[3][2], weft::LayoutLeft, HostSpace, weft::MemoryUnmanaged> fixed(
      grid.data());
  const weft::View<float[2], HostSpace> unallocated;
  // In a GPU build this claims to be the GPU's memory, which the printer must leave alone.
  const weft::View<int*> anywhere(grid.data(), 2);
  [[maybe_unused]] const auto& reference = column;
  const weft::PhysicalLayout layout(padded);
  stop_here();
  return layout.rank == 3 ? 0 : 1;
}
