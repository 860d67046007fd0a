#include "opencl/sources.hpp"

#include "framework/text.hpp"

namespace bench {
namespace {

using weft::opencl::DataType;

/// Defines T.
std::string preamble(DataType type, int width = 1) {
  return join(type == DataType::F64 ? "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n" : "",
              "typedef ", vector_type_name(type, width), " T;\n");
}

std::string sum_of_chains(const Gather& gather) {
  std::string starts = "  T a0 = start;\n", round, sum;
  for (Index u = 0; u < gather.unroll; ++u) {
    if (u > 0) {
      starts += join("  T a", u, " = a", u - 1, " * ", u == 1 || u == 4 ? "1.3" : "1.1",
                     gather.scalar == 1 ? "f" : "", ";\n");
    }
    round += join("    a", u, " += TIMES(b, a", u, ");\n");
    sum += join(u > 0 ? " + a" : "a", u);
  }
  return join("T sum_of_chains(T start, T b, int rounds) {\n", starts, "  do {\n", round,
              "  } while (--rounds > 0);\n  return ", sum, ";\n}\n");
}

/// The body of a kernel that adds up TERM(i).
constexpr const char* partial_sums = R"(
  long i = get_global_id(0) * spacing;
  const long end = min(count, i + share * step);
  T s0 = 0, s1 = 0, s2 = 0, s3 = 0;
  for (; i + 3 * step < end; i += 4 * step) {
    s0 += TERM(i);
    s1 += TERM(i + step);
    s2 += TERM(i + 2 * step);
    s3 += TERM(i + 3 * step);
  }
  for (; i < end; i += step) s0 += TERM(i);
  sums[get_global_id(0)] = s0 + s1 + s2 + s3;
)";

}  // namespace

std::string gather_source(const Gather& gather) {
  const bool is_complex = gather.scalar == 4;
  return join(preamble(gather.scalar == 1 ? DataType::F32 : DataType::F64, is_complex ? 2 : 1),
              "#define TIMES(p, q) ",
              is_complex ? "(T)(p.x * q.x - p.y * q.y, p.x * q.y + p.y * q.x)\n" : "p * q\n",
              sum_of_chains(gather), R"(
kernel void gather(global const int* restrict neighbours, global const T* restrict a,
                   global const T* restrict b, global T* restrict c, long entities,
                   long entity_stride, long gather_stride, int gathers, int rounds) {
  const long i = get_global_id(0);
  if (i >= entities) return;
  T total = (T)(0);
  for (int j = 0; j < gathers; ++j) {
    const int n = neighbours[i * entity_stride + j * gather_stride];
    total += sum_of_chains(a[n], b[n], rounds);
  }
  c[i] = total;
}
)");
}

std::string stride_source(DataType type) {
  return preamble(type) + R"(
kernel void read_strided(global const T* restrict from, long stride, global T* restrict sums,
                         long count, long spacing, long step, long share) {
#define TERM(i) from[(i) * stride])" +
         partial_sums + R"(}

kernel void write_strided(global T* to, long count, long stride) {
  const long i = get_global_id(0);
  if (i < count) to[i * stride] = i;
}

kernel void copy_strided(global const T* restrict from, global T* restrict to, long count,
                         long stride) {
  const long i = get_global_id(0);
  if (i < count) to[i * stride] = from[i * stride];
}
)";
}

std::string sweep_source(DataType type, int fastest_axis) {
  return join(preamble(type), "#define FASTEST ", fastest_axis, R"(
kernel void sweep(global const T* restrict from, global T* restrict to) {
  const long i = get_global_id(FASTEST), j = get_global_id(1 - FASTEST);
  const long at = i * M_STRIDE_0 + j * M_STRIDE_1;
  if (i < M_EXTENT_0 && j < M_EXTENT_1) to[at] = from[at] + 1;
}
)");
}

std::string stream_source(DataType type) {
  return join(preamble(type), "#define FACTOR ", Stream::factor, type == DataType::F32 ? "f" : "",
              R"(
#define ELEMENTWISE(name, value)                                                     \
  kernel void name(global const T* x, global const T* y, global T* restrict to, long count) { \
    const long i = get_global_id(0);                                                 \
    if (i < count) to[i] = value;                                                    \
  }
ELEMENTWISE(stream_copy, x[i])
ELEMENTWISE(stream_mul, FACTOR * x[i])
ELEMENTWISE(stream_add, x[i] + y[i])
ELEMENTWISE(stream_triad, x[i] + FACTOR * y[i])

kernel void stream_dot(global const T* restrict x, global const T* restrict y,
                       global T* restrict sums, long count, long spacing, long step, long share) {
#define TERM(i) x[i] * y[i])",
              partial_sums, "}\n");
}

std::string transpose_source(DataType type) {
  return preamble(type) + R"(
kernel void transpose(global const T* restrict from, global T* restrict to, long rows,
                      long columns) {
  const long i = get_global_id(0), j = get_global_id(1);
  if (i < rows) to[i + j * rows] = from[i * columns + j];
}
)";
}

std::string latency_source(DataType type) {
  return preamble(type) + R"(
kernel void increment(global T* array, long count) {
  const long i = get_global_id(0);
  if (i < count) array[i] += 1;
}

kernel void chase(global const long* links, global long* state, long steps) {
  long place = state[0], sum = 0;
  for (long step = 0; step < steps; ++step) sum += place = links[place];
  state[0] = place;
  state[1] = sum;
}
)";
}

std::string arithmetic_source(DataType type, int width) {
  std::string starts, round, sum;
  for (int c = 0; c < Arithmetic::chains; ++c) {
    starts += join("  T a", c, " = from[i] + ", c, ";\n");
    round += join("    a", c, " = mad(a", c, ", unit, unit);\n");
    sum += join(c > 0 ? " + a" : "a", c);
  }
  return join(preamble(type, width), "typedef ", type_name(type), R"( Scalar;
kernel void arithmetic(global const T* restrict from, global T* restrict to, long count,
                       Scalar one) {
  const long i = get_global_id(0);
  if (i >= count) return;
  const T unit = one;
)",
              starts, "  for (int round = 0; round < ", Arithmetic::rounds, "; ++round) {\n", round,
              "  }\n  to[i] = ", sum, ";\n}\n");
}

}  // namespace bench
