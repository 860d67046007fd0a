# Writes those of Kokkos's public headers that name a part of Kokkos_Core.hpp. Each gives the whole.
function(_weft_kokkos_write_headers folder)
  set(parts
    Abort Array Assert Atomic BitManipulation Clamp Complex Concepts Core_fwd DetectionIdiom
    Crs ExecPolicy HostSpace Layout MathematicalConstants MathematicalFunctions MemoryTraits MinMax
    NumericTraits Pair Parallel Parallel_Reduce Printf Profiling_ProfileSection
    Profiling_ScopedRegion ReductionIdentity ScratchSpace Swap Timer UniqueToken Vectorization View
    hwloc)
  list(TRANSFORM parts PREPEND Kokkos_)
  foreach(name IN LISTS parts ITEMS impl/Kokkos_Error impl/Kokkos_Profiling)
    file(CONFIGURE OUTPUT "${folder}/${name}.hpp"
         CONTENT "#pragma once\n#include <Kokkos_Core.hpp>\n")
  endforeach()
endfunction()
