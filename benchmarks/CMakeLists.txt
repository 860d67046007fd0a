find_package(CLI11 2 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

# For files that no clock ever runs over. Optimising them would double the time of the build.
function(weft_bench_untimed)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -O0)
endfunction()

# All but the command line, so that the tests can link it. An archive would drop the subcommands,
# which nothing names: they register themselves.
add_library(weft-bench-core OBJECT check.cpp counts.cpp gpu_runner.cpp host_runner.cpp workload.cpp)
weft_device_sources(gpu_runner.cpp)
weft_bench_untimed(counts.cpp main.cpp workload.cpp)
weft_warnings(weft-bench-core)
target_include_directories(weft-bench-core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(weft-bench-core PUBLIC Weft::weft PRIVATE nlohmann_json::nlohmann_json)
file(GLOB parts CONFIGURE_DEPENDS */sources.cmake)
foreach(part IN LISTS parts)
  include(${part})
endforeach()

add_executable(weft-bench main.cpp)
weft_warnings(weft-bench)
target_link_libraries(weft-bench PRIVATE weft-bench-core CLI11::CLI11)
set_target_properties(weft-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(BUILD_SHARED_LIBS)
  file(RELATIVE_PATH libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_property(TARGET weft-bench APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${libraries}")
endif()
install(TARGETS weft-bench)

# Weft's loops beside plain ones. These are for Weft's developers, and are not installed.
function(weft_overhead_program name source)
  add_executable(${name} ${source})
  weft_warnings(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_link_libraries(${name} PRIVATE Weft::weft ${ARGN})
endfunction()

if(WEFT_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  weft_overhead_program(weft-overhead overhead.cpp OpenMP::OpenMP_CXX)
  # clang warns of a plain loop that asks for vectors and gets none.
  target_compile_options(weft-overhead PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
endif()
if(WEFT_GPU)
  weft_device_sources(overhead_gpu.cpp)
  weft_overhead_program(weft-overhead-gpu overhead_gpu.cpp)
endif()
add_subdirectory(nests)
if(WEFT_ENABLE_MPI)
  add_subdirectory(mpi)
endif()
