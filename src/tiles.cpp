// The errors of tiles.
