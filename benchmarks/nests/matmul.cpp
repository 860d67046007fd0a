// The matrix product example beside the same algorithm without Weft, and beside cuBLAS.
#include "matmul.hpp"

#ifdef WEFT_BENCH_CUBLAS
#include <cublas_v2.h>
#endif

#include <algorithm>
#include <memory>

#include "harness.hpp"
#include "values.hpp"

namespace product {

#ifdef WEFT_GPU_COMPILER

/// Four neighbours in a row of an n x n matrix, with zeros outside it.
__device__ float4 read_four(const float* matrix, int n, int i, int j) {
  const float* const at = matrix + std::size_t(i) * n + j;
  if (n % 4 == 0) return i < n && j < n ? *reinterpret_cast<const float4*>(at) : float4{0, 0, 0, 0};
  const auto one = [&](int e) { return i < n && j + e < n ? at[e] : 0; };
  return {one(0), one(1), one(2), one(3)};
}

__global__ void __launch_bounds__(256, 2)
    plain_kernel(float* __restrict__ c, const float* __restrict__ a, const float* __restrict__ b,
                 int n) {
  static_assert(height == 128 && width == 128 && depth == 16);
  alignas(16) __shared__ float slice_a[2][depth][height + 4];
  alignas(16) __shared__ float slice_b[2][depth][width];
  const int i = blockIdx.y * height, j = blockIdx.x * width, t = threadIdx.x;
  const int a_row = t / 4 * 2, a_column = t % 4 * 4, b_row = t / 32 * 2, b_column = t % 32 * 4;
  const int y = t / 16 * 4, x = t % 16 * 4;
  float4 next_a[2], next_b[2];
  const auto read = [&](int k) {
    for (int r = 0; r < 2; ++r) {
      next_a[r] = read_four(a, n, i + a_row + r, k + a_column);
      next_b[r] = read_four(b, n, k + b_row + r, j + b_column);
    }
  };
  const auto write = [&](int stage) {
    for (int r = 0; r < 2; ++r) {
      const float four[] = {next_a[r].x, next_a[r].y, next_a[r].z, next_a[r].w};
      for (int e = 0; e < 4; ++e) slice_a[stage][a_column + e][a_row + r] = four[e];
      *reinterpret_cast<float4*>(&slice_b[stage][b_row + r][b_column]) = next_b[r];
    }
  };

  float sums[8][8] = {};
  read(0);
  write(0);
  for (int first = 0, stage = 0; first < n; first += depth, stage ^= 1) {
    __syncthreads();
    read(first + depth);
#pragma unroll
    for (int k = 0; k < depth; ++k)
      for (int h = 0; h < 8; ++h)
        for (int w = 0; w < 8; ++w)
          sums[h][w] +=
              slice_a[stage][k][y + h / 4 * 64 + h % 4] * slice_b[stage][k][x + w / 4 * 64 + w % 4];
    write(stage ^ 1);
  }
#pragma unroll
  for (int h = 0; h < 8; ++h) {
#pragma unroll
    for (int w = 0; w < 8; ++w) {
      const int row = i + y + h / 4 * 64 + h % 4, column = j + x + w / 4 * 64 + w % 4;
      if (row < n && column < n) c[std::size_t(row) * n + column] = sums[h][w];
    }
  }
}

void plain(float* c, const float* a, const float* b, int n) {
  plain_kernel<<<dim3((n - 1) / width + 1, (n - 1) / height + 1), 256>>>(c, a, b, n);
}

#else

/// Calls put(y, x, value) for a block of an n x n matrix, with zeros outside it.
template <int Height, int Width, class Put>
void read_block(const float* matrix, int n, int i, int j, const Put& put) {
  const float* const corner = matrix + std::size_t(i) * n + j;
  const bool whole = i + Height <= n && j + Width <= n;
  for (int y = 0; y < Height; ++y) {
    if (whole)
      for (int x = 0; x < Width; ++x) put(y, x, corner[std::size_t(y) * n + x]);
    else
      for (int x = 0; x < Width; ++x)
        put(y, x, i + y < n && j + x < n ? corner[std::size_t(y) * n + x] : 0);
  }
}

using Vector [[gnu::vector_size(vector * sizeof(float)), gnu::may_alias]] = float;

// It has the compiler's vectors, since g++ leaves an array of floats in memory.
void add_patch(float (*sums)[width], const float (*a)[height + 4], const float (*b)[width], int y,
               int x) {
  constexpr int vectors = patch_width * sizeof(float) / sizeof(Vector);
  Vector patch[patch_height][vectors] = {};
  for (int k = 0; k < depth; ++k)
    for (int h = 0; h < patch_height; ++h)
      for (int v = 0; v < vectors; ++v)
        patch[h][v] += a[k][y + h] * reinterpret_cast<const Vector*>(b[k] + x)[v];
  for (int h = 0; h < patch_height; ++h)
    for (int v = 0; v < vectors; ++v) reinterpret_cast<Vector*>(sums[y + h] + x)[v] += patch[h][v];
}

// One stage, and no prefetch into registers: a core gains nothing from either.
void plain_block(float* c, const float* a, const float* b, int n, int i, int j) {
  alignas(64) float slice_a[depth][height + 4], slice_b[depth][width], sums[height][width] = {};
  for (int first = 0; first < n; first += depth) {
    read_block<height, depth>(a, n, i, first, [&](int y, int k, float v) { slice_a[k][y] = v; });
    read_block<depth, width>(b, n, first, j, [&](int k, int x, float v) { slice_b[k][x] = v; });
    for (int y = 0; y < height; y += patch_height)
      for (int x = 0; x < width; x += patch_width) add_patch(sums, slice_a, slice_b, y, x);
  }
  for (int y = 0; y < std::min(height, n - i); ++y)
    std::copy_n(sums[y], std::min(width, n - j), c + std::size_t(i + y) * n + j);
}

void plain(float* c, const float* a, const float* b, int n) {
#pragma omp parallel for collapse(2) num_threads(weft::num_threads())
  for (int i = 0; i < n; i += height)
    for (int j = 0; j < n; j += width) plain_block(c, a, b, n, i, j);
}

#endif

/// Freivalds's test, c x == a (b x), which is exact for small integers. No weight in x is 0, so any
/// one wrong element shows.
bool is_product(const Matrix& c, const Matrix& a, const Matrix& b) {
  using Line = weft::View<double*>;
  const int n = c.extent_int(0);
  const auto times = [n](const Matrix& matrix, const Line& x) {
    Line y("y", n);
    weft::parallel_for(
        n, WEFT_LAMBDA(int i) {
          for (int j = 0; j < n; ++j) y(i) += matrix(i, j) * x(j);
        });
    return y;
  };
  const Line x("x", n);
  weft::parallel_for(
      n, WEFT_LAMBDA(int i) { x(i) = 2 * values::small_integer(i, 12) + 1; });
  const Line got = times(c, x), want = times(a, times(b, x));
  int wrong = 0;
  weft::parallel_reduce(
      n, WEFT_LAMBDA(int i, int& count) { count += got(i) != want(i); }, wrong);
  return wrong == 0;
}

void time_at(int n) {
  const Matrix a = values::random_matrix("a", n, n, 6), b = values::random_matrix("b", n, n, 6);
  const Matrix c("c", n, n);
  const auto right = [&] { return is_product(c, a, b); };
  std::vector<bench::Entry> entries = {
      {"Weft", [&] { multiply(c, a, b); }, right},
      {"plain", [&] { plain(c.data(), a.data(), b.data(), n); }, right}};
#ifdef WEFT_BENCH_CUBLAS
  cublasHandle_t handle = nullptr;
  if (cublasCreate(&handle) != CUBLAS_STATUS_SUCCESS) throw weft::Error("cuBLAS did not start");
  const std::unique_ptr<cublasContext, decltype(&cublasDestroy)> owner(handle, cublasDestroy);
  // Its default mode keeps a float product off the tensor cores. It is column-major, so swap.
  const auto library = [&] {
    const float one = 1, zero = 0;
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, b.data(), n, a.data(), n, &zero,
                c.data(), n);
  };
  entries.push_back({"cuBLAS SGEMM", library, right});
#endif
  bench::compare({"product of two " + std::to_string(n) + " x " + std::to_string(n) + " floats",
                  2.0 * n * n * n, "GFLOP/s", [&] { weft::deep_copy(c, 0.5F); }},
                 entries);
}

const bench::Case timed("matmul", [] {
  time_at(bench::on_gpu ? 4096 : 2048);
  time_at(bench::on_gpu ? 4001 : 2001);
});

}  // namespace product
