# A simulation code that holds Weft as a subdirectory.
cmake_minimum_required(VERSION 3.22)
project(Parent LANGUAGES CXX)

add_subdirectory(../../.. weft)
if(TARGET weft-bench OR TARGET weft-tests OR COMMAND kokkos_check)
  message(FATAL_ERROR "a subdirectory should bring the library alone")
endif()

add_executable(heat ../../../examples/heat.cpp)
weft_device_sources(../../../examples/heat.cpp)
target_link_libraries(heat PRIVATE Weft::weft)
