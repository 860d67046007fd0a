// How a league of teams maps to a grid of blocks.
#pragma once

#include <weft/backend/gpu/queue.hpp>
#include <weft/policy/team_policy.hpp>

namespace weft::detail {

struct TeamPlan {
  Grid grid;
  int league_size, lane_bits;
  char* large_scratch;
  std::size_t large_bytes;  ///< For each block.

  WEFT_FUNCTION std::size_t large_pitch() const { return (large_bytes + 255) / 256 * 256; }
};

/// Borrows the scratch of level 1 from the workspace. Throws Error if no block can have what the
/// league asks for.
TeamPlan plan_teams(const League& league, Workspace& workspace, unsigned most_blocks);

/// The most threads that a block of this kernel can have.
int most_threads_of(Executor executor, const void* kernel);

/// Throws Error if the kernel cannot have that grid, and lets it have more shared memory if it
/// must. `bound` is the first of its LaunchBounds.
void admit_teams(const League& league, const void* kernel, const Grid& grid, unsigned bound);

}  // namespace weft::detail
