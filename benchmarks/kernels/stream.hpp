// The five kernels of BabelStream.
#pragma once

#include "kernels/harness.hpp"

namespace bench {

template <class T, class Space>
struct StreamArrays {
  Array<T, Space> x, y, to;
};

template <class T, Stream::Kernel kernel, class Space>
struct StreamKernel : StreamArrays<T, Space> {
  WEFT_FUNCTION void operator()(Index i) const {
    constexpr auto factor = static_cast<T>(Stream::factor);
    if constexpr (kernel == Stream::Copy) this->to(i) = this->x(i);
    if constexpr (kernel == Stream::Mul) this->to(i) = factor * this->x(i);
    if constexpr (kernel == Stream::Add) this->to(i) = this->x(i) + this->y(i);
    if constexpr (kernel == Stream::Triad) this->to(i) = this->x(i) + factor * this->y(i);
  }
};

template <class T, class Space>
struct DotKernel {
  Array<T, Space> x, y;
  WEFT_FUNCTION void operator()(Index i, T& sum) const { sum += x(i) * y(i); }
};

/// Only those that the kernel uses.
template <class T, class Space>
StreamArrays<T, Space> make_stream_arrays(const Space& space, const Stream& stream) {
  StreamArrays<T, Space> arrays;
  arrays.x = make_input<T>(space, stream.elements, Input::X);
  if (stream.reads_y()) arrays.y = make_input<T>(space, stream.elements, Input::Y);
  if (stream.kernel != Stream::Dot) arrays.to = make_result<T>(space, stream.elements);
  return arrays;
}

template <class T, class Space>
void launch_stream(const Space& space, const StreamArrays<T, Space>& arrays, const Stream& stream,
                   T& sum) {
  const auto policy = range(space, stream.elements);
  switch (stream.kernel) {
    case Stream::Copy:
      return weft::parallel_for("copy", policy, StreamKernel<T, Stream::Copy, Space>{arrays});
    case Stream::Mul:
      return weft::parallel_for("mul", policy, StreamKernel<T, Stream::Mul, Space>{arrays});
    case Stream::Add:
      return weft::parallel_for("add", policy, StreamKernel<T, Stream::Add, Space>{arrays});
    case Stream::Triad:
      return weft::parallel_for("triad", policy, StreamKernel<T, Stream::Triad, Space>{arrays});
    case Stream::Dot:
      return weft::parallel_reduce("dot", policy, DotKernel<T, Space>{arrays.x, arrays.y}, sum);
  }
}

template <class T, class Space>
void check_stream(const Space& space, const StreamArrays<T, Space>& arrays, const Stream& stream,
                  T sum) {
  if (stream.kernel == Stream::Dot) return check_element(oracle_of(stream), 0, sum);
  check_result<T>(space, arrays.to, oracle_of(stream));
}

template <class T, class Space>
Timing run_stream(const Space& space, Clock& clock, const StopRule& rule, const Stream& stream) {
  const auto arrays = make_stream_arrays<T>(space, stream);
  T sum = std::numeric_limits<T>::quiet_NaN();
  Timing timing = clock.time(rule, [&] { launch_stream(space, arrays, stream, sum); });
  check_stream(space, arrays, stream, sum);
  return timing;
}

}  // namespace bench
