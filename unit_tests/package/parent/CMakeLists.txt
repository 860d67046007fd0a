# A simulation code that builds Weft with itself: fetched from URL, or from its folder weft/.
cmake_minimum_required(VERSION 3.22)
project(Parent LANGUAGES CXX)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

if(URL)
  include(FetchContent)
  FetchContent_Declare(Weft GIT_REPOSITORY ${URL} GIT_TAG main
                       SOURCE_DIR ${PROJECT_SOURCE_DIR}/weft BINARY_DIR ${PROJECT_BINARY_DIR}/weft)
  FetchContent_MakeAvailable(Weft)
else()
  add_subdirectory(weft)
endif()
if(TARGET weft-bench OR TARGET weft-tests OR COMMAND kokkos_check OR
   EXISTS ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
  message(FATAL_ERROR "a subdirectory should bring the library alone")
endif()

add_executable(heat heat.cpp)
weft_device_sources(heat.cpp)
target_link_libraries(heat PRIVATE Weft::weft)
