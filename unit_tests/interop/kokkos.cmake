# Tests against the Kokkos that find_package finds; Kokkos_ROOT names another. A Kokkos without this
# build's GPU would only repeat the host build's test, and none has a DebugDevice.
if(CMAKE_CROSSCOMPILING OR WEFT_TESTS_ON_DEBUG_DEVICE)
  return()
endif()
# Kokkos's own launcher would otherwise take over every target of the project.
find_package(Kokkos QUIET OPTIONAL_COMPONENTS separable_compilation)
if(NOT Kokkos_FOUND)
  weft_skip_without(Kokkos)
  return()
endif()
set(kokkos_gpu "")
foreach(gpu CUDA HIP)
  if(gpu IN_LIST Kokkos_DEVICES)
    set(kokkos_gpu ${gpu})
  endif()
endforeach()
if(NOT kokkos_gpu STREQUAL WEFT_GPU)
  message(STATUS "Not testing with Kokkos ${Kokkos_VERSION}, whose GPU back end is not Weft's")
  return()
endif()

weft_test_program(weft-kokkos-tests kokkos.cpp)
if(WEFT_ENABLE_CUDA AND NOT Kokkos_ENABLE_COMPILE_AS_CMAKE_LANGUAGE)
  # Kokkos's launcher gives C++ files to nvcc, which serves Weft's kernels too.
  kokkos_compilation(TARGET weft-kokkos-tests)
  # It does so only if the compiler comes first in the command, before any ccache.
  set_property(TARGET weft-kokkos-tests PROPERTY CXX_COMPILER_LAUNCHER "")
else()
  weft_device_sources(kokkos.cpp)
endif()
if(Kokkos_VERSION VERSION_GREATER_EQUAL 4)
  target_link_libraries(weft-kokkos-tests PRIVATE Kokkos::kokkos)
else()
  # In Debian 12's Kokkos, that target names a folder that does not exist.
  target_include_directories(weft-kokkos-tests SYSTEM PRIVATE ${Kokkos_INCLUDE_DIRS})
  target_link_libraries(weft-kokkos-tests PRIVATE ${Kokkos_LIBRARIES})
endif()
add_test(NAME kokkos-ends-first COMMAND weft-kokkos-tests "[ends-kokkos]")
# The test is of memory that is left allocated on purpose.
set_property(TEST kokkos-ends-first PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
