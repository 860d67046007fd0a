# Runs weft-bench as a user does: cmake -DBENCH=<program> -DGROUP=<group> -P command_line.cmake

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

set(number "[0-9]+\\.?[0-9]*")
set(cell " +${number} +[0-9]+%")

if(GROUP STREQUAL "arguments")
  prints("--help" "devices" "gather" "stride" "--device" "--weft-num-threads")
  prints("gather --help" "S N K D R U F" "--unroll" "md +2 100000 32 512 1000 8 2")
  prints("stride --help" "--strides" "--elements")
  prints("--version" "^weft-bench [0-9]")

  string(CONCAT line "^SNKDRUF: 4 1000 3 10 2 5 6 Time: ${number}s Bandwidth: ${number}GiB/s "
                     "GFlop/s: ${number} GGather/s: ${number}\n$")
  prints("gather 4 1000 3 10 2 5 6 --line" "${line}")
  prints("gather --line -S complex -N 1000 -K 3 -D 10 -R 2 -U 5 -F 6" "${line}")
  prints("--device cpu gather 4 1000 3 10 2 1 6 --unroll 5 --line --weft-num-threads=3" "${line}")
  prints("gather --preset md --repeats 1 --entities 600 --line -d cpu" "SNKDRUF: 2 600 32 512 1 8 2 ")

  refuses("gahter" "gahter")
  refuses("--fast" "--fast")
  refuses("--device" "--device")
  refuses("--device tpu" "no 'tpu'.*cpu")
  refuses("devices --device gpu99" "no 'gpu99'")
  refuses("devices --weft-num-threads=many" "many")
  refuses("gather 2 1000 1" "all seven.*got 3")
  refuses("gather 2 1000 1 1 1 1 1 1" "all seven.*got 8")
  refuses("gather 2 1000 1 1 1 1 1 --preset md" "--preset")
  refuses("gather --preset nope" "no 'nope'.*bandwidth")
  refuses("gather 2 -5 1 1 1 1 1" "N .* at least 1, not -5")
  refuses("gather 2 1e3 1 1 1 1 1" "N .*'1e3' is not a whole number")
  refuses("gather -U 9" "U .* at most 8")
  refuses("gather -N 99999999999999999999" "64 bits")
  refuses("gather 2 1000000000 1000000 1 1 1 1" "needs 4000024000000000 bytes")
  refuses("stride --strides 1,0" "at least 1")
  refuses("stride --elements 0" "at least 1")
  refuses("stride --elements 1000000000000000" "needs 16000000000000000 bytes")
elseif(GROUP STREQUAL "tables")
  prints("devices" "^cpu " "caches" "peak +${number} GB/s")
  prints("gather 1 5000 4 100 2 2 2" "\ncpu +${number}${cell} +${number} +${number}\n")
  prints("stride -s 1,5 -n 20000" "\n5${cell}${cell}${cell}${cell}\n"
         "\nLayoutLeft${cell}${cell}${cell}\nLayoutRight${cell}${cell}${cell}\n")
  prints("" "\ncpu +read +stride 1 [^\n]*${cell}\n" "\ncpu +gather md [^\n]*${cell}\n")
else()
  message(FATAL_ERROR "There is no group '${GROUP}'")
endif()
