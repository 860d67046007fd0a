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

template <class Space>
double run_stride(const Space& space, const Stride& stride) {
  const weft::LayoutStride layout(stride.touched(), stride.stride);
  Array<double, Space> source, target;
  Strided<Space> from, to;
  if (stride.reads()) {
    source = allocate<Array<double, Space>>(space, "source", stride.elements);
    from = Strided<Space>(source.data(), layout);
    fill_stream(space, source);
  }
  if (stride.writes()) {
    target = allocate<Array<double, Space>>(space, "target", stride.elements);
    to = Strided<Space>(target.data(), layout);
    weft::deep_copy(space, target, gap_value);
    poison(space, to);
  }

  const auto policy = range(space, stride.touched());
  double sum = 0;
  const double seconds = fastest_time(space, [&] {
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
  return seconds;
}

}  // namespace bench
