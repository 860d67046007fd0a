# Beside the checks of run.cmake, one for warnings and other exit statuses.
include(${CMAKE_CURRENT_LIST_DIR}/run.cmake)

# ends(<status> <arguments> <regular expression>...): each expression matches stdout or stderr.
function(ends expected arguments)
  separate_arguments(words UNIX_COMMAND "${arguments}")
  execute_process(COMMAND ${BENCH} ${words} RESULT_VARIABLE status
                  OUTPUT_VARIABLE both ERROR_VARIABLE both)
  foreach(pattern IN LISTS ARGN)
    if(NOT status EQUAL expected OR NOT both MATCHES "${pattern}")
      message(SEND_ERROR "'${arguments}' should end with ${expected} and print '${pattern}'. "
                         "Status ${status}:\n${both}")
    endif()
  endforeach()
endfunction()
