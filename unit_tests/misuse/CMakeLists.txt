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

# What must compile under UndefinedBehaviorSanitizer, where g++ evaluates less at compile time.
add_library(weft-sanitized-schedule OBJECT ${PROJECT_SOURCE_DIR}/examples/wavefront.cpp)
target_link_libraries(weft-sanitized-schedule PRIVATE Weft::weft)
target_compile_options(weft-sanitized-schedule PRIVATE -O0 -fsanitize=undefined)
set_property(TARGET weft-sanitized-schedule PROPERTY EXPORT_COMPILE_COMMANDS OFF)
