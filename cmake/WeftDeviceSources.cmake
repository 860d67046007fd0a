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
  endif()
  unset(_weft_language)
endmacro()
