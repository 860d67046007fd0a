// A program written for Kokkos, for the routes that hand it the drop-in.
#include <Kokkos_Core.hpp>
#include <cstdio>

template <class Space>
int sum_on() {
  int sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, 10), KOKKOS_LAMBDA(int i, int& part) { part += i; }, sum);
  return sum;
}

int main(int argc, char** argv) try {
  const Kokkos::ScopeGuard guard(argc, argv);
  const int sum = Kokkos::num_devices() == 0 ? sum_on<Kokkos::DefaultHostExecutionSpace>()
                                             : sum_on<Kokkos::DefaultExecutionSpace>();
#ifdef KOKKOS_IS_WEFT
  std::printf("Weft as ");
#endif
  std::printf("Kokkos %d: sum %d\n", KOKKOS_VERSION, sum);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
