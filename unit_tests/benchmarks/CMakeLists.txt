weft_test_program(weft-bench-tests check.cpp workload.cpp)
target_link_libraries(weft-bench-tests PRIVATE weft-bench-core)

# Every table measures the peak on arrays beyond the cache, which takes minutes unoptimised.
set(groups arguments)
if(CMAKE_BUILD_TYPE MATCHES "^Rel")
  list(APPEND groups tables)
endif()
foreach(group IN LISTS groups)
  add_test(NAME weft-bench-${group}
           COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:weft-bench> -DGROUP=${group}
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/command_line.cmake)
endforeach()
