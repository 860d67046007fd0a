# A project as Kokkos's users write them: C++17, no CUDA language, and only .cpp files.
cmake_minimum_required(VERSION 3.16)
project(Application LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 17)

if(TREE)
  add_subdirectory(${TREE} kokkos)
  set(kokkos kokkos)
else()
  find_package(Kokkos ${REQUEST} REQUIRED ${COMPONENT})
  find_package(Kokkos REQUIRED ${COMPONENT})
  set(kokkos Kokkos::kokkos)
endif()

kokkos_check(DEVICES Serial ${DEVICE} OPTIONS complex_align)
kokkos_check(DEVICES Serial SYCL RETURN_VALUE has_sycl)
message(STATUS "version ${Kokkos_VERSION}, sycl ${has_sycl}, arch ${Kokkos_ARCH}.")

add_library(plain STATIC plain.cpp)
add_library(twice STATIC twice.cpp)
target_link_libraries(twice PUBLIC ${kokkos})
install(TARGETS twice EXPORT Application)
install(EXPORT Application DESTINATION lib)

add_executable(application main.cpp)
target_link_libraries(application PRIVATE twice plain)
# Flags that nvcc would misread.
target_compile_definitions(application PRIVATE LIST=1,2,3 "TEXT=\"a, b\"")
target_compile_options(application PRIVATE -Wall -Wextra -Wpedantic -Werror -O1 -Og -g1)
if(COMPONENT)
  kokkos_compilation(TARGET twice application)
endif()
