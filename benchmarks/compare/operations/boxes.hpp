// Loops over boxes of any rank, with default policies.
#pragma once

#include <utility>

#include "harness/data.hpp"

namespace compare {

/// Whether a body of (i, j, k) reads u(i, j, k) or u(k, j, i).
enum class Order { forward, reversed };

template <int>
using Int = int;

template <class T, int Rank, class Layout, Order order,
          class = std::make_integer_sequence<int, Rank>>
struct Box;

/// The policy and the bodies for one type of View. The bodies take one int for each axis.
template <class T, int Rank, class Layout, Order order, int... Axis>
struct Box<T, Rank, Layout, order, std::integer_sequence<int, Axis...>> {
  using Field = Grid<T, Rank, Layout>;

  /// Covers a Field of this shape, but for a margin.
  static auto policy(const Shape& shape, int margin) {
    const Shape loop = order == Order::forward ? shape : shape.reversed();
    if constexpr (Rank == 1) {
      return Kokkos::RangePolicy<>(margin, loop[0] - margin);
    } else {
      return Kokkos::MDRangePolicy<Kokkos::Rank<Rank>>({Int<Axis>(margin)...},
                                                       {(loop[Axis] - margin)...});
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION static T& at(const Field& field, Int<Axis>... i) {
    if constexpr (order == Order::forward) {
      return field(i...);
    } else {
      const int index[] = {i...};
      return field(index[Rank - 1 - Axis]...);
    }
  }

  struct Update {
    Field u, v;
    KOKKOS_INLINE_FUNCTION void operator()(Int<Axis>... i) const {
      at(v, i...) = 2 * at(u, i...) + 1;
    }
  };

  struct Laplacian {
    Field u, v;
    template <int Along>
    KOKKOS_FORCEINLINE_FUNCTION T neighbours(Int<Axis>... i) const {
      return at(u, (i - int(Axis == Along))...) + at(u, (i + int(Axis == Along))...);
    }
    KOKKOS_INLINE_FUNCTION void operator()(Int<Axis>... i) const {
      at(v, i...) = (... + neighbours<Axis>(i...)) - 2 * Rank * at(u, i...);
    }
  };

  struct Sum {
    Field u;
    KOKKOS_INLINE_FUNCTION void operator()(Int<Axis>... i, T& sum) const { sum += at(u, i...); }
  };
};

template <class T, int Rank, class Layout = DefaultLayout, Order order = Order::forward>
void box_update(Bench& bench, const Shape& shape) {
  using B = Box<T, Rank, Layout, order>;
  using Field = typename B::Field;
  const typename B::Update body{filled(allocate<Field>("u", shape)), allocate<Field>("v", shape)};
  bench.time([&] { Kokkos::parallel_for("update", B::policy(shape, 0), body); });
  check_view(bench, body.v, [](Index i) { return 2 * datum(i) + 1; });
}

/// The Laplacian of the data, which is 0 on the boundary. The first axis is the fastest.
inline int laplacian_at(const Shape& shape, Index offset) {
  if (on_boundary(shape, offset)) return 0;
  int sum = -2 * shape.rank * datum(offset);
  Index stride = 1;
  for (int axis = 0; axis < shape.rank; stride *= shape[axis++]) {
    sum += datum(offset - stride) + datum(offset + stride);
  }
  return sum;
}

template <class T, int Rank, class Layout = DefaultLayout, Order order = Order::forward>
void stencil(Bench& bench, const Shape& shape) {
  using B = Box<T, Rank, Layout, order>;
  using Field = typename B::Field;
  const typename B::Laplacian body{filled(allocate<Field>("u", shape)),
                                   allocate<Field>("v", shape)};
  bench.time([&] { Kokkos::parallel_for("stencil", B::policy(shape, 1), body); });
  const Shape memory = fastest_first<Layout>(shape);
  check_view(bench, body.v, [&](Index i) { return laplacian_at(memory, i); });
}

template <class T, int Rank, class Layout = DefaultLayout, Order order = Order::forward>
void box_sum(Bench& bench, const Shape& shape) {
  using B = Box<T, Rank, Layout, order>;
  const typename B::Sum body{filled(allocate<typename B::Field>("u", shape))};
  T result = 0;
  bench.time([&] { Kokkos::parallel_reduce("sum", B::policy(shape, 0), body, result); });
  bench.check(result, sum_of(shape.count(), [](Index i) { return datum(i); }));
}

}  // namespace compare
