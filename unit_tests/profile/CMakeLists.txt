# A sample of the tests has no need of these: no code of the profiler runs on a GPU.
if(WEFT_SAMPLE_TESTS)
  return()
endif()

add_library(weft-test-tool MODULE tool.cpp)
weft_warnings(weft-test-tool)
target_compile_features(weft-test-tool PRIVATE cxx_std_20)

weft_device_sources(programs.cpp)
weft_test_program(weft-profile-tests profiler.cpp programs.cpp tools.cpp)
target_compile_definitions(weft-profile-tests PRIVATE WEFT_TEST_TOOL="$<TARGET_FILE:weft-test-tool>")
add_dependencies(weft-profile-tests weft-test-tool)
