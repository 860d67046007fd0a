// The wavefront example beside the same algorithm without Weft.
#include "wavefront.hpp"

#include <algorithm>

#include "harness.hpp"
#include "values.hpp"

namespace wavefront {

/// One tile's part in a plain sweep.
struct Piece {
  float* corner;
  std::ptrdiff_t stride;
  int height, width;

  WEFT_FUNCTION Piece(float* u, int rows, int columns, int tile_row, int tile_column)
      : corner(u + std::ptrdiff_t(tile_row * edge + 1) * columns + tile_column * edge + 1),
        stride(columns),
        height(weft::min(+edge, rows - 2 - tile_row * edge)),
        width(weft::min(+edge, columns - 2 - tile_column * edge)) {}

  WEFT_FUNCTION void load(int a, int b, Patch& p) const {
    const float* const at = corner + a * stride + b;
    p[a + 1][b + 1] = *at;
    if (a == 0) p[0][b + 1] = at[-stride];
    if (b == 0) p[a + 1][0] = at[-1];
    if (a == height - 1) p[a + 2][b + 1] = at[stride];
    if (b == width - 1) p[a + 1][b + 2] = at[1];
  }
  WEFT_FUNCTION static void relax(int a, int b, Patch& p) {
    p[a + 1][b + 1] = 0.25F * (p[a][b + 1] + p[a + 2][b + 1] + p[a + 1][b] + p[a + 1][b + 2]);
  }
  WEFT_FUNCTION void store(int a, int b, const Patch& p) const {
    corner[a * stride + b] = p[a + 1][b + 1];
  }
};

#ifdef WEFT_GPU_COMPILER

constexpr int block_rows = 8;

__global__ void __launch_bounds__(edge* block_rows)
    plain_kernel(float* u, int rows, int columns, int plane, int first) {
  __shared__ Patch p;
  const int tile_column = first + static_cast<int>(blockIdx.x);
  const Piece piece(u, rows, columns, plane - tile_column, tile_column);
  const int b = static_cast<int>(threadIdx.x), top = static_cast<int>(threadIdx.y);
#pragma unroll
  for (int n = 0; n < edge; n += block_rows)
    if (top + n < piece.height && b < piece.width) piece.load(top + n, b, p);
  __syncthreads();
  if (top == 0) {
    for (int sum = 0; sum < piece.height + piece.width - 1; ++sum) {
      if (b < piece.width && sum - b >= 0 && sum - b < piece.height) Piece::relax(sum - b, b, p);
      weft::detail::vendor::sync_lanes(0xffffffff);
    }
  }
  __syncthreads();
#pragma unroll
  for (int n = 0; n < edge; n += block_rows)
    if (top + n < piece.height && b < piece.width) piece.store(top + n, b, p);
}

void plain_plane(float* u, int rows, int columns, int plane, int first, int count) {
  plain_kernel<<<count, dim3(edge, block_rows)>>>(u, rows, columns, plane, first);
}

#else

void plain_plane(float* u, int rows, int columns, int plane, int first, int count) {
#pragma omp parallel for num_threads(weft::num_threads())
  for (int tile_column = first; tile_column < first + count; ++tile_column) {
    alignas(64) Patch p;
    const Piece piece(u, rows, columns, plane - tile_column, tile_column);
    for (int a = 0; a < piece.height; ++a)
      for (int b = 0; b < piece.width; ++b) piece.load(a, b, p);
    for (int sum = 0; sum < piece.height + piece.width - 1; ++sum)
      for (int b = std::max(0, sum - piece.height + 1); b < std::min(sum + 1, piece.width); ++b)
        Piece::relax(sum - b, b, p);
    for (int a = 0; a < piece.height; ++a)
      for (int b = 0; b < piece.width; ++b) piece.store(a, b, p);
  }
}

#endif

void plain(float* u, int rows, int columns) {
  const int high = (rows - 3) / edge + 1, wide = (columns - 3) / edge + 1;
  for (int plane = 0; plane < high + wide - 1; ++plane) {
    const int first = std::max(0, plane - high + 1);
    plain_plane(u, rows, columns, plane, first, std::min(plane + 1, wide) - first);
  }
}

void time_at(int height, int width) {
  const Grid start = values::random_matrix("start", height, width, 16), u("u", height, width);
  const Grid wanted = swept_in_order(start);
  const auto is_swept = [&] { return values::count_wrong(u, wanted) == 0; };
  bench::compare({"Gauss-Seidel sweep of " + std::to_string(height) + " x " +
                      std::to_string(width) + " floats",
                  2.0 * sizeof(float) * u.size(), "GB/s", [&] { weft::deep_copy(u, start); }},
                 {{"Weft", [&] { sweep(u); }, is_swept},
                  {"plain", [&] { plain(u.data(), height, width); }, is_swept}});
}

const bench::Case timed("wavefront", [] {
  time_at(2001, 3003);
  time_at(12001, 10003);
});

}  // namespace wavefront
