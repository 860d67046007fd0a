weft_sources(nests.cpp tiles.cpp)
