// A box loop over 2-D arrays of either layout, in either order or in the one that Weft picks.
#pragma once

#include "kernels/harness.hpp"

namespace bench {

template <class Matrix>
struct SweepKernel {
  Matrix from, to;
  WEFT_FUNCTION void operator()(Index i, Index j) const { to(i, j) = from(i, j) + 1; }
};

template <class Rank, class Space, class Kernel>
void launch_box(const Space& space, const char* label, Index rows, Index columns,
                const Kernel& kernel) {
  weft::parallel_for(label,
                     weft::MDRangePolicy<Space, Rank>(space, {Index{0}, Index{0}}, {rows, columns}),
                     kernel);
}

template <class ArrayLayout, class Space>
Timing run_sweep(const Space& space, Clock& clock, const StopRule& rule, const Sweep& sweep) {
  using weft::Iterate;
  using Matrix = weft::View<double**, ArrayLayout, Space>;
  const Index rows = sweep.rows, columns = sweep.columns;
  const auto source = make_input<double>(space, rows * columns);
  const auto target = make_result<double>(space, rows * columns);
  const SweepKernel<Matrix> kernel{Matrix(source.data(), rows, columns),
                                   Matrix(target.data(), rows, columns)};

  Timing timing = clock.time(rule, [&] {
    if (sweep.order == Order::Left) {
      launch_box<weft::Rank<2, Iterate::Left, Iterate::Left>>(space, "sweep", rows, columns,
                                                              kernel);
    } else if (sweep.order == Order::Right) {
      launch_box<weft::Rank<2, Iterate::Right, Iterate::Right>>(space, "sweep", rows, columns,
                                                                kernel);
    } else {
      launch_box<weft::Rank<2>>(space, "sweep", rows, columns, kernel);
    }
  });
  check_result<double>(space, target, oracle_of(sweep));
  return timing;
}

}  // namespace bench
