# Checks on one run of the program ${BENCH}, for scripts that test its command line.

# prints(<arguments> <regular expression>...): succeeds, and each expression matches its stdout.
function(prints arguments)
  separate_arguments(words UNIX_COMMAND "${arguments}")
  execute_process(COMMAND ${BENCH} ${words}
                  RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  foreach(pattern IN LISTS ARGN)
    if(NOT status EQUAL 0 OR NOT out MATCHES "${pattern}")
      message(SEND_ERROR "'${arguments}' should print '${pattern}'. Status ${status}:\n${out}${err}")
    endif()
  endforeach()
endfunction()

# refuses(<arguments> <regular expression>): exits with 1, and prints only one line, on stderr.
function(refuses arguments pattern)
  separate_arguments(words UNIX_COMMAND "${arguments}")
  execute_process(COMMAND ${BENCH} ${words}
                  RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
  if(NOT status EQUAL 1 OR NOT out STREQUAL "" OR NOT err MATCHES "^weft-bench: [^\n]*\n$"
     OR NOT err MATCHES "${pattern}")
    message(SEND_ERROR "'${arguments}' should fail with '${pattern}'. Status ${status}:\n${out}${err}")
  endif()
endfunction()
