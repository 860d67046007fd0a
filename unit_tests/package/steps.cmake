# What the routes share. Each builds the heat example in WORK, and runs it.
include(${CMAKE_CURRENT_LIST_DIR}/../support/expect.cmake)

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})
set(ENV{CMAKE_CXX_COMPILER_LAUNCHER} "${LAUNCHER}")

# Configures and builds a project, on a machine as if without what tests and benchmarks need.
function(build_project source build)
  expect(passes "" ${CMAKE_COMMAND} -S ${source} -B ${build} -G ${GENERATOR}
         -DCMAKE_TOOLCHAIN_FILE=${TOOLCHAIN} -DCMAKE_CXX_COMPILER=${CXX} -DCMAKE_CXX_FLAGS=${FLAGS}
         -DCMAKE_CUDA_COMPILER=${NVCC} -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON
         -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON ${ARGN})
  expect(passes "" ${CMAKE_COMMAND} --build ${build} --target heat)
endfunction()

function(run_heat heat)
  expect(fails "usage" ${EMULATOR} ${heat} 0)
  execute_process(COMMAND ${EMULATOR} ${heat} 2 1 OUTPUT_QUIET ERROR_VARIABLE complaint)
  if(NOT GPU OR NOT complaint MATCHES "no ${GPU} GPU was found")
    expect(passes "centre 0\\.8648" ${EMULATOR} ${heat} 16 10)
  endif()
endfunction()

# Installs the build, with any further options, and moves the result to WORK/prefix.
function(install_and_move build)
  expect(passes "" ${CMAKE_COMMAND} --install ${build} --prefix ${WORK}/first ${ARGN})
  file(RENAME ${WORK}/first ${WORK}/prefix)
  expect(fails "^$" grep -rIlF -e ${SOURCE}/ -e ${build}/ ${WORK}/prefix)
endfunction()

# Builds and runs a copy of the examples' project with the Weft under `prefix`.
function(use_package prefix)
  file(COPY ${SOURCE}/examples DESTINATION ${WORK})
  build_project(${WORK}/examples ${WORK}/user -DCMAKE_PREFIX_PATH=${prefix})
  expect(passes "Weft_DIR:PATH=" grep -F Weft_DIR:PATH=${prefix}/ ${WORK}/user/CMakeCache.txt)
  run_heat(${WORK}/user/heat)
endfunction()
