// Functions and constants of real numbers and of bits.
#pragma once

#include <weft/base/bit.hpp>
#include <weft/base/math.hpp>
#include <weft/base/min_max.hpp>
#include <weft/base/numbers.hpp>
#include <weft/base/numeric_traits.hpp>
