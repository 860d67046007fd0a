// Markup that lets one function or lambda compile for the host and for a GPU.
#pragma once

#include <weft/config.hpp>

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_ENABLE_HIP)
#define WEFT_ENABLE_GPU
#endif

// DebugDevice relies on the checks.
#ifdef WEFT_DEFAULT_DEBUG_DEVICE
#ifdef WEFT_ENABLE_GPU
#error "WEFT_DEFAULT_DEBUG_DEVICE needs a build of Weft without CUDA and HIP"
#elif !defined(WEFT_CHECKED)
#define WEFT_CHECKED
#endif
#endif

// A GPU build also serves files that the host compiler compiles. They can do all but launch on
// the GPU. WEFT_GPU_COMPILER marks the other files, and WEFT_ON_DEVICE their device pass.
#if (defined(WEFT_ENABLE_CUDA) && defined(__CUDACC__)) || \
    (defined(WEFT_ENABLE_HIP) && defined(__HIP__))
#define WEFT_GPU_COMPILER
#endif
#if defined(WEFT_GPU_COMPILER) && (defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__))
#define WEFT_ON_DEVICE
#endif

#ifdef WEFT_GPU_COMPILER
#ifdef WEFT_ENABLE_HIP
#include <hip/hip_runtime.h>  // nvcc includes its counterpart by itself.
#endif
#define WEFT_FUNCTION __host__ __device__
#define WEFT_DEVICE __device__ __forceinline__
#else
#define WEFT_FUNCTION
#endif

#define WEFT_INLINE_FUNCTION WEFT_FUNCTION inline
#define WEFT_FORCEINLINE_FUNCTION WEFT_FUNCTION inline __attribute__((always_inline))
#define WEFT_LAMBDA [=] WEFT_FUNCTION
#define WEFT_CLASS_LAMBDA [ =, *this ] WEFT_FUNCTION
#define WEFT_RESTRICT __restrict__

// WEFT_IF_ON_HOST((statements)) and WEFT_IF_ON_DEVICE((statements)) keep code for one side only.
#define WEFT_DETAIL_UNWRAP(...) __VA_ARGS__
#ifdef WEFT_ON_DEVICE
#define WEFT_IF_ON_DEVICE(code) \
  { WEFT_DETAIL_UNWRAP code }
#define WEFT_IF_ON_HOST(code) \
  {}
#else
#define WEFT_IF_ON_DEVICE(code) \
  {}
#define WEFT_IF_ON_HOST(code) \
  { WEFT_DETAIL_UNWRAP code }
#endif

// Precedes a function of both sides that calls one of Weft's own lambdas of either side.
#if defined(WEFT_GPU_COMPILER) && defined(__NVCC__)
#define WEFT_DETAIL_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define WEFT_DETAIL_EITHER_SIDE
#endif

// Precedes a deduction guide that kernels use.
#if defined(WEFT_GPU_COMPILER) && !defined(__NVCC__)
#define WEFT_DETAIL_GUIDE WEFT_FUNCTION
#else
#define WEFT_DETAIL_GUIDE
#endif
