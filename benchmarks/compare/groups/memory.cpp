// What a View costs beside its elements.
#include <malloc.h>
#include <unistd.h>

#include <fstream>
#include <stdexcept>
#include <vector>

#include "harness/data.hpp"

namespace compare {
namespace {

double resident_bytes() {
  double total_pages = 0, resident_pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> total_pages >> resident_pages)) {
    throw std::runtime_error("cannot read /proc/self/statm");
  }
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// The growth of the process for each live host View of eight doubles, its elements included.
void small_views(Bench& bench) {
  constexpr int count = 50'000, length = 8;
  using Small = View<double*, Kokkos::HostSpace>;
  const Small warm_up("warm-up", length);
  std::vector<Small> views(count);
#ifdef __GLIBC__
  // Pages that earlier cases freed would be reused unseen.
  malloc_trim(0);
#endif
  const double before = resident_bytes();
  for (int v = 0; v < count; ++v) {
    views[v] = Small("small", length);
    for (int i = 0; i < length; ++i) views[v](i) += datum(v * length + i);
  }
  bench.record_bytes((resident_bytes() - before) / count);
  bench.check(
      count * length, [&](Index i) { return views[i / length](i % length); },
      [](Index i) { return datum(i); });
}

template <class V>
void size_of(Bench& bench, const std::string& name) {
  bench.run("sizeof_" + name, [&] { bench.record_bytes(sizeof(V)); });
}

void cases(Bench& bench) {
  size_of<View<double>>(bench, "0d");
  size_of<Grid<double, 1>>(bench, "1d");
  size_of<Grid<double, 2>>(bench, "2d");
  size_of<Grid<double, 3>>(bench, "3d");
  size_of<Grid<double, 6>>(bench, "6d");
  size_of<Grid<double, 3, Kokkos::LayoutStride>>(bench, "3d_strided");
  size_of<View<double* [3]>>(bench, "nx3");
  size_of<View<double*, Kokkos::MemoryTraits<Kokkos::Unmanaged>>>(bench, "1d_unmanaged");
  bench.run("resident_small_view", [&] { small_views(bench); });
}

const Group group("memory", cases);

}  // namespace
}  // namespace compare
