// Bits that threads set and test at once.
#pragma once

#include <Kokkos_Functional.hpp>
#include <weft/bitset.hpp>

namespace Kokkos {

using weft::Bitset, weft::ConstBitset, weft::deep_copy;

}  // namespace Kokkos
