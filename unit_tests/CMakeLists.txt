find_package(Catch2 REQUIRED)

add_library(weft-test-main OBJECT support/main.cpp)
weft_warnings(weft-test-main)
target_include_directories(weft-test-main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(weft-test-main PUBLIC Weft::weft Catch2::Catch2)

function(weft_test_program name)
  add_executable(${name} ${ARGN})
  weft_warnings(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE weft-test-main)
  if(WEFT_ENABLE_OPENMP)
    target_link_libraries(${name} PRIVATE OpenMP::OpenMP_CXX)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  # Tests start more threads than there are cores, and spinning ones would starve the rest.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
endfunction()

if(WEFT_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
endif()

file(GLOB loop_tests CONFIGURE_DEPENDS base/*.cpp copy/*.cpp dispatch/*.cpp view/*.cpp)
file(GLOB runtime_tests CONFIGURE_DEPENDS runtime/*.cpp)
file(GLOB checked_tests CONFIGURE_DEPENDS checked/*.cpp)
weft_device_sources(${loop_tests} ${checked_tests})

weft_test_program(weft-tests ${loop_tests} ${runtime_tests})
add_test(NAME weft-tests-big COMMAND weft-tests "[big]")
set_tests_properties(weft-tests-big PROPERTIES LABELS big RUN_SERIAL ON)

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/benchmarks/CMakeLists.txt AND WEFT_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
