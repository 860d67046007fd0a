// The peers of overhead.cpp: loops over raw pointers, as one would write them without Weft.
#pragma once

#include <weft/weft.hpp>

namespace plain {

WEFT_INLINE_FUNCTION double laplace(const double* u, int row, int plane) {
  return u[-1] + u[1] + u[-row] + u[row] + u[-plane] + u[plane] - 5 * u[0];
}

#ifdef WEFT_GPU_COMPILER

constexpr int block = 256, each = 4;

template <class Body>
__global__ void range_kernel(int n, Body body) {
  for (int u = 0; u < each; ++u)
    if (const int i = (blockIdx.x * each + u) * block + threadIdx.x; i < n) body(i);
}

template <class Body>
void loop(int n, Body body) {
  range_kernel<<<(n - 1) / (block * each) + 1, block>>>(n, body);
}

static __global__ void dot_kernel(double* out, const double* a, const double* b, int n) {
  __shared__ double sums[block];
  double sum = 0;
  for (int i = blockIdx.x * block + threadIdx.x; i < n; i += gridDim.x * block) sum += a[i] * b[i];
  for (unsigned half = block / 2; half > 0; half /= 2) {
    sums[threadIdx.x] = sum;
    __syncthreads();
    if (threadIdx.x < half) sum += sums[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) atomicAdd(out, sum);
}

inline void dot(double* out, const double* a, const double* b, int n) {
  loop(1, [=] __device__(int) { *out = 0; });
  dot_kernel<<<4096, block>>>(out, a, b, n);
}

static __global__ void stencil_kernel(double* v, const double* u, int n) {
  const int i = 1 + blockIdx.x * 64 + threadIdx.x, j = 1 + blockIdx.y * 4 + threadIdx.y;
  for (int step = 0; step < each; ++step) {
    const int k = 1 + blockIdx.z * each + step, at = (k * n + j) * n + i;
    if (i < n - 1 && j < n - 1 && k < n - 1) v[at] = laplace(u + at, n, n * n);
  }
}

inline void stencil(double* v, const double* u, int n) {
  stencil_kernel<<<dim3((n - 1) / 64 + 1, (n - 1) / 4 + 1, (n - 1) / each + 1), dim3(64, 4)>>>(v, u,
                                                                                               n);
}

#else

template <class Body>
void loop(int n, Body body) {
#pragma omp parallel for simd num_threads(weft::num_threads()) firstprivate(body)
  for (int i = 0; i < n; ++i) body(i);
}

inline void dot(double* out, const double* a, const double* b, int n) {
  double sum = 0;
#pragma omp parallel for simd num_threads(weft::num_threads()) reduction(+ : sum)
  for (int i = 0; i < n; ++i) sum += a[i] * b[i];
  *out = sum;
}

inline void stencil(double* v, const double* u, int n) {
#pragma omp parallel for num_threads(weft::num_threads()) collapse(2)
  for (int k = 1; k < n - 1; ++k) {
    for (int j = 1; j < n - 1; ++j) {
      const int row = (k * n + j) * n;
#pragma omp simd
      for (int i = 1; i < n - 1; ++i) v[row + i] = laplace(u + row + i, n, n * n);
    }
  }
}

#endif

inline void gather(double* c, const double* a, const double* b, const int* index, int n) {
  loop(
      n, WEFT_LAMBDA(int i) { c[i] = a[index[i]] * b[index[i]]; });
}

inline void triad(double* c, const double* a, const double* b, int n) {
  loop(
      n, WEFT_LAMBDA(int i) { c[i] = a[i] + 3 * b[i]; });
}

inline void count(double* counts, int n) {
  loop(
      n, WEFT_LAMBDA(int i) { counts[i] += i; });
}

}  // namespace plain
