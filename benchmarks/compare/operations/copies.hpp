// What deep_copy does within one space.
#pragma once

#include "harness/data.hpp"

namespace compare {

template <class T, int Rank, class From = Left>
void relayout(Bench& bench, const Shape& shape) {
  using To = std::conditional_t<std::is_same_v<From, Left>, Right, Left>;
  const auto from = filled(allocate<Grid<T, Rank, From>>("from", shape));
  const auto to = allocate<Grid<T, Rank, To>>("to", shape);
  bench.time([&] { Kokkos::deep_copy(to, from); });
  const Shape memory = fastest_first<To>(shape);
  check_view(bench, to, [&](Index i) {
    constexpr int parts = Parts<T>::count;
    return datum(transposed(memory, i / parts) * parts + i % parts);
  });
}

/// Packs a grid without its two layers of ghost cells. The shape is that of the interior.
template <class T>
void copy_interior(Bench& bench, const Shape& shape) {
  constexpr int ghosts = 2;
  const auto whole = [&](int axis) { return shape[axis] + 2 * ghosts; };
  const auto inner = [&](int axis) { return Kokkos::make_pair(+ghosts, shape[axis] + ghosts); };
  const auto grid = filled(View<T***>("grid", whole(0), whole(1), whole(2)));
  const auto interior = Kokkos::subview(grid, inner(0), inner(1), inner(2));
  const auto packed = allocate<View<T***>>("packed", shape);
  bench.time([&] { Kokkos::deep_copy(packed, interior); });
  const Shape memory = fastest_first<DefaultLayout>(shape);
  check_view(bench, packed, [&](Index i) { return datum(with_margin(memory, i, ghosts)); });
}

template <class T>
void fill(Bench& bench, const Shape& shape) {
  const View<T*> a = filled(View<T*>("a", shape[0]));
  // Even, unlike any datum.
  bench.time([&] { Kokkos::deep_copy(a, T(42)); });
  check_view(bench, a, [](Index) { return 42; });
}

}  // namespace compare
