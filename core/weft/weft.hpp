// All of Weft's core.
#pragma once

#include <weft/atomic.hpp>
#include <weft/base/printf.hpp>
#include <weft/base/timer.hpp>
#include <weft/complex.hpp>
#include <weft/dispatch/parallel_for.hpp>
#include <weft/dispatch/parallel_reduce.hpp>
#include <weft/dispatch/parallel_scan.hpp>
#include <weft/math.hpp>
#include <weft/view.hpp>
