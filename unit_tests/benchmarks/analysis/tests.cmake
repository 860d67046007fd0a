foreach(part compare report)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/analysis-${part})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME weft-bench-${part}
           COMMAND ${CMAKE_COMMAND} -DBENCH=${bench}
                   -P ${CMAKE_CURRENT_LIST_DIR}/${part}.cmake
           WORKING_DIRECTORY ${folder})
endforeach()
