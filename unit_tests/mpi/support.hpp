// What the tests of MPI share. Every rank runs every test, and none may leave one early.
#pragma once

#include <array>
#include <functional>
#include <weft/mpi.hpp>

#include "support/test.hpp"

namespace test {

namespace mpi = weft::mpi;

/// Starts MPI on the first call.
inline int rank() {
  static const mpi::ScopeGuard session;
  return mpi::rank();
}
inline int ranks() { return rank(), mpi::size(); }

using GpuMemory = weft::DefaultExecutionSpace::memory_space;

/// Calls body(memory space) for the host's, and for the GPU's if there is one.
template <class Body>
void in_both_memories(const Body& body) {
  rank();
  body(weft::HostSpace());
  if (has_gpu()) body(GpuMemory());
}

using Point = std::array<int, 4>;

/// How an array lies: its axes from the fastest on, and the gaps between its elements and its rows.
struct Lie {
  Point order;
  int step = 1, padding = 0;
};
inline constexpr Lie left{{0, 1, 2, 3}}, right{{3, 2, 1, 0}}, scattered{{1, 3, 0, 2}, 2, 3};

/// One type for every layout, and for every rank up to 4.
template <class T, class Memory>
using Array = weft::View<T****, weft::LayoutStride, Memory>;

template <class Visit>
void for_points(Point extents, const Visit& visit) {
  for (int i = 0; i < extents[0]; ++i)
    for (int j = 0; j < extents[1]; ++j)
      for (int k = 0; k < extents[2]; ++k)
        for (int l = 0; l < extents[3]; ++l) visit(Point{i, j, k, l});
}

inline std::uint32_t noise(Point p, int salt) {
  return noise((((p[0] * 1021ULL + p[1]) * 1021 + p[2]) * 1021 + p[3]) * 1021 + salt);
}

template <class T>
using Values = std::function<T(Point)>;

template <class T, class Memory>
Array<T, Memory> make_array(const char* label, Point extents, Lie lie, const Values<T>& value) {
  weft::LayoutStride layout;
  std::size_t stride = lie.step;
  for (const int d : lie.order) {
    layout.dimension[d] = extents[d];
    layout.stride[d] = stride;
    stride = stride * extents[d] + lie.padding;
  }
  const Array<T, weft::HostSpace> host(label, layout);
  for_points(extents, [&](Point p) { host(p[0], p[1], p[2], p[3]) = value(p); });
  Array<T, Memory> array(label, layout);
  weft::deep_copy(array, host);
  return array;
}

template <class T, class Memory>
int count_wrong(const Array<T, Memory>& array, const Values<std::type_identity_t<T>>& expected) {
  const Array<T, weft::HostSpace> host("copy", array.layout());
  weft::deep_copy(host, array);
  int wrong = 0;
  for_points({host.extent_int(0), host.extent_int(1), host.extent_int(2), host.extent_int(3)},
             [&](Point p) { wrong += host(p[0], p[1], p[2], p[3]) == expected(p) ? 0 : 1; });
  return wrong;
}

}  // namespace test
