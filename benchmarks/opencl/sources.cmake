if(WEFT_ENABLE_OPENCL)
  target_sources(weft-bench-core PRIVATE
                 opencl/devices.cpp opencl/opencl_runner.cpp opencl/queue.cpp opencl/sources.cpp)
  weft_bench_untimed(opencl/devices.cpp opencl/sources.cpp)
endif()
