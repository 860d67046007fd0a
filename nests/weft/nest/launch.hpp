// Launches the teams of a schedule: as a box loop on the host, and as a league on a GPU.
#pragma once

#include <weft/dispatch/teams.hpp>
#include <weft/nest/execute.hpp>
#include <weft/nest/lower.hpp>

namespace weft::detail::nests {

/// The root of every context, and its key. Only the host follows the pointers.
template <class Space>
struct Run {
  const char* label;
  const Space* space;
};
struct RunKey {};

/// Throws Error if `needed` exceeds `available`. `who` is "teams", "threads" or "lanes".
void require_enough(const char* label, const char* axis, const char* who, std::int64_t needed,
                    std::int64_t available);
/// The teams to start for so many iterations. Throws Error if `stated` is negative.
int count_teams(const char* label, std::int64_t iterations, int stated);
/// Throws Error unless a GPU's thread has all the lanes that were asked for.
void require_lanes(const char* label, int wanted, int granted);

template <class L, class In, class Context>
struct Teams {
  In in;
  L launch;
  Context outside;

  template <Level Who>
  WEFT_FORCEINLINE_FUNCTION Demand demand() const {
    return nests::demand_of<Who>(launch.inner, in, nests::at_start(launch.walks, in, outside));
  }
  WEFT_FORCEINLINE_FUNCTION TeamShape shape() const {
    return shape_for<decltype(L::kernel)>(demand<Level::Threads>(), demand<Level::Lanes>());
  }
};

template <class L, class In, class Context>
struct TeamsOnHost : Teams<L, In, Context> {
  template <class... Index>
  void operator()(Index... n) const {
    visit(this->launch.walks, nests::with<InLaunch>(this->outside, InLaunch()), n...);
  }

 private:
  template <class At, class... Unused>
  void visit(const Pack<>&, const At& at, Unused...) const {
    execute(this->launch.inner, this->in, at);
  }
  template <class Walk, class... Walks, class At, class Index, class... Rest>
  void visit(const Pack<Walk, Walks...>& walks, const At& at, Index n, Rest... rest) const {
    if (!follows_others<Walk> || walks.first.count(this->in, at) > 0)
      visit(walks.rest, walks.first.bind(this->in, at, n), rest...);
  }
};

template <class Space, class L, class In, class Context, class... Walks>
void launch_on_host(const Run<Space>& run, const Pack<Walks...>& walks,
                    const TeamsOnHost<L, In, Context>& teams) {
  constexpr int rank = greater(int{sizeof...(Walks)}, 1);
  static_assert(rank <= max_rank, "nest: teams can share out 8 axes at most");
  using Index = std::common_type_t<int, decltype(Walks().count(teams.in, teams.outside))...>;
  Array<std::int64_t, rank> lower = {}, upper = {1};
  const auto measure = [&](const auto& self, const auto& rest, int axis) {
    if constexpr (requires { rest.first; }) {
      upper[axis] = nests::extent(rest.first, teams.in, teams.outside);
      self(self, rest.rest, axis + 1);
    }
  };
  measure(measure, walks, 0);
  using Box = MDRangePolicy<Space, Rank<rank, Iterate::Right, Iterate::Right>, IndexType<Index>>;
  dispatch_for(run.label, Box(*run.space, lower, upper), teams);
}

#ifdef WEFT_GPU_COMPILER
template <bool Direct, class L, class In, class Context>
struct TeamsOnGpu : Teams<L, In, Context> {
  std::int64_t iterations;

  template <class Member>
  WEFT_DEVICE void operator()(const Member& launched) const {
    using Threads = Group<Level::Threads>;
    using Lanes = Group<Level::Lanes>;
    const TeamShape size = this->shape();
    const auto threads = static_cast<unsigned>(size.threads),
               lanes = static_cast<unsigned>(size.lanes);
    // The same member, but the compiler may know its shape, and so the mask of its lanes.
    int lane_bits = 0;
    for (unsigned below = 1; below < 64; below *= 2) lane_bits += below < lanes;
    const Member member(launched.league_rank(), launched.league_size(),
                        static_cast<int>(threadIdx.x), size.threads * size.lanes, lane_bits,
                        launched.team_shmem());
    const auto in_team =
        nests::with<OnGpu>(nests::with<InLaunch>(this->outside, InLaunch()), &member);
    const auto at =
        nests::with<Lanes>(nests::with<Threads>(in_team, Threads{threadIdx.x / lanes, threads}),
                           Lanes{threadIdx.x % lanes, lanes});
    if constexpr (Direct) {
      nests::execute_flat<true>(static_cast<unsigned>(member.league_rank()), this->launch.walks,
                                this->launch.inner, this->in, at);
    } else {
      for (std::int64_t n = member.league_rank(); n < iterations; n += member.league_size()) {
        if (n != member.league_rank()) member.team_barrier();  // It has the same shared memory.
        nests::execute_flat<true>(static_cast<std::uint64_t>(n), this->launch.walks,
                                  this->launch.inner, this->in, at);
      }
    }
  }
};
#endif

template <class K, bool Direct, class Inner, class... Walks, class In, class Context, class Space>
void launch_teams(const Launch<K, Direct, Inner, Walks...>& launch, const In& in, const Context& at,
                  const Run<Space>& run) {
  using L = Launch<K, Direct, Inner, Walks...>;
  Teams<L, In, Context> teams{in, launch, at};
  const std::int64_t iterations = nests::volume<true>(launch.walks, in, at);
  const int league = count_teams(run.label, iterations, launch.kernel.options.teams);
  const TeamShape shape = teams.shape();
  const Demand threads = teams.template demand<Level::Threads>(),
               lanes = teams.template demand<Level::Lanes>();
  if constexpr (Direct)
    require_enough(run.label, decltype(launch.walks.first)::axis::name::text, "teams", iterations,
                   league);
  require_enough(run.label, lanes.axis, "lanes", lanes.needed, shape.lanes);
  require_enough(run.label, threads.axis, "threads", threads.needed, shape.threads);

  if constexpr (!runs_on_gpu<Space>) {
    nests::launch_on_host(run, launch.walks, TeamsOnHost<L, In, Context>{std::move(teams)});
  } else {
    require_compiler_for<Space>();
#ifdef WEFT_GPU_COMPILER
    const TeamPolicy<Space, LaunchBounds<block_limit<K, Inner>>> policy(*run.space, league,
                                                                        shape.threads, shape.lanes);
    require_lanes(run.label, shape.lanes, policy.vector_length());
    dispatch_for(run.label, policy,
                 TeamsOnGpu<Direct, L, In, Context>{std::move(teams), iterations});
#endif
  }
  if (launch.kernel.options.wait) run.space->fence();
}

/// Only the host comes here.
WEFT_DETAIL_EITHER_SIDE
template <class K, bool Direct, class Inner, class... Walks, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Launch<K, Direct, Inner, Walks...>& launch,
                                       const In& in, const Context& at) {
  nests::launch_teams(launch, in, at, nests::find<RunKey>(at));
}

}  // namespace weft::detail::nests
