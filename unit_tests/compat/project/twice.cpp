#include <Kokkos_Macros.hpp>

KOKKOS_RELOCATABLE_FUNCTION int twice(int x) { return 2 * x; }
