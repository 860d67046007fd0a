# A project of its own, so that one source builds against Kokkos and against Weft's drop-in.
cmake_minimum_required(VERSION 3.22)
project(compare LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Kokkos REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS groups/*.cpp harness/*.cpp)
add_executable(compare ${sources})
target_include_directories(compare PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(compare PRIVATE Kokkos::kokkos)

add_executable(small small.cpp)
target_link_libraries(small PRIVATE Kokkos::kokkos)

# What scripts/compare needs to configure Weft alike, and to name in its report.
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/found.txt
     "folder=${Kokkos_DIR}\nversion=${Kokkos_VERSION}\nweft_version=${Weft_VERSION}\n"
     "devices=${Kokkos_DEVICES}\noptions=${Kokkos_OPTIONS}\n")
