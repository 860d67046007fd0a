cmake_minimum_required(VERSION 3.22)
project(Weft VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Views and parallel loops for CPUs and GPUs")

option(WEFT_ENABLE_OPENMP "The OpenMP execution space" ON)
option(WEFT_ENABLE_CUDA "The Cuda execution space" OFF)
option(WEFT_ENABLE_HWLOC "Read the topology and bind threads with hwloc, where it is found" ON)
option(WEFT_BUILD_TESTS "Build the tests and examples (needs Catch2)" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_BUILD_BENCHMARKS "Build weft-bench (needs CLI11)" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_WARNINGS_AS_ERRORS "Stop at a warning in Weft's own code" OFF)

get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(PROJECT_IS_TOP_LEVEL AND NOT multi_config AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/WeftDeviceSources.cmake)
include(cmake/WeftWarnings.cmake)

if(WEFT_ENABLE_CUDA)
  include(cmake/WeftCuda.cmake)
endif()

add_subdirectory(src)
include(cmake/WeftInstall.cmake)

if(WEFT_BUILD_TESTS)
  enable_testing()
endif()
if(WEFT_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(WEFT_BUILD_TESTS)
  add_subdirectory(examples)
  add_subdirectory(unit_tests)
endif()
