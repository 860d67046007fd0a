# Runs scripts/compare as a user does, with a program built on Weft on both sides:
# cmake -DPART=<part> -DSCRIPT=<script> -DPROGRAM=<cases> -DFAULTS=<faults> -DWORK=<folder> -P ...
include(${CMAKE_CURRENT_LIST_DIR}/../support/expect.cmake)

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

function(stage program)
  file(CREATE_LINK ${program} ${WORK}/weft SYMBOLIC)
  file(CREATE_LINK ${program} ${WORK}/kokkos SYMBOLIC)
  file(WRITE ${WORK}/build.txt "info Kokkos: none\n")
endfunction()

set(run ${SCRIPT} --run ${WORK})
set(cell " [0-9.]+ \\|")

if(PART STREQUAL "cases")
  stage(${PROGRAM})
  expect(passes "\\| everyday \\| 24 \\|.*\\| gather \\| 40 \\|" ${run} --quick --raw ${WORK}/raw)
  execute_process(COMMAND ${run} --list OUTPUT_FILE ${WORK}/names)
  file(STRINGS ${WORK}/names listed)
  file(STRINGS ${WORK}/raw measured REGEX "^weft ")
  list(TRANSFORM measured REPLACE "^weft ([^ ]+) ([^ ]+) .*" "\\1/\\2")
  if(NOT listed STREQUAL measured)
    message(FATAL_ERROR "the cases are ${listed}, but these were measured: ${measured}")
  endif()
  expect(passes "\\| 2d_3b \\|${cell}${cell}${cell} [0-9]+% \\| [0-9]+% \\|\n"
         ${SCRIPT} --report ${WORK}/raw)

  expect(passes "^(long_body/[a-z]+\n)+$" ${run} --list long_body)
  expect(passes "^(gather/[a-z_0-9]+\n)+$" ${run} --list gather)
  expect(passes "^everyday/minloc\nreductions/minloc_f32\n$" ${run} --list minloc)
  expect(passes "^copies/2d_1b\neveryday/fill\n$" ${run} --list everyday/fill copies/2d_1b)
elseif(PART STREQUAL "faults")
  foreach(fault "last_element failed: element 1000 of 1001" "beyond_tolerance failed: element 1000"
          "nan failed: element 1000 of 1001 is -?nan" "scalar failed: the result is 2, not 3"
          "idle_scan failed: element 1 of 10" "unchecked failed: it did not check"
          "unmeasured failed: it measured nothing")
    string(REGEX MATCH "^[a-z_]+" name "${fault}")
    expect(fails "^faults/${fault}[^\n]*\n$" ${FAULTS} --scale 0.001 faults/${name})
  endforeach()
  expect(passes "^faults +sound +[0-9.]+ us\n$" ${FAULTS} --scale 0.001 faults/sound)

  stage(${FAULTS})
  expect(fails "\\| sound \\|.*Failed:.. faults/nan on weft" ${run} --quick faults/nan faults/sound)
  expect(fails "\\| after \\|${cell}${cell}.*Failed:.. crash/sudden on kokkos" ${run} --quick crash)
elseif(PART STREQUAL "report")
  file(WRITE ${WORK}/raw "info GPU: A & B\n"
       "kokkos everyday gain 900 us\nweft everyday gain 100 us\n"
       "kokkos everyday gain 800 us\nweft everyday gain 1000 us\n"
       "kokkos everyday loss 10 us\nweft everyday loss 20 us\n"
       "kokkos everyday level 100 us\nweft everyday level 104 us\n"
       "kokkos everyday level_too 104 us\nweft everyday level_too 100 us\n"
       "kokkos copies both 50 us 10\nweft copies both 10 us 9\nweft copies alone 7 us 7\n")
  foreach(line "- GPU: A & B" "| gain | 800 | 100 | 8.00 |" "| everyday | 4 | 1.41 | loss 0.50 |"
          "| both | 50 | 10 | 5.00 | 20% | 90% |" "| alone | failed | 7 |  |  | 100% |"
          "| copies | 2 | 5.00 | none |")
    string(REPLACE "|" "\\|" line "${line}")
    expect(passes "${line}\n" ${SCRIPT} --report ${WORK}/raw --svg ${WORK}/chart.svg)
  endforeach()
  # The axis runs from 0.5 to 8 over 530 pixels, so a factor of two is 132.5 long.
  string(CONCAT chart "mean 1.41<.*>A &amp. B.*>gain<[^\n]*\n<rect x=\"272.5\"[^\n]*width=\"397.5\""
                      ".*>level<.*>loss<[^\n]*\n<rect x=\"140.0\"[^\n]*width=\"132.5\".*</svg>")
  expect(passes "${chart}" ${CMAKE_COMMAND} -E cat ${WORK}/chart.svg)
elseif(PART STREQUAL "arguments")
  expect(fails "does not hold the programs" ${run})
  stage(${PROGRAM})
  expect(passes "KOKKOS_PREFIX.*--rounds" ${SCRIPT} --help)
  expect(fails "name the prefix of an installed Kokkos" ${SCRIPT})
  expect(fails "there is no folder" ${SCRIPT} ${WORK}/absent)
  expect(fails "no KokkosConfig.cmake under" ${SCRIPT} ${WORK})
  expect(fails "holds no results" ${SCRIPT} --report ${WORK}/build.txt)
  expect(fails "unknown argument '--fast'" ${run} --fast)
  expect(fails "--rounds needs a value" ${run} --rounds)
  expect(fails "--rounds takes .* not '0'" ${run} --rounds 0)
  expect(fails "--scale takes .* not '0.5x'" ${run} --scale 0.5x)
  expect(fails "--gather-scale takes .* not '2'" ${run} --gather-scale 2)
  expect(fails "--raw cannot write" ${run} --raw ${WORK}/absent/raw)
  expect(fails "--svg needs cases of the everyday group" ${run} --svg ${WORK}/chart.svg copies)
  expect(fails "no case matches 'sotr'" ${run} sort sotr)
  expect(fails "cannot time compiles" ${run} compile)
  expect(fails "no options for the build" ${run} -DWEFT_ENABLE_HWLOC=OFF)
  expect(fails "--scale takes .* not 'nan'" ${PROGRAM} --scale nan)
  expect(fails "--scale needs a value" ${PROGRAM} --scale)
  expect(fails "unknown option '--fast'" ${PROGRAM} --fast)
else()
  message(FATAL_ERROR "There is no part '${PART}'")
endif()
