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
double time_box_loop(const Space& space, const Sweep& sweep, const Kernel& kernel) {
  const weft::MDRangePolicy<Space, Rank> box(space, {Index{0}, Index{0}},
                                             {sweep.rows, sweep.columns});
  return fastest_time(space, [&] { weft::parallel_for("sweep", box, kernel); });
}

template <class ArrayLayout, class Space>
double run_sweep(const Space& space, const Sweep& sweep) {
  using weft::Iterate;
  using Matrix = weft::View<double**, ArrayLayout, Space>;
  const SweepKernel<Matrix> kernel{allocate<Matrix>(space, "from", sweep.rows, sweep.columns),
                                   allocate<Matrix>(space, "to", sweep.rows, sweep.columns)};
  const Index count = sweep.rows * sweep.columns;
  const Array<double, Space> source(kernel.from.data(), count);
  const Array<double, Space> target(kernel.to.data(), count);
  fill_stream(space, source);
  poison(space, target);

  double seconds = 0;
  if (sweep.order == Order::Left) {
    seconds = time_box_loop<weft::Rank<2, Iterate::Left, Iterate::Left>>(space, sweep, kernel);
  } else if (sweep.order == Order::Right) {
    seconds = time_box_loop<weft::Rank<2, Iterate::Right, Iterate::Right>>(space, sweep, kernel);
  } else {
    seconds = time_box_loop<weft::Rank<2>>(space, sweep, kernel);
  }
  check_result<double>(space, target, oracle_of(sweep));
  return seconds;
}

}  // namespace bench
