# Stands where a project adds Kokkos's source tree: builds Weft as the Kokkos_* options say.
cmake_minimum_required(VERSION 3.22)
project(Kokkos LANGUAGES CXX)

# This folder may be reached through a symbolic link.
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" compat)

option(Kokkos_ENABLE_SERIAL "The Serial execution space, which Weft always has" ON)
option(Kokkos_ENABLE_OPENMP "Make OpenMP the default host execution space" OFF)
option(Kokkos_ENABLE_THREADS "Make Threads the default host execution space" OFF)
option(Kokkos_ENABLE_CUDA "Make Cuda the default execution space" OFF)
foreach(device HIP SYCL OPENMPTARGET OPENACC HPX)
  if(Kokkos_ENABLE_${device})
    message(FATAL_ERROR "Kokkos_ENABLE_${device} is on, but Weft's drop-in for Kokkos builds for "
                        "SERIAL, OPENMP, THREADS and CUDA only")
  endif()
endforeach()

include("${compat}/cmake/KokkosTarget.cmake")

if(NOT TARGET Weft::weft)
  set(WEFT_ENABLE_OPENMP ${Kokkos_ENABLE_OPENMP})
  set(WEFT_ENABLE_CUDA ${Kokkos_ENABLE_CUDA})
  if(NOT Kokkos_ENABLE_OPENMP AND NOT Kokkos_ENABLE_THREADS)
    set(WEFT_DEFAULT_SERIAL ON)
  endif()
  if(Kokkos_ENABLE_CUDA)
    _weft_kokkos_requested_gpus(gpus)
    if(gpus)
      set(CMAKE_CUDA_ARCHITECTURES ${gpus})
    endif()
    if(NOT CMAKE_CUDA_HOST_COMPILER AND NOT CMAKE_CXX_COMPILER MATCHES "nvcc_wrapper$")
      set(CMAKE_CUDA_HOST_COMPILER "${CMAKE_CXX_COMPILER}")
    endif()
    if(NOT DEFINED CMAKE_CUDA_COMPILER_LAUNCHER AND CMAKE_CXX_COMPILER_LAUNCHER)
      set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
    endif()
  endif()
  cmake_path(GET compat PARENT_PATH weft)
  add_subdirectory("${weft}" weft)
  # Kokkos copies in templates, which a project's own flags optimise; Weft copies in its library.
  target_compile_options(weft PRIVATE $<$<CONFIG:>:-O2>)
endif()

_weft_kokkos_variables()
# Where Kokkos is a subproject, every directory sees its variables.
foreach(name IN LISTS _weft_kokkos_names)
  if(NOT DEFINED CACHE{${name}} OR NOT name MATCHES "^Kokkos_(ENABLE|ARCH)_")
    set(${name} "${${name}}" CACHE INTERNAL "")
  endif()
endforeach()

_weft_kokkos_write_headers("${CMAKE_CURRENT_BINARY_DIR}/include")
set(Kokkos_INCLUDE_DIRS_RET "${compat}/include" "${CMAKE_CURRENT_BINARY_DIR}/include"
    CACHE INTERNAL "")
_weft_kokkos_target("${compat}/bin" "${Kokkos_INCLUDE_DIRS_RET}" GLOBAL)
add_library(kokkos ALIAS Kokkos::kokkos)
kokkos_compilation(GLOBAL)
