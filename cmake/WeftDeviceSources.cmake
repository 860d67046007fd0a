# weft_device_sources(<file>...): compiles these files of the current directory with the GPU
# compiler if Weft has a GPU back end, and does nothing if it has none. A file needs it if it
# launches a loop on the GPU. A macro, since a function cannot enable a language.
macro(weft_device_sources)
  get_target_property(_weft_language Weft::weft WEFT_DEVICE_LANGUAGE)
  if(_weft_language)
    if(NOT DEFINED CMAKE_${_weft_language}_ARCHITECTURES)
      get_target_property(CMAKE_${_weft_language}_ARCHITECTURES Weft::weft
                          WEFT_DEVICE_ARCHITECTURES)
    endif()
    enable_language(${_weft_language})
    set_source_files_properties(${ARGN} PROPERTIES LANGUAGE ${_weft_language})
    _weft_set_missing_architectures(${_weft_language})
  endif()
  unset(_weft_language)
endmacro()

# A target that was made before the language was enabled has no architectures.
function(_weft_set_missing_architectures language)
  get_directory_property(targets BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(is_set TARGET ${target} PROPERTY ${language}_ARCHITECTURES SET)
    if(NOT is_set)
      set_property(TARGET ${target} PROPERTY ${language}_ARCHITECTURES
                   "${CMAKE_${language}_ARCHITECTURES}")
    endif()
  endforeach()
endfunction()
