# Weft's MPI beside MPI by hand. It is for Weft's developers, and is not installed.
add_executable(weft-mpi-bench main.cpp)
weft_device_sources(main.cpp)
weft_warnings(weft-mpi-bench)
target_link_libraries(weft-mpi-bench PRIVATE Weft::weft)
set_target_properties(weft-mpi-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
