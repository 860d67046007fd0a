if(TARGET weft-bench-tests)
  target_sources(weft-bench-tests PRIVATE ${CMAKE_CURRENT_LIST_DIR}/pattern.cpp)
  weft_bench_untimed(${CMAKE_CURRENT_LIST_DIR}/pattern.cpp)
endif()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pattern)
add_test(NAME weft-bench-pattern
         COMMAND ${CMAKE_COMMAND} -DBENCH=${bench}
                 -P ${CMAKE_CURRENT_LIST_DIR}/command_line.cmake
         WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/pattern)
set_tests_properties(weft-bench-pattern PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
