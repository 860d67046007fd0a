target_include_directories(weft PRIVATE ${CMAKE_CURRENT_LIST_DIR})
weft_sources(foreign.cpp npy.cpp npy_header.cpp tensor.cpp)

if(WEFT_ENABLE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3.0 COMPONENTS CXX)
  if(NOT MPI_FOUND)
    message(FATAL_ERROR "WEFT_ENABLE_MPI needs MPI 3 or later. On Debian it is in libopenmpi-dev; "
                        "elsewhere, put mpicxx on the PATH, or set MPI_HOME.")
  endif()
  weft_sources(mpi/all_reduce.cpp mpi/courier.cpp mpi/grid.cpp mpi/halo.cpp mpi/host_batch.cpp
               mpi/links.cpp mpi/message.cpp mpi/packing.cpp mpi/session.cpp mpi/wire.cpp)
  if(WEFT_GPU)
    weft_sources(mpi/gpu_batch.cpp)
    weft_device_sources(${CMAKE_CURRENT_LIST_DIR}/mpi/gpu_batch.cpp)
  endif()
  target_link_libraries(weft PUBLIC MPI::MPI_CXX)
endif()
