# The drop-in for AMD GPUs. As with Kokkos, the project's C++ compiler compiles the kernels.

# AMD_GFX90A and its older spelling VEGA90A both mean gfx90a.
set(_weft_kokkos_amd_name "^(AMD_GFX|VEGA|NAVI)([0-9][0-9A-F]+)(_APU)?$")

function(_weft_kokkos_require_hip_compiler)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT CMAKE_CXX_COMPILER_ID STREQUAL "CrayClang" AND
     NOT CMAKE_HIP_COMPILER_LOADED)
    message(FATAL_ERROR "Weft's drop-in has HIP, for which ${CMAKE_CXX_COMPILER} cannot compile "
                        "kernels: configure afresh with -DCMAKE_CXX_COMPILER=hipcc or amdclang++")
  endif()
endfunction()

# The HIP architectures of the Kokkos_ARCH_* options that are on.
function(_weft_kokkos_requested_amd_gpus result)
  set(architectures)
  get_cmake_property(options VARIABLES)
  list(FILTER options INCLUDE REGEX "^Kokkos_ARCH_")
  foreach(option IN LISTS options)
    string(REPLACE "Kokkos_ARCH_" "" name ${option})
    if(${option} AND name MATCHES "${_weft_kokkos_amd_name}")
      string(TOLOWER gfx${CMAKE_MATCH_2} architecture)
      list(APPEND architectures ${architecture})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES architectures)
  list(SORT architectures)
  set(${result} "${architectures}" PARENT_SCOPE)
endfunction()

# Kokkos's names, old and new, for the given HIP architectures.
function(_weft_kokkos_amd_names result architectures)
  set(names)
  list(TRANSFORM architectures REPLACE "^gfx([0-9a-f]+).*" "\\1")
  string(TOUPPER "${architectures}" numbers)
  foreach(number IN LISTS numbers)
    list(APPEND names AMD_GFX${number})
    if(Kokkos_ARCH_AMD_GFX${number}_APU)
      list(APPEND names AMD_GFX${number}_APU)
    elseif(number MATCHES "^90[068A]$")
      list(APPEND names VEGA${number})
    elseif(number MATCHES "^(1030|1100)$")
      list(APPEND names NAVI${number})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Gives Kokkos::kokkos the flags for HIP. Files of CMake's HIP language get `host_flags`.
function(_weft_kokkos_add_hip host_flags)
  _weft_kokkos_require_hip_compiler()
  set(relocatable)
  if(HIP_RELOCATABLE_DEVICE_CODE IN_LIST Kokkos_OPTIONS)
    set(relocatable -fgpu-rdc)
  endif()
  _weft_hip_flags(offload "${Kokkos_HIP_ARCHITECTURES}")
  set(clang "$<COMPILE_LANG_AND_ID:CXX,Clang,CrayClang>")
  target_compile_options(Kokkos::kokkos INTERFACE "$<${clang}:-xhip;${offload};${relocatable}>"
                         "$<$<COMPILE_LANGUAGE:HIP>:${host_flags};${relocatable}>")

  # hipcc, told no architecture, asks the machine for one even to link.
  if(relocatable)
    # The link reads bitcode, so it needs this clang's own lld. Debian's default one is older.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${offload} -print-resource-dir
                    OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(resources MATCHES "^(.*)/lib/clang/[0-9.]+$")
      list(APPEND offload -B${CMAKE_MATCH_1}/bin)
    endif()
    list(APPEND offload -fgpu-rdc --hip-link)
  elseif(NOT CMAKE_CXX_COMPILER MATCHES "hipcc$")
    return()
  endif()
  # Unlike link options, these pass through a static library's private links in any project.
  foreach(flag IN LISTS offload)
    target_link_libraries(Kokkos::kokkos INTERFACE "$<$<LINK_LANGUAGE:CXX,HIP>:${flag}>")
  endforeach()
endfunction()
