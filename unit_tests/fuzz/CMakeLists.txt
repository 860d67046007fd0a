# An ordinary build runs the targets on their seeds. scripts/fuzz sets WEFT_LIBFUZZER.
set(src ${PROJECT_SOURCE_DIR}/src)
set(interop ${PROJECT_SOURCE_DIR}/interop/src)
add_executable(weft-fuzz main.cpp)
weft_warnings(weft-fuzz)
set_target_properties(weft-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(weft-fuzz PRIVATE .. ${src} ${interop})
if(NOT WEFT_LIBFUZZER)
  target_compile_options(weft-fuzz PRIVATE -O0)
  target_link_libraries(weft-fuzz PRIVATE weft-bench-core)
  add_test(NAME fuzz-seeds COMMAND weft-fuzz)
  if(WEFT_ENABLE_OPENCL)
    weft_test_without_opencl(fuzz-seeds)
  else()
    target_sources(weft-fuzz PRIVATE ${src}/opencl/identify.cpp)
  endif()
  return()
endif()

# Only the parsers, and what computes with their results, are instrumented. The copies of the
# library's files take the place of those in its archive.
find_package(nlohmann_json 3.9 REQUIRED)
set(bench ${PROJECT_SOURCE_DIR}/benchmarks)
file(GLOB parsers CONFIGURE_DEPENDS ${bench}/analysis/*.cpp)
foreach(name framework/device framework/json framework/numbers framework/results framework/text
        pattern/grammar pattern/pattern pattern/request pattern/suite)
  list(APPEND parsers ${bench}/${name}.cpp)
endforeach()
list(APPEND parsers ${interop}/npy.cpp ${interop}/npy_header.cpp ${src}/local_rank.cpp
     ${src}/opencl/identify.cpp ${src}/setting_flags.cpp ${src}/setting_values.cpp
     ${src}/settings.cpp)
file(GLOB framework CONFIGURE_DEPENDS ${bench}/framework/*.cpp)
target_sources(weft-fuzz PRIVATE ${parsers} ${framework} ${bench}/counts.cpp ${bench}/workload.cpp)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
set_property(SOURCE main.cpp ${parsers} PROPERTY COMPILE_OPTIONS -O1 -g1 ${sanitizers})
target_compile_definitions(weft-fuzz PRIVATE WEFT_LIBFUZZER)
target_include_directories(weft-fuzz PRIVATE $<TARGET_PROPERTY:weft-bench-core,INCLUDE_DIRECTORIES>)
target_link_libraries(weft-fuzz PRIVATE Weft::weft nlohmann_json::nlohmann_json)
target_link_options(weft-fuzz PRIVATE ${sanitizers})
