# Builds Weft within the project parent/, by one ROUTE, with neither OpenMP nor hwloc.
cmake_minimum_required(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/steps.cmake)

# Both routes have the same paths below this, so ccache compiles the library for only one.
set(ENV{CCACHE_BASEDIR} ${WORK})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/parent/ ${SOURCE}/examples/heat.cpp DESTINATION ${WORK}/parent)
set(options -DWEFT_ENABLE_OPENMP=OFF -DWEFT_ENABLE_HWLOC=OFF)

# SOURCE may be no git checkout, and may hold builds and changes that are not committed.
file(GLOB parts ${SOURCE}/*)
list(FILTER parts EXCLUDE REGEX "/(\\.[^/]*|build)$")
foreach(part IN LISTS parts)
  cmake_path(IS_PREFIX part ${BUILD} holds_build)
  if(NOT holds_build AND NOT EXISTS ${part}/CMakeCache.txt)
    file(COPY ${part} DESTINATION ${WORK}/origin)
  endif()
endforeach()

if(ROUTE STREQUAL fetch)
  set(git git -C ${WORK}/origin -c user.name=Weft -c user.email= -c commit.gpgSign=false)
  expect(passes "" ${git} init --initial-branch=main)
  expect(passes "" ${git} add --all)
  expect(passes "" ${git} commit --no-verify --message=Weft)
  list(APPEND options -DURL=file://${WORK}/origin -DBUILD_SHARED_LIBS=ON)
else()
  file(RENAME ${WORK}/origin ${WORK}/parent/weft)
endif()
build_project(${WORK}/parent ${WORK}/build ${options})
run_heat(${WORK}/build/heat)

if(ROUTE STREQUAL fetch)
  # The parent installs the shared library too, which must then do without its build.
  install_and_move(${WORK}/build)
  file(REMOVE_RECURSE ${WORK}/build ${WORK}/parent)
  use_package(${WORK}/prefix)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" series ${VERSION})
  expect(passes "libweft\\.so\\.${series} => [^\n]*/prefix/" ldd ${WORK}/user/heat)
endif()
