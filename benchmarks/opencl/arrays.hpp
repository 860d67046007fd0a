// OpenCL buffers, which the host fills and checks in a copy, with the code that serves the other
// devices. A mapping would save the copy, but NVIDIA's driver pins new memory for each one.
#pragma once

#include <cmath>
#include <weft/opencl.hpp>

#include "kernels/harness.hpp"

namespace bench {

namespace opencl = weft::opencl;
using Host = weft::DefaultHostExecutionSpace;

/// Stands for NaN among integers.
inline constexpr Index unwritten = std::numeric_limits<Index>::min();

/// A device without doubles holds whole numbers as Index, and the host still sees doubles.
template <class T>
using OnHost = std::conditional_t<std::is_same_v<T, Index>, double, T>;

template <class T>
opencl::Buffer<T> upload(const opencl::Queue& queue, const Array<OnHost<T>, Host>& array) {
  if constexpr (std::is_same_v<T, Index>) {
    const auto numbers = allocate<Array<T, Host>>(Host(), "integers", array.size());
    for (std::size_t i = 0; i < array.size(); ++i)
      numbers(i) = std::isnan(array(i)) ? unwritten : static_cast<T>(array(i));
    return opencl::create_buffer_and_copy(queue, numbers);
  } else {
    return opencl::create_buffer_and_copy(queue, array);
  }
}

template <class T>
Array<OnHost<T>, Host> download(const opencl::Buffer<T>& buffer) {
  auto copy = allocate<Array<T, Host>>(Host(), "copy", buffer.layout().size());
  weft::deep_copy(copy, buffer);
  if constexpr (std::is_same_v<T, Index>) {
    auto array = allocate<Array<double, Host>>(Host(), "doubles", copy.size());
    for (std::size_t i = 0; i < copy.size(); ++i)
      array(i) = copy(i) == unwritten ? std::nan("") : static_cast<double>(copy(i));
    return array;
  } else {
    return copy;
  }
}

template <class T>
opencl::Buffer<T> input_buffer(const opencl::Queue& queue, Index count,
                               Input input = Input::Whole) {
  return upload<T>(queue, make_input<OnHost<T>>(Host(), count, input));
}

template <class T>
opencl::Buffer<T> result_buffer(const opencl::Queue& queue, Index count) {
  return upload<T>(queue, make_result<OnHost<T>>(Host(), count));
}

template <class T>
void check_buffer(const opencl::Buffer<T>& buffer, const Oracle& oracle) {
  check_result<OnHost<T>>(Host(), download(buffer), oracle);
}

/// The same memory as a matrix with those strides.
template <class T>
opencl::Buffer<T> as_matrix(const opencl::Buffer<T>& buffer, Index rows, Index row_stride,
                            Index columns, Index column_stride) {
  const weft::View<T**, weft::LayoutStride, Host> shape(
      static_cast<T*>(nullptr), weft::LayoutStride(rows, row_stride, columns, column_stride));
  return {buffer.queue(), buffer.label(), weft::PhysicalLayout(shape), buffer.handle()};
}

}  // namespace bench
