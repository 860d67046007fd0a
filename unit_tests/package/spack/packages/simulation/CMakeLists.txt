cmake_minimum_required(VERSION 3.16)
project(Simulation LANGUAGES CXX)

find_package(Kokkos 4.3.01 EXACT REQUIRED)
kokkos_check(DEVICES OpenMP OPTIONS DEBUG_BOUNDS_CHECK)
add_executable(simulation ../../../drop_in.cpp)
target_link_libraries(simulation PRIVATE Kokkos::kokkos)
install(TARGETS simulation)
