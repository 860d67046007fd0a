# Tests that keep the manual true.
if(WEFT_SAMPLE_TESTS)
  return()
endif()

include(tutorial.cmake)

add_test(NAME reference COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
                                -P ${CMAKE_CURRENT_SOURCE_DIR}/reference.cmake)
add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSCRIPT=${PROJECT_SOURCE_DIR}/scripts/layers
         -DTREE=${CMAKE_CURRENT_BINARY_DIR}/layers -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

find_program(WEFT_GDB gdb)
if(NOT WEFT_GDB)
  weft_skip_without(gdb)
elseif(NOT CMAKE_CROSSCOMPILING)
  add_executable(weft-debugged debugged.cpp)
  weft_warnings(weft-debugged)
  target_compile_options(weft-debugged PRIVATE -O0 -g2)
  target_link_libraries(weft-debugged PRIVATE Weft::weft)
  add_test(NAME gdb-printers COMMAND ${CMAKE_COMMAND} -DGDB=${WEFT_GDB} -DGPU=${WEFT_GPU}
           -DPRINTERS=${PROJECT_SOURCE_DIR}/tools/weft_gdb.py -DPROGRAM=$<TARGET_FILE:weft-debugged>
           -P ${CMAKE_CURRENT_SOURCE_DIR}/gdb.cmake)
  # A gdb built without Python, or a container that forbids ptrace.
  if(NOT WEFT_TESTS_NEED_INTEROP)
    set_property(TEST gdb-printers PROPERTY SKIP_REGULAR_EXPRESSION "not[ \n]+supported;ptrace")
  endif()
endif()
