# Runs `weft-bench pattern` as a user does, in a folder where it may write.
include(${CMAKE_CURRENT_LIST_DIR}/../ends.cmake)

set(quick "pattern --no-peak --min-time 0 -r 2")
set(cpu "${quick} --device cpu")
prints("pattern --help" "-d,--delta" "multiscatter +sparse" "UNIFORM:L:S" "nruns" "Limits: 16777216")

# Every device runs all five kernels, and each spelling of a flag works.
prints("${quick} -pMS1:8:4:20 --pattern-gather=1,0 -u 7,7 -k Gather,scatter,GS,multigather,multiscatter"
       "cpu +gather +MS1:8:4:20 +8 +8 +1 +1024 " "cpu +scatter" "cpu +gs +1,0 +7,7 +2 +8 +8 "
       "cpu +multigather +MS1:8:4:20 +1,0 +2 " "cpu +multiscatter +MS1:8:4:20 +7,7 +2 ")
prints("${quick} -p0,4096 -kscatter -bSerial -c -e9000 -j2 -w3 -nmine -z1024 -m0 -o0 -s7 -v3 -a \
        --atomic-writes --atomic-thread-fence --dense-buffers"
       "cpu +scatter +mine +0,4096 +2 +8 +3 +1024 +9000 +compressed +atomic +1 ")
prints("${cpu} -p 0 -d 1..4:x2 -l 1K,3 -t 1" "gather +0 +1 +1 +1 +1024 +1 " "gather +0 +1 +4 +1 +3 +1 ")

# Of a delta and a generator that sets one, the later wins.
prints("${cpu} -d 5 -p UNIFORM:4:3:NR" "NR +4 +12 +1 +1024 ")
prints("${cpu} -p UNIFORM:4:3:NR -d 5" "NR +4 +5 +1 +1024 ")
prints("${cpu} -d 5 -p UNIFORM:4:3" "4:3 +4 +5 +1 +1024 ")
prints("${cpu} -k gs -x 5 -y 6 -g UNIFORM:2:1:7 -u 0,1" "0,1 +2 +7 +6 +1024 ")

file(WRITE suite.json [=[[
  {"name": "=1+1", "pattern": [0, 1, 2, 3, 4, 5, 6, 7], "pattern-size": 4, "count": 100, "nruns": 3},
  {"kernel": "gs", "pattern-gather": "UNIFORM:8:1:NR", "pattern-scatter": "UNIFORM:8:2", "nruns": 1,
   "colour": "red"}]]=])
prints("pattern --no-peak --min-time 0 -b openmp -f suite.json --json"
       "\"value\": 3200" "\"samples\": 3" "\"value\": 131072" "\"samples\": 1")
prints("${cpu} -pFILE=suite.json --csv" ",\"?'=1\\+1")
ends(0 "${cpu} -f suite.json -l 5" "suite.json: .1.: the unknown key 'colour' is ignored"
     "--count has no effect on a suite")
prints("pattern --no-peak --min-time 0 -b openmp -f suite.json --samples 2 --csv"
       "pattern,gather[^\n]*,2,[0-9]+,warm")
refuses("pattern -f suite.json --json ./suite.json" "--json would replace the suite")
refuses("pattern -p 0 -b serial --device cpu" "--backend or --device, not both")
refuses("pattern -p 0 -r 2 --samples 3" "--runs or --samples, not both")

# A column counts characters, not bytes.
prints("${cpu} -p 0 -n Größe" " name     pattern" " Größe    0 ")

file(WRITE broken.json "[{\"pattern\": [1]},\n {\"pattern\" [2]}]")
refuses("pattern -f broken.json" "broken.json: line 2, column 13")
refuses("pattern -f absent.json" "absent.json")
refuses("pattern" "give a pattern with -p, or a suite with -f")
refuses("pattern -p 1,x" "--pattern: '1,x': an index must be")
refuses("pattern -p 1 -k gs" "gs needs a pattern-gather")
refuses("pattern -p 1 -l 0" "--count")
refuses("pattern -p 1 -b sycl" "--backend: choose from")
refuses("pattern -p 0 -d 1T -l 1K" "needs")
refuses("pattern -p 0 -d 1..200 -l 1..200" "limit of 10000 cases")
refuses("pattern -p UNIFORM:100000:1 -d 1..1000" "limit of 67108864 entries")
