// A change of layout, by a plain loop and by the copy engine.
#pragma once

#include "kernels/sweep.hpp"

namespace bench {

template <class T, class Space>
struct TransposeKernel {
  weft::View<T**, weft::LayoutRight, Space> from;
  weft::View<T**, weft::LayoutLeft, Space> to;
  WEFT_FUNCTION void operator()(Index i, Index j) const { to(i, j) = from(i, j); }
};

template <class T, class Space>
Timing run_transpose(const Space& space, Clock& clock, const StopRule& rule,
                     const Transpose& transpose) {
  using Kernel = TransposeKernel<T, Space>;
  const Index rows = transpose.rows, columns = transpose.columns;
  const auto source = make_input<T>(space, rows * columns);
  const auto target = make_result<T>(space, rows * columns);
  const Kernel kernel{decltype(Kernel::from)(source.data(), rows, columns),
                      decltype(Kernel::to)(target.data(), rows, columns)};

  // Consecutive points write consecutive elements, on every device.
  using Rank = weft::Rank<2, weft::Iterate::Left, weft::Iterate::Left>;
  Timing timing = clock.time(rule, [&] {
    switch (transpose.kernel) {
      case Transpose::Copy:
        return weft::deep_copy(space, target, source);
      case Transpose::Loop:
        return launch_box<Rank>(space, "transpose", rows, columns, kernel);
      case Transpose::DeepCopy:
        return weft::deep_copy(space, kernel.to, kernel.from);
    }
  });
  check_result<T>(space, target, oracle_of(transpose));
  return timing;
}

}  // namespace bench
