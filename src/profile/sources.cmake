target_sources(weft PRIVATE profiling.cpp)
