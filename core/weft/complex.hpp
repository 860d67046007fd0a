// Complex numbers and their functions.
#pragma once

#include <weft/base/complex.hpp>
#include <weft/base/complex_math.hpp>
