// simd<T>: a few numbers that one instruction works on.
#pragma once

#include <weft/simd/functions.hpp>
#include <weft/simd/memory.hpp>
#include <weft/simd/reductions.hpp>
#include <weft/simd/values.hpp>
#include <weft/simd/where.hpp>
