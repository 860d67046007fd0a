# Runs HEAT under LAUNCH, which ends in the flag for the number of ranks. The last line of its
# output must not depend on that number, nor on the threads.
foreach(ranks 1 2 3 4 8)
  math(EXPR threads "1 + ${ranks} % 2")
  execute_process(COMMAND ${LAUNCH} ${ranks} ${FLAGS} ${HEAT} 21 30 --weft-num-threads=${threads}
                  RESULT_VARIABLE status OUTPUT_VARIABLE text ERROR_VARIABLE text)
  string(REGEX MATCH "heat [^\n]*, bits [0-9a-f]+" result "${text}")
  if(ranks EQUAL 1)
    set(first "${result}")
  endif()
  if(NOT status EQUAL 0 OR NOT result OR NOT result STREQUAL first)
    message("${text}")
    message(FATAL_ERROR "on ${ranks} ranks, expected success and '${first}'")
  endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/../support/expect.cmake)
expect(fails "2 ranks cannot share 1 x 1 x 1 cells" ${LAUNCH} 2 ${FLAGS} ${HEAT} 1)
