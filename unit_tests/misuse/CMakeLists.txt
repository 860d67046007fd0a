# What must not compile.
if(WEFT_GPU)
  return()
endif()
foreach(part core nest tile)
  add_test(NAME ${part}-misuse
           COMMAND ${CMAKE_COMMAND} -DCXX=${CMAKE_CXX_COMPILER}
                   "-DINCLUDES=$<TARGET_PROPERTY:weft,INTERFACE_INCLUDE_DIRECTORIES>"
                   -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${part}.hpp
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cmake)
endforeach()
