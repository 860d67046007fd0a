// The transpose example beside the same algorithm without Weft, and beside a contiguous copy.
#include "transpose.hpp"

#include <algorithm>

#include "harness.hpp"
#include "values.hpp"

namespace transposition {

#ifdef WEFT_GPU_COMPILER

// Single words, which any size allows.
__global__ void __launch_bounds__(threads)
    plain_kernel(float* __restrict__ to, const float* __restrict__ from, int height, int width) {
  __shared__ float buffer[edge][edge + 1];
  constexpr int rows = threads / edge;
  const int i = blockIdx.x * edge, j = blockIdx.y * edge;
  const int x = threadIdx.x % edge, first = threadIdx.x / edge;
  const bool whole = i + edge <= height && j + edge <= width;
  float held[edge / rows];
#pragma unroll
  for (int n = 0, y = first; n < edge / rows; ++n, y += rows)
    held[n] =
        whole || (i + y < height && j + x < width) ? from[std::size_t(i + y) * width + j + x] : 0;
#pragma unroll
  for (int n = 0, y = first; n < edge / rows; ++n, y += rows) buffer[y][x] = held[n];
  __syncthreads();
#pragma unroll
  for (int n = 0, y = first; n < edge / rows; ++n, y += rows)
    if (whole || (j + y < width && i + x < height))
      to[std::size_t(j + y) * height + i + x] = buffer[x][y];
}

void plain(float* to, const float* from, int height, int width) {
  const dim3 blocks((height - 1) / edge + 1, (width - 1) / edge + 1);
  plain_kernel<<<blocks, threads>>>(to, from, height, width);
}

#else

void plain(float* to, const float* from, int height, int width) {
#pragma omp parallel for collapse(2) num_threads(weft::num_threads())
  for (int j = 0; j < width; j += edge) {
    for (int i = 0; i < height; i += edge) {
      alignas(64) float buffer[edge][edge + 1];
      const auto move = [&](auto rows, auto columns) {
        for (int y = 0; y < rows; ++y)
          for (int x = 0; x < columns; ++x) buffer[y][x] = from[std::size_t(i + y) * width + j + x];
        for (int x = 0; x < columns; ++x)
          for (int y = 0; y < rows; ++y) to[std::size_t(j + x) * height + i + y] = buffer[y][x];
      };
      if (i + edge <= height && j + edge <= width)
        move(std::integral_constant<int, edge>(), std::integral_constant<int, edge>());
      else
        move(std::min(edge, height - i), std::min(edge, width - j));
    }
  }
}

#endif

void time_at(int height, int width) {
  const Matrix from = values::random_matrix("from", height, width, 24), to("to", width, height);
  const Matrix copy(to.data(), height, width);
  const auto turned = WEFT_LAMBDA(int i, int j) { return from(j, i); };
  const auto is_transposed = [&] { return values::count_wrong(to, turned) == 0; };
  bench::compare(
      {"transpose of " + std::to_string(height) + " x " + std::to_string(width) + " floats",
       2.0 * sizeof(float) * from.size(), "GB/s", [&] { weft::deep_copy(to, 0.5F); }},
      {{"Weft", [&] { transpose(to, from); }, is_transposed},
       {"plain", [&] { plain(to.data(), from.data(), height, width); }, is_transposed},
       {"contiguous copy", [&] { weft::deep_copy(Space(), copy, from); },
        [&] { return values::count_wrong(copy, from) == 0; }}});
}

const bench::Case timed("transpose", [] {
  time_at(16384, 8192);
  time_at(12004, 10004);  // Ragged tiles.
  time_at(12001, 10003);  // Rows that are not aligned.
});

}  // namespace transposition
