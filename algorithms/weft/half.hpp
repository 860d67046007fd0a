// half_t and bhalf_t: floating-point numbers of 16 bits, with their functions and traits.
#pragma once

#include <weft/half/float16.hpp>
#include <weft/half/functions.hpp>
#include <weft/half/traits.hpp>
