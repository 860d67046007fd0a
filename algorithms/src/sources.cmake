set(here ${CMAKE_CURRENT_LIST_DIR})
target_include_directories(weft PRIVATE ${here})
weft_sources(digit_sums.cpp random.cpp rearrange.cpp std_algorithms.cpp
             sort/bin_sort.cpp sort/host_radix.cpp sort/sort.cpp)
# Without it, g++ does not vectorise trunc.
set_property(SOURCE ${here}/digit_sums.cpp PROPERTY COMPILE_OPTIONS -fno-trapping-math)
# It moves keys and values of many types as unsigned words.
set_property(SOURCE ${here}/sort/host_radix.cpp PROPERTY COMPILE_OPTIONS -fno-strict-aliasing)

if(WEFT_GPU)
  weft_sources(sort/gpu_radix.cpp)
  weft_device_sources(${here}/sort/gpu_radix.cpp)
endif()
