// Execution spaces, memory spaces and raw memory.
#pragma once

#include <Kokkos_Macros.hpp>
#include <weft/weft.hpp>

namespace Kokkos {

using weft::AnonymousSpace, weft::NewInstance, weft::Serial, weft::SpaceAccessibility,
    weft::Threads;
using weft::DefaultExecutionSpace, weft::DefaultHostExecutionSpace, weft::Device;
using weft::HostSpace, weft::ScratchMemorySpace, weft::SharedHostPinnedSpace, weft::SharedSpace;
using weft::is_device, weft::is_execution_space, weft::is_memory_space, weft::is_space;
using weft::is_device_v, weft::is_execution_space_v, weft::is_memory_space_v, weft::is_space_v;
#ifdef WEFT_ENABLE_OPENMP
using weft::OpenMP;
#endif
#if defined(WEFT_ENABLE_CUDA)
using weft::Cuda, weft::CudaHostPinnedSpace, weft::CudaSpace, weft::CudaUVMSpace;
#elif defined(WEFT_ENABLE_HIP)
using weft::HIP, weft::HIPHostPinnedSpace, weft::HIPManagedSpace, weft::HIPSpace;
#endif

inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

namespace Experimental {
using weft::partition_space;
#ifdef WEFT_ENABLE_HIP
using weft::HIP, weft::HIPHostPinnedSpace, weft::HIPManagedSpace, weft::HIPSpace;
#endif
}  // namespace Experimental

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(const std::string& label, std::size_t bytes) {
  return weft::malloc<Space>(label, bytes);
}
template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::size_t bytes) {
  return weft::malloc<Space>(bytes);
}
template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_realloc(void* data, std::size_t bytes) {
  return weft::realloc<Space>(data, bytes);
}
template <class Space = DefaultExecutionSpace::memory_space>
void kokkos_free(void* data) {
  weft::free<Space>(data);
}

}  // namespace Kokkos
