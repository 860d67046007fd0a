weft_sources(chunks.cpp memory_pool.cpp misuse.cpp thread_copies.cpp view_kinds.cpp)
