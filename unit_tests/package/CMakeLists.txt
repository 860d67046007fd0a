# The routes by which a project of its own takes Weft: from this build, or from the source.
set(installed package pkg-config)
set(from_source)
if(CMAKE_CXX_COMPILER MATCHES "hipcc$")
  list(APPEND installed hip-language)
elseif(NOT WEFT_GPU AND NOT WEFT_SAMPLE_TESTS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND installed archive)
  if(WEFT_DPKG_SHLIBDEPS)
    list(APPEND installed deb)
  endif()
  set(from_source subdirectory fetch)
endif()

foreach(script installed from_source)
  foreach(route IN LISTS ${script})
    add_test(NAME heat-by-${route} COMMAND ${CMAKE_COMMAND}
      -DROUTE=${route} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
      -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${route} -DCONFIG=$<CONFIG> "-DGENERATOR=${CMAKE_GENERATOR}"
      -DCXX=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}" -DNVCC=${CMAKE_CUDA_COMPILER}
      "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" -DTOOLCHAIN=${CMAKE_TOOLCHAIN_FILE}
      "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
      -DVERSION=${PROJECT_VERSION} -DGPU=${WEFT_GPU} -DOPENMP=${WEFT_ENABLE_OPENMP}
      -DBENCH=${WEFT_BUILD_BENCHMARKS} -P ${CMAKE_CURRENT_SOURCE_DIR}/${script}.cmake)
    # Installing writes a manifest into the build.
    set_tests_properties(heat-by-${route} PROPERTIES RESOURCE_LOCK install)
  endforeach()
endforeach()
