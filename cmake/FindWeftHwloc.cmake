# Finds hwloc as the target WeftHwloc::hwloc, a name that no user's own finder takes.
find_path(WeftHwloc_INCLUDE_DIR hwloc.h)
find_library(WeftHwloc_LIBRARY hwloc)
mark_as_advanced(WeftHwloc_INCLUDE_DIR WeftHwloc_LIBRARY)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WeftHwloc REQUIRED_VARS WeftHwloc_LIBRARY WeftHwloc_INCLUDE_DIR)

if(WeftHwloc_FOUND AND NOT TARGET WeftHwloc::hwloc)
  add_library(WeftHwloc::hwloc UNKNOWN IMPORTED)
  set_target_properties(WeftHwloc::hwloc PROPERTIES
    IMPORTED_LOCATION "${WeftHwloc_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${WeftHwloc_INCLUDE_DIR}")
endif()
