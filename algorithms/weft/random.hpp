// Random numbers: pools of XorShift generators, counter-based Philox, and fill_random.
#pragma once

#include <weft/random/fill.hpp>
#include <weft/random/philox.hpp>
#include <weft/random/pool.hpp>
#include <weft/random/rand.hpp>
