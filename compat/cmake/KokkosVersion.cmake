# The version of Kokkos that the drop-in reports.

# Sets Kokkos_VERSION and its parts from WEFT_KOKKOS_VERSION, or else from `default`.
function(_weft_kokkos_version default)
  set(version "${default}")
  if(WEFT_KOKKOS_VERSION)
    set(version "${WEFT_KOKKOS_VERSION}")
  endif()
  if(NOT version MATCHES "^([1-9][0-9]?)\\.0?([0-9][0-9]?)(\\.0?([0-9][0-9]?))?$")
    message(FATAL_ERROR "WEFT_KOKKOS_VERSION must look like 4.6.02 or 5.1, but is '${version}'")
  endif()
  math(EXPR patch "0${CMAKE_MATCH_4}")
  set(Kokkos_VERSION_MAJOR ${CMAKE_MATCH_1} PARENT_SCOPE)
  set(Kokkos_VERSION_MINOR ${CMAKE_MATCH_2} PARENT_SCOPE)
  set(Kokkos_VERSION_PATCH ${patch} PARENT_SCOPE)
  set(Kokkos_VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${patch} PARENT_SCOPE)
endfunction()

if(NOT DEFINED _weft_kokkos_default_version)
  set(_weft_kokkos_default_version 4.6.02)
endif()
