// A hash map or set for kernels.
#pragma once

#include <Kokkos_Bitset.hpp>
#include <Kokkos_Functional.hpp>
#include <weft/unordered_map.hpp>

namespace Kokkos {

using weft::create_mirror, weft::deep_copy;
using weft::UnorderedMap, weft::UnorderedMapInsertOpTypes, weft::UnorderedMapInsertResult;

inline constexpr unsigned UnorderedMapInvalidIndex = weft::detail::hashing::nowhere;

}  // namespace Kokkos
