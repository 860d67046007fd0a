if(WEFT_ENABLE_OPENMP)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
endif()

# The headers, with CMake's own GPU language, so that this build needs no launcher.
file(GLOB tests CONFIGURE_DEPENDS *.cpp)
if(WEFT_SAMPLE_TESTS)
  set(tests names.cpp)
endif()
weft_test_program(weft-compat-tests ${tests})
weft_device_sources(names.cpp)
target_include_directories(weft-compat-tests PRIVATE ${PROJECT_SOURCE_DIR}/compat/include)

# The routes by which a project of its own takes the drop-in.
function(weft_route_test route)
  add_test(NAME compat-${route} COMMAND ${CMAKE_COMMAND}
    -DROUTE=${route} -DSOURCE=${PROJECT_SOURCE_DIR} -DBUILD=${PROJECT_BINARY_DIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${route} -DCONFIG=$<CONFIG> "-DGENERATOR=${CMAKE_GENERATOR}"
    -DCXX=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS}"
    "-DLAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}" -DNVCC=${CMAKE_CUDA_COMPILER}
    "-DAMD=${CMAKE_HIP_ARCHITECTURES}" -DHOST=$<TARGET_PROPERTY:weft,WEFT_HOST_SPACE>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/routes.cmake)
endfunction()

if(CMAKE_CROSSCOMPILING)
  return()
elseif(WEFT_ENABLE_HIP)
  # Projects of Kokkos name hipcc as their compiler, and must link what it built.
  if(CMAKE_CXX_COMPILER MATCHES "hipcc$")
    weft_route_test(hip-package)
    weft_route_test(hip-subdirectory)
  endif()
  return()
endif()
weft_route_test(package)
weft_route_test(subdirectory)
if(WEFT_ENABLE_CUDA)
  weft_route_test(wrapper)
endif()
