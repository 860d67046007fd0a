# Runs `weft-bench compare` as a user does, in a folder where it may write.
include(${CMAKE_CURRENT_LIST_DIR}/results.cmake)

prints("compare --help" "--threshold" "Exit status: 2" "missing, added")

result(stream copy [["elements": 8, "scalar": "float"]])
write_results(old.json)

# against(<status> <verdict> <options> <figures of the new result>...)
function(against status verdict options)
  result(stream copy [["scalar": "float", "elements": 8]] ${ARGN})
  write_results(new.json)
  ends(${status} "compare old.json new.json ${options}" "${verdict} +cpu stream copy elements=8")
endfunction()
against(0 "1.000 +1.4% +same" "")
against(0 "same" "" median 1.04)
against(2 "slower" "--threshold 3" median 1.04)
against(2 "0.800 +1.4% +slower" "" median 1.25)
against(0 "2.000 +1.4% +faster" "" median 0.5)
against(0 "noise" "" median 1.25 noise 0.2)
against(0 "noise" "" median 1.25 minimum 1.01)
against(0 "noise" "" median 1.15 noise null)
against(2 "slower" "" median 2 noise null)
against(1 "missing" "" cold true)
against(0 "same" "--ignore cache" cold true)
against(1 "missing" "" device gpu0)
against(0 "4.000 +1.4% +faster" "--ignore Device" device gpu0 median 0.25)

# Twice the work in twice the time is the same speed.
result(stream copy [["elements": 16, "scalar": "float"]] bytes 2e9 median 2)
write_results(larger.json)
ends(1 "compare old.json larger.json" "elements=16" "no case in common; --ignore")
ends(0 "compare old.json larger.json -i elements" "1.000 +1.4% +same")
ends(0 "compare old.json old.json -i elemnts" "no case has a parameter 'elemnts'")

# Repeated cases match in order, and devices do not mix.
result(stream add "")
result(stream add "" median 4)
result(stream add "" device gpu0 median 0.01)
write_results(three.json)
result(stream add "" device gpu0 median 0.0025)
result(stream add "")
set(complete false)
write_results(two.json)
ends(3 "compare three.json two.json" "4.00 s +- +- +- +missing" "ended early"
     "1 faster, 1 same, 1 missing. Geometric mean of the speeds: 2.000")
ends(2 "compare two.json three.json --changes" "case\n[^\n]* slower [^\n]*\n[^\n]* added [^\n]*\n\n")
refuses("compare two.json three.json --ignore device" "one device each")

file(WRITE broken.json "{\"format\": \"weft-bench\",\n  oops")
refuses("compare old.json broken.json" "broken.json: line 2")
refuses("compare old.json" "give two files")
refuses("compare old.json old.json --threshold much" "--threshold")

# What the program itself writes.
prints("pattern -p 0,1 -k gather,scatter -b serial -r 3 --min-time 0 --no-peak --json real.json" "cpu")
ends(0 "compare real.json real.json" "2 same")
