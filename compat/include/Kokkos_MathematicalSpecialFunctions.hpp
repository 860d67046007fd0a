// The exponential integral, error functions and Bessel functions.
#pragma once

#include <Kokkos_Core.hpp>
