// Launching a league of teams on a GPU.
#pragma once

#include <weft/backend/gpu/for.hpp>
#include <weft/backend/gpu/reduce.hpp>
#include <weft/backend/gpu/team_member.hpp>
#include <weft/backend/gpu/team_plan.hpp>

namespace weft::detail {

template <class Policy>
struct TeamWalk {
  // With no bound stated, the team size is not known to the compiler.
  static constexpr unsigned max_threads = Policy::launch_bounds::maxTperB;
  static constexpr unsigned min_blocks = Policy::launch_bounds::minBperSM;
  TeamPlan plan;

  WEFT_DEVICE bool contributes() const { return (threadIdx.x & ((1U << plan.lane_bits) - 1)) == 0; }

  template <class Body, class Extras, class Visit>
  WEFT_DEVICE void for_each(const Visit& visit) const {
    extern __shared__ __attribute__((aligned(64))) char fast_scratch[];
    for (unsigned rank = blockIdx.x; rank < static_cast<unsigned>(plan.league_size);
         rank += gridDim.x) {
      if (rank != blockIdx.x) __syncthreads();  // The last rank used the same scratch.
      TeamMember<typename Policy::execution_space> member(
          static_cast<int>(rank), plan.league_size, static_cast<int>(threadIdx.x),
          static_cast<int>(blockDim.x), plan.lane_bits,
          ScratchAccess::on_lines<ScratchMemorySpace<typename Policy::execution_space>>(
              {fast_scratch, plan.grid.shared_bytes,
               plan.large_scratch + blockIdx.x * plan.large_pitch(), plan.large_bytes}));
      visit(member);
    }
  }
};

template <class Policy, class Body>
void gpu_for(const League& league, const Body& body) {
  using Work = ForWork<Policy, TeamWalk<Policy>>;
  Workspace workspace(activate(league.executor));
  const Work work{{plan_teams(league, workspace, vendor::max_blocks)}};
  admit_teams(league, kernel_address<Body, Work>(), work.plan.grid, Work::max_threads);
  if (league.size > 0) launch_kernel(workspace.queue(), league.label, work.plan.grid, body, work);
}

template <class Policy, class Body, class Reduction>
void gpu_reduce(const League& league, const Body& body, const Reduction& reduction) {
  // Enough to balance uneven work, and few enough for the last one to join quickly.
  constexpr unsigned most_blocks = 4096;
  Workspace workspace(activate(league.executor));
  const TeamWalk<Policy> walk{plan_teams(league, workspace, most_blocks)};
  admit_teams(league, kernel_address<Body, WorkFor<Policy, TeamWalk<Policy>, Reduction>>(),
              walk.plan.grid, walk.max_threads);
  launch_reduction<Policy>(workspace, league.label, walk, walk.plan.grid, body, reduction);
}

}  // namespace weft::detail
