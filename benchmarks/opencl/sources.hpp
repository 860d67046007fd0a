// The kernels of kernels/, as generated OpenCL C. Ranges are rounded up to whole work-groups, so
// each kernel passes over the work-items beyond its count.
#pragma once

#include <string>
#include <weft/opencl/types.hpp>

#include "workload.hpp"

namespace bench {

/// gather(neighbours, a, b, c, entities, entity_stride, gather_stride, gathers, rounds), for the
/// scalar and with the chains unrolled. The other numbers do not change the text.
std::string gather_source(const Gather& gather);

/// write_strided(to, count, stride), copy_strided(from, to, count, stride), and
/// read_strided(from, stride, sums, count, spacing, step, share), in which work-item w sums at most
/// `share` elements: w * spacing, and each step-th after it.
std::string stride_source(weft::opencl::DataType type);

/// sweep(from, to), in which `fastest_axis` is the first axis of the range. It needs the build
/// options of the arrays' layout, under the name M.
std::string sweep_source(weft::opencl::DataType type, int fastest_axis);

/// stream_copy, _mul, _add and _triad(x, y, to, count), and stream_dot(x, y, sums, count, spacing,
/// step, share), which shares out the elements as read_strided does.
std::string stream_source(weft::opencl::DataType type);

/// transpose(from, to, rows, columns), on a range of rows by columns.
std::string transpose_source(weft::opencl::DataType type);

/// increment(array, count), and chase(links, state, steps) for one work-item, whose state is as
/// ChaseKernel's.
std::string latency_source(weft::opencl::DataType type);

/// arithmetic(from, to, count, one), for `count` vectors of that width.
std::string arithmetic_source(weft::opencl::DataType type, int width);

}  // namespace bench
