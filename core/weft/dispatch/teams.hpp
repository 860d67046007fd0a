// Launches over a TeamPolicy.
#pragma once

#include <weft/backend/host/team.hpp>
#include <weft/backend/host/threads.hpp>
#include <weft/dispatch/nested_loops.hpp>
#include <weft/dispatch/parallel_for.hpp>
#include <weft/dispatch/parallel_reduce.hpp>

#ifdef WEFT_ENABLE_GPU
#include <weft/backend/gpu/team_member.hpp>
#endif

namespace weft::detail {

/// Small blocks fill a multiprocessor evenly, and wait less at barriers.
inline constexpr int recommended_threads = 128;

/// The scratch that a body asks for by itself.
template <class Body>
std::size_t scratch_of([[maybe_unused]] const Body& body, [[maybe_unused]] int team_size) {
  if constexpr (requires { body.team_shmem_size(team_size); })
    return body.team_shmem_size(team_size);
  else if constexpr (requires { body.shmem_size(team_size); })
    return body.shmem_size(team_size);
  else
    return 0;
}

#ifdef WEFT_GPU_COMPILER
/// Whether the body names the one value that it reduces, and that value can be joined.
template <class Body, class Policy, class T>
concept NamesItsValue = !std::is_array_v<T> && Takes<const Body, Policy, TypeList<T&>> &&
                        (std::is_arithmetic_v<T> || has_join<Body, typename Policy::work_tag, T>);

/// Null for a reduction whose kernel depends on results that are not known here.
template <class Tag, class Reducer, class Policy, class Body>
const void* team_kernel() {
  using Walk = TeamWalk<Policy>;
  if constexpr (std::is_same_v<Tag, ParallelForTag>) {
    return kernel_address<Body, ForWork<Policy, Walk>>();
  } else if constexpr (is_reducer_v<Reducer>) {
    return kernel_address<Body, WorkFor<Policy, Walk, ByReducer<Reducer>>>();
  } else if constexpr (requires {
                         requires NamesItsValue<Body, Policy, typename Body::value_type>;
                       }) {
    using Reduction = decltype(reduction_by_body<typename Policy::work_tag, Body>(
        Destination<typename Body::value_type>()));
    return kernel_address<Body, WorkFor<Policy, Walk, Reduction>>();
  } else {
    return nullptr;
  }
}
#endif

template <class Tag, class Reducer, class Policy, class Body>
TeamSizes team_sizes(const Policy& policy, [[maybe_unused]] const Body& body) {
  const League league = league_of(policy);
  if constexpr (runs_on_debug_device<Policy>) {
    // Four threads show what a GPU's many would, and each costs time.
    return {4, concurrency(league.executor) / league.vector_length};
  } else if constexpr (!runs_on_gpu<Policy>) {
    return {1, available_threads(league.executor)};
  } else {
    constexpr int bound = Policy::launch_bounds::maxTperB;
    int threads = bound > 0 ? bound : always_fitting_threads;
#ifdef WEFT_GPU_COMPILER
    if constexpr (std::is_same_v<Tag, ParallelForTag> || std::is_same_v<Tag, ParallelReduceTag>) {
      if (const void* const kernel = team_kernel<Tag, Reducer, Policy, Body>())
        threads = most_threads_of(league.executor, kernel);
    }
#endif
    const auto scratch = [&](int size) {
      return policy.scratch_size(0, size) + scratch_of(body, size);
    };
    const std::size_t room = room_for_scratch(league.executor, scratch(1));
    int most = threads / league.vector_length;
    while (most > 1 && scratch(most) > room) --most;
    int recommended = recommended_threads / league.vector_length;
    while (recommended > most && recommended > 1) recommended /= 2;
    return {recommended, most};
  }
}

template <class... Traits>
struct Preparation<TeamPolicy<Traits...>> {
  /// Calls run(league, body), with the team size and the scratch settled.
  template <Pattern Kind, class Extras, class Body, class Run>
  static void run(const char* label, const TeamPolicy<Traits...>& policy, const Body& body,
                  const Run& launch) {
    League league = league_of(policy);
    league.label = label;
    if (league.team_size == League::automatic)
      league.team_size = team_sizes<void>(policy, body).recommended;
    if (const std::size_t own = scratch_of(body, league.team_size); own > 0)
      league.team_scratch[checked_scratch_level(0, own)] += own;
    using Space = typename TeamPolicy<Traits...>::execution_space;
    Capture capture;
    const CheckedLaunch<Space> check(label);
    const Watch watch(Kind, WEFT_DETAIL_KERNEL_TYPE(Body, typename TeamPolicy<Traits...>::work_tag),
                      league, capture);
    launch(league, ready_body<Space, false>(body, capture));
    check.finish(policy.space());
  }
};

}  // namespace weft::detail
