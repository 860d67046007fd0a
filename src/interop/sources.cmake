target_sources(weft PRIVATE
  interop/files.cpp
  interop/foreign.cpp
  interop/npy.cpp
  interop/npy_header.cpp
  interop/tensor.cpp)
