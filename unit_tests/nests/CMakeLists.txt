# What must not compile. The other tests of this folder are part of weft-tests.
if(WEFT_GPU)
  return()
endif()
foreach(part nest tile)
  add_test(NAME ${part}-misuse
           COMMAND ${CMAKE_COMMAND} -DCXX=${CMAKE_CXX_COMPILER}
                   "-DINCLUDES=$<TARGET_PROPERTY:weft,INTERFACE_INCLUDE_DIRECTORIES>"
                   -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${part}_misuse.hpp
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cmake)
endforeach()
