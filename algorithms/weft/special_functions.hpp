// The exponential integral, complex error functions, and Bessel functions of orders 0 and 1. All
// are computed in double. Comments cite NIST's Digital Library of Mathematical Functions, as DLMF.
#pragma once

#include <weft/special/bessel.hpp>
#include <weft/special/error_functions.hpp>
#include <weft/special/expint.hpp>
