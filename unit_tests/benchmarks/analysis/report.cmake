# Runs `weft-bench report` as a user does, in a folder where it may write.
include(${CMAKE_CURRENT_LIST_DIR}/results.cmake)

prints("report --help" "--output" "Roofline: stream" "survey")

# holds(<files> <count> <regular expression>): the page of those files matches so many times.
function(holds files count pattern)
  prints("report ${files} -o page.html" "^Wrote page.html")
  file(READ page.html page)
  string(REPLACE ";" "," page "${page}")
  string(REGEX MATCHALL "${pattern}" found "${page}")
  list(LENGTH found length)
  if(NOT length EQUAL count)
    message(SEND_ERROR "The report of ${files} has '${pattern}' ${length} times, not ${count}")
  endif()
endfunction()

foreach(device cpu gpu0)
  result(stride read [["elements": 1048576, "stride": 1]] device ${device} median 0.125)
  result(stride read [["elements": 1048576, "stride": 256]] device ${device} median 2)
endforeach()
write_results(stride.json)
set(gather [["scalar": "float", "rounds"]])
result(gather gather "${gather}: 1, \"unroll\": 1, \"distance\": 1024" flops 1e9)
result(gather gather "${gather}: 1, \"unroll\": 1, \"distance\": 16777216" flops 1e9 median 4)
result(gather gather "${gather}: 1, \"unroll\": 2, \"distance\": 1024" flops 3e9)
result(gather gather "${gather}: 8, \"unroll\": 2, \"distance\": 1024" flops 7e9)
result(gather gather "${gather}: 8, \"unroll\": 4, \"distance\": 1024" flops 9e9)
result(latency chase [["bytes": 4096, "steps": 1]] bytes 0 items 5e8)
result(latency chase [["bytes": 8388608, "steps": 2]] bytes 0 items 1e7)
write_results(gather.json)

set(both "stride.json gather.json")
holds("${both}" 2 "class=\"device\"")
holds("${both}" 5 "<svg")
holds("${both}" 2 "<title>8.00 GB/s: read elements=1048576 stride=1<")
holds("${both}" 1 "<title>100 ns per load: chase")
holds("${both}" 1 "100 ns / load")
holds("${both}" 1 ">80%<")
# 2^20 elements at stride 16 touch 4 MiB of lines, and 16 is midway from 1 to 256.
holds("${both}" 1 "translate\\(278.0 [^>]*>L2 4 MiB")
# A window of 1 MiB is midway from 8 KiB to 128 MiB.
holds("${both}" 1 "translate\\(278.0 [^>]*>L2 1 MiB")
holds("${both}" 1 "rounds=8</th><td></td><td[^>]*>7.00</td><td[^>]*30%[^>]*>9.00</td>")
# Only the scalars that have points get a roof.
holds("${both}" 1 ">200 in float<")
holds("${both}" 0 "[0-9] in double</text")
holds("${both}" 0 "<script|https?:|src=|href=|url\\(|[ \"(-]nan|[ \"(-]inf")
holds("stride.json" 1 "Roofline: <code>weft-bench stream")

# All instances of a cache hold all arrays: 4 MiB is midway from 1 MiB to 16 MiB.
result(stream triad [["elements": 1]] bytes 1048576)
result(stream triad [["elements": 16]] bytes 16777216)
write_results(sizes.json)
holds(sizes.json 1 "translate\\(278.0 [^>]*>L2 4 MiB")

# A case that is measured again starts another column.
file(COPY_FILE gather.json again.json)
holds("${both} again.json" 3 "class=\"device\"")
holds("${both} again.json" 1 "\"device\"><h3>cpu: Some CPU \\(again.json\\)")

# Every text of a file stays text, in elements and in attributes.
set(name [[</title><b x='\">&lt]])
set(complete false)
foreach(n 1 2)
  result(gather "${name}" "\"${name}\": \"${name}\", \"unroll\": ${n}, \"distance\": 1" flops 1)
  result(stride "${name}" "\"scalar\": \"${name}\", \"stride\": ${n}" flops 1)
endforeach()
result("${name}" "${name}" "" bytes 1e30 flops 1e-30 median 1e-30)
write_results(hostile.json)
holds(hostile.json 0 "<b |x='|&lt")
holds(hostile.json 1 "<summary>&#60,/title&#62,&#60,b x=&#39,&#34,&#62,&#38,lt: 1 case")
holds(hostile.json 1 "hostile.json: this run ended early")

# A failure leaves the old page.
write_results(empty.json)
file(WRITE kept.html "old")
refuses("report empty.json -o kept.html" "hold no results")
refuses("report stride.json absent.json -o kept.html" "absent.json")
file(READ kept.html kept)
if(NOT kept STREQUAL "old")
  message(SEND_ERROR "A failed report changed its output file")
endif()
refuses("report stride.json -o ./stride.json" "would replace the input")
refuses("report stride.json -o absent/page.html" "absent/page.html")
refuses("report" "give a file")
prints("report stride.json -o -" "^<!DOCTYPE html>.*</html>\n$")
