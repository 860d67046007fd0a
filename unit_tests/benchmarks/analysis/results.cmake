# Writes results files with chosen figures, for the tests of compare and report.
include(${CMAKE_CURRENT_LIST_DIR}/../ends.cmake)

# result(<benchmark> <kernel> <parameters> [<key> <value>]...) adds one to those of the next file.
# The keys, and their defaults, are those that it sets first.
function(result benchmark kernel parameters)
  set(device cpu)
  set(bytes 1e9)
  set(flops 0)
  set(items 0)
  set(median 1)
  set(minimum "")  # The median.
  set(noise 0.01)
  set(cold false)
  while(ARGN)
    list(POP_FRONT ARGN key value)
    set(${key} ${value})
  endwhile()
  if(minimum STREQUAL "")
    set(minimum ${median})
  endif()
  string(CONFIGURE [=[{"benchmark": "@benchmark@", "kernel": "@kernel@", "device": "@device@",
    "parameters": {@parameters@}, "bytes": {"value": @bytes@, "counted": "all of @kernel@"},
    "flops": {"value": @flops@, "counted": ""}, "items": {"value": @items@, "counted": "load"},
    "timing": {"minimum_seconds": @minimum@, "median_seconds": @median@, "mean_seconds": @median@,
      "maximum_seconds": @median@, "noise": @noise@, "samples": 10, "batch": 1, "cold": @cold@,
      "clock": "wall", "stop": "noise"}}]=] text @ONLY)
  if(results)
    set(text "${results},\n${text}")
  endif()
  set(results "${text}" PARENT_SCOPE)
endfunction()

set(name "Some")
set(complete true)

# write_results(<path>) takes the results so far, and the variables `name` and `complete`.
macro(write_results path)
  file(CONFIGURE OUTPUT ${path} @ONLY CONTENT [=[{"format": "weft-bench", "version": 1,
    "date": "@name@ date", "arguments": ["@name@"], "seed": 0, "complete": @complete@,
    "build": {"weft": "1", "compiler": "@name@ compiler", "type": "Release", "flags": "@name@"},
    "machine": {"name": "@name@ node", "system": "@name@ system", "devices": [
      {"id": "cpu", "name": "@name@ CPU", "kind": "cpu", "backend": "@name@", "units": 4,
       "memory_bytes": 1e10, "caches": [{"level": 2, "bytes": 1048576, "instances": 4}],
       "peaks": {"bytes_per_second": 1e10, "float_flops_per_second": 2e11,
                 "double_flops_per_second": 1e11}},
      {"id": "gpu0", "name": "@name@ GPU", "kind": "gpu", "backend": "Cuda", "units": 1,
       "memory_bytes": 1e10, "caches": [],
       "peaks": {"bytes_per_second": null, "float_flops_per_second": null,
                 "double_flops_per_second": null}}]},
    "results": [@results@]}]=])
  set(results "")
endmacro()
