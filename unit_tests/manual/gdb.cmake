# Prints the Views of debugged.cpp under a real gdb. Takes GDB, PRINTERS, PROGRAM and GPU.
set(commands "source ${PRINTERS}" "break stop_here" "run" "up")
set(lines)

# check(<command> <what it prints>): @ stands for any address.
function(check command text)
  set(commands ${commands} "${command}" PARENT_SCOPE)
  string(REPLACE ";" "," text "${text}")
  set(lines ${lines} "${text}" PARENT_SCOPE)
endfunction()

check("print grid" "View 'grid' (Right 2 x 3, strides 3, 1; host memory at @; 3 owners) = \
{(0, 0) = 0, (0, 1) = 1, (0, 2) = 2, (1, 0) = 10, (1, 1) = 11, (1, 2) = 12}")
check("print reference" "(Stride 2, strides 3; host memory at @; 3 owners) = {(0) = 1, (1) = 11}")
check("print scalar" "(Scalar; host memory at @; 3 owners) = {() = 12}")
check("print fixed" "View (Left 3 x 2, strides 1, 3; host memory at @; no owner) = \
{(0, 0) = 0, (0, 1) = 10, (1, 0) = 1, (1, 1) = 11, (2, 0) = 2, (2, 1) = 12}")
check("print unallocated" "View (Right 2, strides 1; no memory; no owner)\n")
check("print -elements 2 -- padded" "View 'cube' (Left 2 x 3 x 2, strides 1, 4, 12; \
host memory at @; 2 owners) = {(0, 0, 0) = 0, (0, 0, 1) = 0...}")
check("print layout" "= Left 2 x 3 x 2, strides 1, 4, 12, 8-byte elements at @\n")
check("print $weft_at(padded, 1, 1, 1)" "= 0.5\n")
check("print $weft_at(grid, 2, 0)" "has no element (2, 0)")
if(GPU)
  check("print anywhere" "View (Left 2, strides 1; GPU memory at @; no owner)\n")
else()
  check("print anywhere" "View (Right 2, strides 1; host memory at @; no owner) = {(0) = 0, (1) = 1}")
endif()

list(TRANSFORM commands PREPEND "--eval-command=")
execute_process(COMMAND ${GDB} --batch --nx ${commands} ${PROGRAM}
                OUTPUT_VARIABLE output ERROR_VARIABLE output)
string(REGEX REPLACE "0x[0-9a-f]+" "@" output "${output}")
# A CMake list cannot hold semicolons.
string(REPLACE ";" "," output "${output}")
foreach(line IN LISTS lines)
  string(FIND "${output}" "${line}" at)
  if(at EQUAL -1)
    message(FATAL_ERROR "gdb did not print: ${line}\n${output}")
  endif()
endforeach()
