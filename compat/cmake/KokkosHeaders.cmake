# Writes those of Kokkos's public headers that name a part of a larger one. Each gives the whole.
function(_weft_kokkos_write_headers folder)
  set(parts
    Abort AnonymousSpace Array Assert Atomic BitManipulation Clamp Complex Concepts Core_fwd
    DetectionIdiom Crs ExecPolicy HostSpace Layout MathematicalConstants MathematicalFunctions
    MemoryTraits MinMax NumericTraits Pair Parallel Parallel_Reduce Printf Profiling_ProfileSection
    Profiling_ScopedRegion ReductionIdentity ScratchSpace Swap Timer UniqueToken Vectorization View
    hwloc)
  list(TRANSFORM parts PREPEND Kokkos_)
  foreach(name IN LISTS parts ITEMS impl/Kokkos_Error impl/Kokkos_Profiling)
    file(CONFIGURE OUTPUT "${folder}/${name}.hpp"
         CONTENT "#pragma once\n#include <Kokkos_Core.hpp>\n")
  endforeach()

  # Kokkos Kernels includes this one everywhere, and counts on standard headers that would slow
  # every other program's build if Kokkos_Core.hpp brought them.
  file(CONFIGURE OUTPUT "${folder}/impl/Kokkos_QuadPrecisionMath.hpp" CONTENT [[
#pragma once
#include <Kokkos_Core.hpp>
#include <functional>
#include <map>
#include <memory>
]])

  set(algorithms
    AdjacentDifference AdjacentFind AllOf AnyOf BeginEnd Copy CopyBackward CopyIf CopyN Count
    CountIf Distance Equal ExclusiveScan Fill FillN Find FindEnd FindFirstOf FindIf FindIfNot
    ForEach ForEachN Generate GenerateN InclusiveScan IsPartitioned IsSorted IsSortedUntil IterSwap
    LexicographicalCompare MaxElement MinElement MinMaxElement Mismatch Move MoveBackward NoneOf
    PartitionCopy PartitionPoint Reduce Remove RemoveCopy RemoveCopyIf RemoveIf Replace ReplaceCopy
    ReplaceCopyIf ReplaceIf Reverse ReverseCopy Rotate RotateCopy Search SearchN ShiftLeft
    ShiftRight Swap SwapRanges Transform TransformExclusiveScan TransformInclusiveScan
    TransformReduce Unique UniqueCopy)
  foreach(name IN LISTS algorithms)
    file(CONFIGURE OUTPUT "${folder}/std_algorithms/Kokkos_${name}.hpp"
         CONTENT "#pragma once\n#include <Kokkos_StdAlgorithms.hpp>\n")
  endforeach()
endfunction()
