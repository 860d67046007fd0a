# Also a project of its own: cmake -S examples -B build -DCMAKE_PREFIX_PATH=<where Weft is installed>
cmake_minimum_required(VERSION 3.22)
project(WeftExamples LANGUAGES CXX)

if(NOT TARGET Weft::weft)
  find_package(Weft REQUIRED)
endif()

add_executable(heat heat.cpp)
weft_device_sources(heat.cpp)
target_link_libraries(heat PRIVATE Weft::weft)

# These check their own results, at sizes that their tiles do not divide.
foreach(name matmul transpose wavefront)
  add_executable(${name} ${name}.cpp)
  weft_device_sources(${name}.cpp)
  target_link_libraries(${name} PRIVATE Weft::weft)
  if(WEFT_BUILD_TESTS)
    weft_warnings(${name})
    add_test(NAME example-${name} COMMAND ${name})
    set_tests_properties(example-${name} PROPERTIES SKIP_REGULAR_EXPRESSION "no [A-Z]+ GPU was found")
  endif()
endforeach()
if(WEFT_BUILD_TESTS)
  add_test(NAME example-transpose-aligned COMMAND transpose 1004 716)
  set_tests_properties(example-transpose-aligned PROPERTIES
                       SKIP_REGULAR_EXPRESSION "no [A-Z]+ GPU was found")
endif()

if(WEFT_ENABLE_OPENCL OR Weft_ENABLE_OPENCL)
  add_executable(opencl_rows opencl_rows.cpp)
  target_link_libraries(opencl_rows PRIVATE Weft::weft)
endif()

if(WEFT_ENABLE_MPI OR Weft_ENABLE_MPI)
  add_executable(heat3d_mpi heat3d_mpi.cpp)
  weft_device_sources(heat3d_mpi.cpp)
  target_link_libraries(heat3d_mpi PRIVATE Weft::weft)
endif()
