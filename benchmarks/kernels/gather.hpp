// The gather-unroll kernel.
#pragma once

#include <algorithm>
#include <type_traits>

#include "kernels/harness.hpp"

namespace bench {

/// The neighbour table has the space's own layout: by rows on a CPU, by columns on a GPU.
template <class T, class Space, class TableLayout = typename Space::array_layout>
struct GatherArrays {
  weft::View<int**, TableLayout, Space> neighbours;
  Array<T, Space> a, b, c;
};

template <class T, class Space, class TableLayout = typename Space::array_layout>
struct FillGather {
  GatherArrays<T, Space, TableLayout> arrays;
  Gather gather;

  WEFT_FUNCTION void operator()(Index i) const {
    arrays.a(i) = value_of_a<T>(i);
    arrays.b(i) = value_of_b<T>(i, gather.rounds);
    for (Index j = 0; j < gather.gathers; ++j) {
      arrays.neighbours(i, j) = static_cast<int>(neighbour(gather, i, j));
    }
  }
};

template <class T, class Space>
GatherArrays<T, Space> make_gather_arrays(const Space& space, const Gather& gather) {
  const Index n = gather.entities;
  GatherArrays<T, Space> arrays{allocate<decltype(GatherArrays<T, Space>::neighbours)>(
                                    space, "neighbours", n, gather.gathers),
                                allocate<Array<T, Space>>(space, "A", n),
                                allocate<Array<T, Space>>(space, "B", n),
                                allocate<Array<T, Space>>(space, "C", n)};
  weft::parallel_for("fill", range(space, n), FillGather<T, Space>{arrays, gather});
  poison(space, arrays.c);
  return arrays;
}

template <class T, int Unroll, class Space>
struct GatherKernel {
  using Real = std::conditional_t<std::is_same_v<T, float>, float, double>;
  using Gathered = weft::View<const T*, Space, weft::MemoryTraits<weft::RandomAccess>>;

  weft::View<const int**, Space> neighbours;
  Gathered a, b;
  Array<T, Space> c;
  int gathers, rounds;

  WEFT_FORCEINLINE_FUNCTION void operator()(Index i) const {
    T total = T(0);
    for (int j = 0; j < gathers; ++j) {
      const int n = neighbours(i, j);
      total += sum_of_chains(a(n), b(n));
    }
    c(i) = total;
  }

  WEFT_FORCEINLINE_FUNCTION T sum_of_chains(T start, T factor) const {
    T chains[Unroll];
    chains[0] = start;
    for (int u = 1; u < Unroll; ++u) chains[u] = chains[u - 1] * Real(u == 1 || u == 4 ? 1.3 : 1.1);
    // With at least one round for certain, the load of B need not wait behind a branch.
    int round = 0;
    do {
      for (int u = 0; u < Unroll; ++u) chains[u] += factor * chains[u];
    } while (++round < rounds);
    T sum = chains[0];
    for (int u = 1; u < Unroll; ++u) sum += chains[u];
    return sum;
  }
};

/// Launches the kernel whose Unroll is gather.unroll, over the first gather.entities.
template <int Unroll = 1, class T, class Space>
void launch_gather(const Space& space, const GatherArrays<T, Space>& arrays, const Gather& gather) {
  if (gather.unroll == Unroll) {
    weft::parallel_for("gather", range(space, gather.entities),
                       GatherKernel<T, Unroll, Space>{arrays.neighbours, arrays.a, arrays.b,
                                                      arrays.c, static_cast<int>(gather.gathers),
                                                      static_cast<int>(gather.rounds)});
  } else if constexpr (Unroll < max_unroll) {
    launch_gather<Unroll + 1>(space, arrays, gather);
  }
}

/// Calls use(T()) for the gather's scalar.
template <class Use>
Timing with_scalar(const Gather& gather, const Use& use) {
  return gather.scalar == 4 ? use(weft::complex<double>()) : with_real(4 * gather.scalar, use);
}

template <class T, class Space>
Timing run_gather(const Space& space, Clock& clock, const StopRule& rule, const Gather& gather) {
  const auto arrays = make_gather_arrays<T>(space, gather);

  // A GPU loads a kernel at its first launch. A few entities pay for that, off the clock, even
  // where the rule has no warm-up.
  Gather warm_up = gather;
  warm_up.entities = std::min<Index>(gather.entities, 1024);
  launch_gather(space, arrays, warm_up);
  poison(space, Array<T, Space>(arrays.c.data(), warm_up.entities));

  Timing timing = clock.time(rule, [&] { launch_gather(space, arrays, gather); });
  check_result<T>(space, arrays.c, oracle_of(gather));
  return timing;
}

}  // namespace bench
