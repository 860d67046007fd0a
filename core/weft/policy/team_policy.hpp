// TeamPolicy: a league of teams, whose threads can wait for each other and share scratch memory.
#pragma once

#include <cstddef>
#include <weft/policy/loop.hpp>
#include <weft/policy/policy_traits.hpp>

namespace weft {

/// Leaves a team size or a vector length to Weft.
struct AUTO_t {
  constexpr AUTO_t operator()() const { return {}; }
};
inline constexpr AUTO_t AUTO{};

/// Which launch a size query is about.
struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};

namespace detail {

/// A policy may be named with a program's own space, which has no back end.
template <class Space>
concept GpuSpace = Space::backend == Backend::Gpu;

/// What a team's body takes. Each back end defines it.
template <class Space, bool OnGpu = GpuSpace<Space>>
class TeamMember;

/// A team policy as plain data.
struct League {
  static constexpr int automatic = -1;
  const char* label = "";
  Executor executor;
  int size = 0, team_size = automatic, vector_length = 1;
  std::size_t team_scratch[2] = {}, thread_scratch[2] = {};
  bool dynamic = false;
  int chunk = 0;

  /// All the scratch of one team.
  std::size_t scratch(int level) const {
    return team_scratch[level] + thread_scratch[level] * static_cast<std::size_t>(team_size);
  }
};

/// Returns the number, or throws Error unless it is from `least` to the greatest int.
int checked_team_number(const char* what, std::int64_t number, int least);
/// Returns the level, or throws Error unless it is 0 or 1 and the bytes are not negative.
int checked_scratch_level(int level, std::size_t bytes = 0);
/// A power of two up to the warp's width on a GPU; on the host, the number as it is.
int usable_vector_length(Executor executor, int wanted);
int most_vector_length(Backend backend);
std::size_t most_scratch(Backend backend, int level);
/// The scratch at level 0 that GPU teams are sized to: the usual most, unless one thread needs
/// more.
std::size_t room_for_scratch(Executor executor, std::size_t for_one_thread);

/// A GPU can run a block of this many threads whatever registers they use.
inline constexpr int always_fitting_threads = 256;

struct TeamSizes {
  int recommended, most;
};
/// The dispatch layer defines it. With a void `Pattern`, `most` is what suits any kernel.
template <class Pattern, class Reducer = void, class Policy, class Body>
TeamSizes team_sizes(const Policy& policy, const Body& body);

struct TeamBytes {
  std::size_t value;
};
struct ThreadBytes {
  std::size_t value;
};

template <class T>
concept SizeOrAuto = Extent<T> || std::is_same_v<T, AUTO_t>;

}  // namespace detail

/// Amounts of scratch, for set_scratch_size.
inline detail::TeamBytes PerTeam(std::size_t bytes) { return {bytes}; }
inline detail::ThreadBytes PerThread(std::size_t bytes) { return {bytes}; }

template <class... Traits>
class TeamPolicy : public detail::PolicyTraits<Traits...> {
 public:
  using traits = detail::PolicyTraits<Traits...>;
  using execution_policy = TeamPolicy;
  using execution_space = typename traits::execution_space;
  using member_type = detail::TeamMember<execution_space>;

  TeamPolicy() = default;

  /// Each thread has `vector_length` lanes. On a GPU that is rounded down to a power of two, and to
  /// vector_length_max(). A team size that the launch cannot have is an Error there.
  template <detail::Extent Size, detail::SizeOrAuto Team, detail::SizeOrAuto Vector = int>
  TeamPolicy(const execution_space& space, Size league_size, Team team_size,
             Vector vector_length = 1)
      : space_(space) {
    league_.size = detail::checked_team_number("league size", league_size, 0);
    if constexpr (detail::Extent<Team>)
      league_.team_size = detail::checked_team_number("team size", team_size, 1);
    if constexpr (detail::Extent<Vector>)
      league_.vector_length = detail::usable_vector_length(
          executor_of(space), detail::checked_team_number("vector length", vector_length, 1));
  }
  template <detail::Extent Size, detail::SizeOrAuto Team, detail::SizeOrAuto Vector = int>
  TeamPolicy(Size league_size, Team team_size, Vector vector_length = 1)
      : TeamPolicy(execution_space(), league_size, team_size, vector_length) {}
  template <class... Other>
  TeamPolicy(const TeamPolicy<Other...>& other)
      : space_(other.space()), league_(league_of(other)) {}

  const execution_space& space() const { return space_; }
  int league_size() const { return league_.size; }
  /// -1 for AUTO.
  int team_size() const { return league_.team_size; }
  int vector_length() const { return league_.vector_length; }
  int impl_vector_length() const { return vector_length(); }
  /// 1 if none is set, so that a program can divide by it.
  int chunk_size() const { return league_.chunk > 0 ? league_.chunk : 1; }
  TeamPolicy& set_chunk_size(int size) {
    league_.chunk = size;
    return *this;
  }

  /// Takes PerTeam(bytes), PerThread(bytes) or both. Level 0 is a GPU's shared memory; level 1 is
  /// larger and slower. A body may ask for more at level 0 through team_shmem_size(team_size).
  template <class... Amounts>
  TeamPolicy& set_scratch_size(int level, const Amounts&... amounts) {
    (set(level, amounts), ...);
    return *this;
  }
  std::size_t team_scratch_size(int level) const {
    return league_.team_scratch[detail::checked_scratch_level(level)];
  }
  std::size_t thread_scratch_size(int level) const {
    return league_.thread_scratch[detail::checked_scratch_level(level)];
  }
  std::size_t scratch_size(int level, int threads = -1) const {
    if (threads < 0) threads = team_size() > 0 ? team_size() : 1;
    return team_scratch_size(level) + thread_scratch_size(level) * threads;
  }

  /// The most that any launch can have for one team.
  static int scratch_size_max(int level) {
    return static_cast<int>(detail::most_scratch(execution_space::backend, level));
  }
  static int vector_length_max() { return detail::most_vector_length(execution_space::backend); }

  /// A team size that this body can be launched with, given this policy's scratch and vector
  /// length. A reducer may come before the tag.
  template <class Body, class Pattern>
  int team_size_max(const Body& body, const Pattern&) const {
    return detail::team_sizes<Pattern>(*this, body).most;
  }
  template <class Body, class Reducer, class Pattern>
  int team_size_max(const Body& body, const Reducer&, const Pattern&) const {
    return detail::team_sizes<Pattern, Reducer>(*this, body).most;
  }
  /// The size that AUTO gives.
  template <class Body, class... ReducerAndTag>
  int team_size_recommended(const Body& body, const ReducerAndTag&...) const {
    return detail::team_sizes<void>(*this, body).recommended;
  }

  friend detail::League league_of(const TeamPolicy& policy) {
    detail::League league = policy.league_;
    league.executor = executor_of(policy.space_);
    league.dynamic = detail::is_dynamic<TeamPolicy>;
    return league;
  }

 private:
  void set(int level, detail::TeamBytes bytes) {
    league_.team_scratch[detail::checked_scratch_level(level, bytes.value)] = bytes.value;
  }
  void set(int level, detail::ThreadBytes bytes) {
    league_.thread_scratch[detail::checked_scratch_level(level, bytes.value)] = bytes.value;
  }

  execution_space space_;
  detail::League league_;
};

template <class Space, class Size, class Team, class... Vector>
requires detail::OtherSpace<Space> TeamPolicy(Space, Size, Team, Vector...)
->TeamPolicy<Space>;

}  // namespace weft
