// Reading, writing and copying every n-th element of an array.
#pragma once

#include "kernels/harness.hpp"

namespace bench {

template <class Space>
using Strided = weft::View<double*, weft::LayoutStride, Space>;

template <class Space>
struct ReadKernel {
  Strided<Space> from;
  WEFT_FUNCTION void operator()(Index i, double& sum) const { sum += from(i); }
};

template <class Space>
struct WriteKernel {
  Strided<Space> to;
  WEFT_FUNCTION void operator()(Index i) const { to(i) = static_cast<double>(i); }
};

template <class Space>
struct CopyKernel {
  Strided<Space> from, to;
  WEFT_FUNCTION void operator()(Index i) const { to(i) = from(i); }
};

/// Poisoned where the stride writes, and with gap_value elsewhere.
template <class Space>
Array<double, Space> make_strided_result(const Space& space, const Stride& stride) {
  auto target = allocate<Array<double, Space>>(space, "result", stride.elements);
  weft::deep_copy(space, target, gap_value);
  poison(space, Strided<Space>(target.data(), weft::LayoutStride(stride.touched(), stride.stride)));
  return target;
}

template <class Space>
Timing run_stride(const Space& space, Clock& clock, const StopRule& rule, const Stride& stride) {
  Array<double, Space> source, target;
  if (stride.reads()) source = make_input<double>(space, stride.elements);
  if (stride.writes()) target = make_strided_result(space, stride);
  const weft::LayoutStride layout(stride.touched(), stride.stride);
  const Strided<Space> from(source.data(), layout), to(target.data(), layout);

  const auto policy = range(space, stride.touched());
  double sum = 0;
  Timing timing = clock.time(rule, [&] {
    switch (stride.access) {
      case Access::Read:
        return weft::parallel_reduce("read", policy, ReadKernel<Space>{from}, sum);
      case Access::Write:
        return weft::parallel_for("write", policy, WriteKernel<Space>{to});
      case Access::Copy:
        return weft::parallel_for("copy", policy, CopyKernel<Space>{from, to});
      case Access::DeepCopy:
        return weft::deep_copy(space, to, from);
    }
  });

  if (stride.writes()) {
    check_result<double>(space, target, oracle_of(stride));
  } else {
    check_element(oracle_of(stride), 0, sum);
  }
  return timing;
}

}  // namespace bench
