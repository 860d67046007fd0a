configure_file(${PROJECT_SOURCE_DIR}/cmake/config.hpp.in
               ${PROJECT_BINARY_DIR}/include/weft/config.hpp)

add_library(weft
  allocation.cpp
  array_result.cpp
  block_cache.cpp
  box_order.cpp
  errors.cpp
  files.cpp
  graph.cpp
  local_rank.cpp
  loop.cpp
  malloc.cpp
  physical_layout.cpp
  pins.cpp
  runtime.cpp
  setting_flags.cpp
  setting_values.cpp
  settings.cpp
  slabs.cpp
  teams.cpp
  unique_token.cpp
  base/address_lock.cpp
  base/complex_io.cpp
  base/timer.cpp
  host/cgroup.cpp
  host/parts.cpp
  host/solo.cpp
  host/teams.cpp
  host/thread_pool.cpp
  host/threads.cpp
  host/topology.cpp)
add_library(Weft::weft ALIAS weft)
weft_warnings(weft)
set_target_properties(weft PROPERTIES
  POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL ""
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
# Users' inlined code calls its internals, so it hides nothing, whatever a parent project does.
foreach(language CXX CUDA HIP)
  set_property(TARGET weft PROPERTY ${language}_VISIBILITY_PRESET)
endforeach()
target_compile_features(weft PUBLIC cxx_std_20)
target_include_directories(weft
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/algorithms>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/containers>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/nests>
         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/interop>
         $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# g++ vectorises a loop only if ten tests at run time can show that its arrays do not overlap. A
# body that writes three Views and reads three needs more. And a tight loop that happens to cross a
# cache line can take twice as long. clang-tidy would object to these flags.
set(plain_gnu "$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<NOT:$<BOOL:$<TARGET_PROPERTY:CXX_CLANG_TIDY>>>>")
set(tuning --param=vect-max-version-for-alias-checks=64 -falign-loops=32)
target_compile_options(weft INTERFACE "$<${plain_gnu}:${tuning}>")

find_package(Threads REQUIRED)
target_link_libraries(weft PRIVATE Threads::Threads)

# The one parallel region is in this library, so users' files need no OpenMP flag.
if(WEFT_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  target_link_libraries(weft PRIVATE OpenMP::OpenMP_CXX)
endif()

set(WEFT_HAS_HWLOC OFF PARENT_SCOPE)
if(WEFT_ENABLE_HWLOC)
  list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
  find_package(WeftHwloc)
  if(WeftHwloc_FOUND)
    set(WEFT_HAS_HWLOC ON PARENT_SCOPE)
    target_compile_definitions(weft PRIVATE WEFT_HAS_HWLOC)
    target_link_libraries(weft PRIVATE WeftHwloc::hwloc)
  endif()
endif()

if(WEFT_GPU)
  target_sources(weft PRIVATE gpu/devices.cpp gpu/failures.cpp gpu/graph_memory.cpp
                              gpu/graph_recording.cpp gpu/kernels.cpp gpu/teams.cpp
                              gpu/tiling.cpp gpu/timestamp.cpp gpu/workspace.cpp)
  set_target_properties(weft PROPERTIES
    WEFT_DEVICE_LANGUAGE ${WEFT_GPU}
    WEFT_DEVICE_ARCHITECTURES "${CMAKE_${WEFT_GPU}_ARCHITECTURES}"
    EXPORT_PROPERTIES "WEFT_DEVICE_LANGUAGE;WEFT_DEVICE_ARCHITECTURES")
else()
  target_sources(weft PRIVATE debug/kernels.cpp debug/memory.cpp debug/queue.cpp debug/teams.cpp
                              debug/transfer.cpp)
endif()
if(WEFT_ENABLE_CUDA)
  # CMake before 3.25.2 does not know that nvcc has C++20.
  target_compile_options(weft PUBLIC "$<$<COMPILE_LANGUAGE:CUDA>:-std=c++20;--extended-lambda>")
  if(BUILD_SHARED_LIBS)
    # The library asks about its users' kernels, which a runtime of its own would not know.
    target_link_libraries(weft PUBLIC CUDA::cudart)
    set_property(TARGET weft PROPERTY CUDA_RUNTIME_LIBRARY None)
    # CMake gives no run path to it when all of a program's files are nvcc's.
    set(run_path "LINKER:-rpath,$<TARGET_FILE_DIR:CUDA::cudart>")
    target_link_options(weft INTERFACE "$<$<LINK_LANGUAGE:CUDA>:$<HOST_LINK:${run_path}>>")
  else()
    target_link_libraries(weft PUBLIC CUDA::cudart_static)
  endif()
elseif(WEFT_ENABLE_HIP)
  target_compile_options(weft PUBLIC $<$<COMPILE_LANGUAGE:HIP>:-std=c++20>)
  target_include_directories(weft SYSTEM PRIVATE ${WEFT_ROCPRIM_INCLUDE_DIR})
  target_link_libraries(weft PUBLIC WeftHip::runtime)
endif()

include(copy/sources.cmake)
include(profile/sources.cmake)
include(opencl/sources.cmake)

# Adds files that lie beside the calling list to the library.
function(weft_sources)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
  target_sources(weft PRIVATE ${ARGN})
endfunction()
foreach(folder containers algorithms nests interop)
  include(${PROJECT_SOURCE_DIR}/${folder}/src/sources.cmake)
endforeach()

weft_install_pkg_config("${tuning}")
