file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
target_sources(weft-bench-core PRIVATE ${sources})
weft_bench_untimed(${sources})
