// The KOKKOS_* macros. Those that depend on an application's options come from Kokkos::kokkos.
#pragma once

#include <weft/base/macros.hpp>

/// Tells a program that this is Weft's drop-in.
#define KOKKOS_IS_WEFT

#ifndef KOKKOS_VERSION
#define KOKKOS_VERSION 40602
#endif
#ifndef KOKKOS_VERSION_MAJOR
#define KOKKOS_VERSION_MAJOR (KOKKOS_VERSION / 10000)
#define KOKKOS_VERSION_MINOR (KOKKOS_VERSION / 100 % 100)
#define KOKKOS_VERSION_PATCH (KOKKOS_VERSION % 100)
#endif
#define KOKKOS_DETAIL_VERSION(major, minor, patch) (10000 * (major) + 100 * (minor) + (patch))
#define KOKKOS_VERSION_EQUAL(...) (KOKKOS_VERSION == KOKKOS_DETAIL_VERSION(__VA_ARGS__))
#define KOKKOS_VERSION_LESS(...) (KOKKOS_VERSION < KOKKOS_DETAIL_VERSION(__VA_ARGS__))
#define KOKKOS_VERSION_LESS_EQUAL(...) (KOKKOS_VERSION <= KOKKOS_DETAIL_VERSION(__VA_ARGS__))
#define KOKKOS_VERSION_GREATER(...) (KOKKOS_VERSION > KOKKOS_DETAIL_VERSION(__VA_ARGS__))
#define KOKKOS_VERSION_GREATER_EQUAL(...) (KOKKOS_VERSION >= KOKKOS_DETAIL_VERSION(__VA_ARGS__))

// Programs take the one parallel host back end that is announced for the default.
#define KOKKOS_ENABLE_SERIAL
#if defined(WEFT_DEFAULT_SERIAL)
#elif defined(WEFT_ENABLE_OPENMP)
#define KOKKOS_ENABLE_OPENMP
#else
#define KOKKOS_ENABLE_THREADS
#endif
#if defined(WEFT_ENABLE_CUDA)
#define KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_CUDA_LAMBDA
#elif defined(WEFT_ENABLE_HIP)
#define KOKKOS_ENABLE_HIP
#endif
#define KOKKOS_ENABLE_COMPLEX_ALIGN
#define KOKKOS_ENABLE_CXX11_DISPATCH_LAMBDA
#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE
#if __cplusplus > 202002L
#define KOKKOS_ENABLE_CXX23
#else
#define KOKKOS_ENABLE_CXX20
#endif

#ifdef __NVCC__
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#endif
#if defined(__clang__)
#define KOKKOS_COMPILER_CLANG (__clang_major__ * 100 + __clang_minor__ * 10 + __clang_patchlevel__)
#elif defined(__GNUC__)
#define KOKKOS_COMPILER_GNU (__GNUC__ * 100 + __GNUC_MINOR__ * 10 + __GNUC_PATCHLEVEL__)
#endif

#define KOKKOS_FUNCTION WEFT_FUNCTION
#define KOKKOS_INLINE_FUNCTION WEFT_INLINE_FUNCTION
#define KOKKOS_FORCEINLINE_FUNCTION WEFT_FORCEINLINE_FUNCTION
#define KOKKOS_RELOCATABLE_FUNCTION WEFT_FUNCTION
#define KOKKOS_LAMBDA WEFT_LAMBDA
#define KOKKOS_CLASS_LAMBDA WEFT_CLASS_LAMBDA
#define KOKKOS_RESTRICT WEFT_RESTRICT
#define KOKKOS_IF_ON_HOST(code) WEFT_IF_ON_HOST(code)
#define KOKKOS_IF_ON_DEVICE(code) WEFT_IF_ON_DEVICE(code)
// Both GPU compilers work out where a defaulted function runs, and nvcc objects to being told.
#define KOKKOS_DEFAULTED_FUNCTION
#define KOKKOS_INLINE_FUNCTION_DELETED inline
#define KOKKOS_DEDUCTION_GUIDE WEFT_FUNCTION
#define KOKKOS_DEPRECATED [[deprecated]]
#define KOKKOS_DEPRECATED_WITH_COMMENT(comment) [[deprecated(comment)]]
#define KOKKOS_INVALID_INDEX (~std::size_t{0})

// Not part of Kokkos's interface, but programs use them.
#define KOKKOS_IMPL_CTOR_DEFAULT_ARG KOKKOS_INVALID_INDEX
#ifdef WEFT_GPU_COMPILER
#define KOKKOS_IMPL_HOST_FUNCTION __host__
#define KOKKOS_IMPL_DEVICE_FUNCTION __device__
#else
#define KOKKOS_IMPL_HOST_FUNCTION
#define KOKKOS_IMPL_DEVICE_FUNCTION
#endif
#define KOKKOS_IMPL_DISABLE_DEPRECATED_WARNINGS_PUSH()
#define KOKKOS_IMPL_DISABLE_DEPRECATED_WARNINGS_POP()
#define KOKKOS_IMPL_DISABLE_UNREACHABLE_WARNINGS_PUSH()
#define KOKKOS_IMPL_DISABLE_UNREACHABLE_WARNINGS_POP()
