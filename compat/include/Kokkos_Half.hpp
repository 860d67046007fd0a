// half_t and bhalf_t, which are part of the core.
#pragma once

#include <Kokkos_Core.hpp>
