find_package(Catch2 REQUIRED)

add_library(weft-test-main OBJECT support/main.cpp)
weft_warnings(weft-test-main)
# Catch2 itself gains nothing from the optimiser, which would take half a minute.
target_compile_options(weft-test-main PRIVATE -O0)
target_include_directories(weft-test-main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(weft-test-main PUBLIC Weft::weft Catch2::Catch2)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(weft-test-main PUBLIC WEFT_TESTS_USE_CATCH2_V3)
endif()

if(WEFT_TESTS_ON_DEBUG_DEVICE)
  target_compile_definitions(weft-test-main PUBLIC WEFT_DEFAULT_DEBUG_DEVICE)
endif()

# What a test runs must be optimised, but lightly: the build is most of the time that tests take.
# nvcc warns of a second level, and optimises a GPU's code at any.
string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")

function(weft_test_program name)
  add_executable(${name} ${ARGN})
  weft_warnings(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE weft-test-main)
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)
  if(WEFT_ENABLE_OPENMP)
    target_link_libraries(${name} PRIVATE OpenMP::OpenMP_CXX)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  # Tests start more threads than there are cores, and spinning ones would starve the rest.
  # One asks for more memory than exists, which a sanitizer must refuse as malloc does.
  set(environment OMP_WAIT_POLICY=passive ASAN_OPTIONS=allocator_may_return_null=1
      TSAN_OPTIONS=allocator_may_return_null=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

# Sets `result` to a file that runs the target's program: in a cross build, through the emulator.
function(weft_runnable result target)
  set(file $<TARGET_FILE:${target}>)
  if(CMAKE_CROSSCOMPILING)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/emulated/$<CONFIG>/${target})
    file(GENERATE OUTPUT ${script} CONTENT "#!/bin/sh\nexec ${emulator} '${file}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(file ${script})
  endif()
  set(${result} ${file} PARENT_SCOPE)
endfunction()

if(WEFT_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
endif()
if(WEFT_SAMPLE_TESTS AND CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # Where threads meet, and where the runtime lays out memory itself.
  weft_test_program(weft-tests algorithms/reproducible_sum.cpp dispatch/teams.cpp
                    property/allocations.cpp runtime/host_copy.cpp runtime/host_sort.cpp
                    runtime/slabs.cpp runtime/solo.cpp runtime/start_up.cpp runtime/threads.cpp)
  return()
endif()
if(WEFT_SAMPLE_TESTS AND NOT WEFT_GPU)
  # What depends most on the compiler and the processor.
  weft_test_program(weft-tests algorithms/simd.cpp runtime/host_copy.cpp runtime/threads.cpp)
  add_subdirectory(package)
  return()
endif()
if(WEFT_ENABLE_OPENCL)
  add_subdirectory(opencl)
endif()
if(WEFT_ENABLE_MPI)
  add_subdirectory(mpi)
endif()
add_subdirectory(interop)
add_subdirectory(manual)
add_subdirectory(misuse)

file(GLOB loop_tests CONFIGURE_DEPENDS algorithms/*.cpp base/*.cpp containers/*.cpp copy/*.cpp
     dispatch/*.cpp nests/*.cpp property/boxes.cpp view/*.cpp)
file(GLOB runtime_tests CONFIGURE_DEPENDS property/allocations.cpp property/chains.cpp
     runtime/*.cpp)
file(GLOB checked_tests CONFIGURE_DEPENDS checked/*.cpp)
if(WEFT_SAMPLE_TESTS)
  # The kernels that depend most on a warp's width, and the runtime's start with no GPU.
  list(FILTER loop_tests INCLUDE REGEX "/dispatch/(parallel_scan|teams)\\.cpp$")
  list(FILTER runtime_tests INCLUDE REGEX "/start_up\\.cpp$")
  list(FILTER checked_tests INCLUDE REGEX "/checked\\.cpp$")
endif()
if(WEFT_ENABLE_HIP)
  list(APPEND loop_tests hip/spaces.cpp)
endif()
set_property(SOURCE property/allocations.cpp property/chains.cpp PROPERTY COMPILE_OPTIONS -O0)
weft_device_sources(${loop_tests} ${checked_tests})
set_property(SOURCE ${runtime_tests} APPEND PROPERTY COMPILE_DEFINITIONS WEFT_TESTS_OF_HOST)
if(CMAKE_CROSSCOMPILING)
  set_property(SOURCE containers/scatter_view.cpp runtime/start_up.cpp APPEND PROPERTY
               COMPILE_DEFINITIONS WEFT_TESTS_EMULATED)
endif()

weft_test_program(weft-tests ${loop_tests} ${runtime_tests})
add_test(NAME weft-tests-big COMMAND weft-tests "[big]")
set_tests_properties(weft-tests-big PROPERTIES LABELS big RUN_SERIAL ON)

if(NOT WEFT_GPU)
  # A program of its own, since the identities of Min and Max differ.
  weft_test_program(weft-finite-math-tests finite_math/reducers.cpp)
  target_compile_options(weft-finite-math-tests PRIVATE -ffinite-math-only)
endif()

weft_test_program(weft-checked-tests ${checked_tests})
target_compile_definitions(weft-checked-tests PRIVATE WEFT_CHECKED)
if(WEFT_GPU)
  set(ending ".*All tests passed")
  set(shell)
  if(WEFT_ENABLE_HIP)
    # There a trap ends the process, and ctest would fail on the signal.
    set(ending "")
    set(shell sh -c [["$0" "$1" || true]])
  endif()
  add_test(NAME gpu-bounds COMMAND ${shell} $<TARGET_FILE:weft-checked-tests> gpu-bounds)
  add_test(NAME gpu-space COMMAND ${shell} $<TARGET_FILE:weft-checked-tests> gpu-space)
  set_tests_properties(gpu-bounds PROPERTIES PASS_REGULAR_EXPRESSION
                       "View 'short': index .-12, 1. is out of bounds for extents 305 x 2${ending}")
  set_tests_properties(gpu-space PROPERTIES PASS_REGULAR_EXPRESSION
                       "View 'homely' is in host memory${ending}")
  set_tests_properties(gpu-bounds gpu-space PROPERTIES SKIP_REGULAR_EXPRESSION "No GPU found")
endif()

add_subdirectory(package)
if(WEFT_ENABLE_HIP)
  add_subdirectory(hip)
endif()
add_subdirectory(profile)
if(WEFT_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(NOT WEFT_ENABLE_CUDA AND NOT WEFT_ENABLE_HIP)
  add_subdirectory(emulation)
  if(WEFT_BUILD_BENCHMARKS)
    add_subdirectory(fuzz)
  endif()
endif()
