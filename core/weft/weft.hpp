// All of Weft's core.
#pragma once

#include <weft/atomic.hpp>
#include <weft/base/printf.hpp>
#include <weft/base/timer.hpp>
#include <weft/complex.hpp>
#include <weft/dispatch/parallel_for.hpp>
#include <weft/dispatch/parallel_reduce.hpp>
#include <weft/dispatch/parallel_scan.hpp>
#include <weft/dispatch/teams.hpp>
#include <weft/dispatch/unique_token.hpp>
#include <weft/math.hpp>
#include <weft/space/malloc.hpp>
#include <weft/space/partition.hpp>
#include <weft/space/profiling.hpp>
#include <weft/view.hpp>
