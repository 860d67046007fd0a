# Compiles SOURCE with CXX and INCLUDES. Each statement with a comment behind it must give one error,
# a static_assert with that text, and there must be no others.
cmake_minimum_required(VERSION 3.22)

list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C
                        ${CXX} -std=c++20 -fsyntax-only ${INCLUDES} -x c++ ${SOURCE}
                ERROR_VARIABLE text)
string(REPLACE ";" "," text "${text}")
string(REGEX MATCHALL "error: [^\n]*" errors "${text}")
file(READ ${SOURCE} source)
string(REGEX MATCHALL "  // [^\n]*" wanted "${source}")
list(TRANSFORM wanted REPLACE "^  // " "")

foreach(message IN LISTS wanted)
  if(NOT errors MATCHES "static.assert[^;]*${message}")
    message(FATAL_ERROR "no static_assert said '${message}':\n${text}")
  endif()
endforeach()
list(LENGTH errors got)
list(LENGTH wanted want)
if(NOT got EQUAL want)
  message(FATAL_ERROR "${want} misuses gave ${got} errors:\n${text}")
endif()
