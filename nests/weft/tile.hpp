// Tiles: blocks of a View that a team moves between memory, scratch and its threads' registers.
#pragma once

#include <weft/tile/buffer.hpp>
#include <weft/tile/grid.hpp>
#include <weft/tile/outer_product.hpp>
#include <weft/tile/tile.hpp>
#include <weft/weft.hpp>
