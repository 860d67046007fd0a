// What a member of a team can do, written once over the few things that a back end supplies:
//   team_rank, team_size, team_barrier
//   lane_rank, lane_count, lane_barrier      a thread's vector lanes; the host has one
//   scan_threads(value, before, join)        on entry the caller's value and the identity; on
//   return scan_lanes(value, before, join)          the join of all, and the join of those before
//   it share_from_thread(value, rank), share_from_first_lane(value)
#pragma once

#include <weft/base/atomic.hpp>
#include <weft/policy/reducers.hpp>
#include <weft/policy/team_policy.hpp>

namespace weft {

template <class T>
inline constexpr bool is_team_handle_v = false;
template <class Space, bool OnGpu>
inline constexpr bool is_team_handle_v<detail::TeamMember<Space, OnGpu>> = true;
template <class T>
inline constexpr bool is_team_handle_v<const T> = is_team_handle_v<T>;
template <class T>
struct is_team_handle : std::bool_constant<is_team_handle_v<T>> {};

namespace detail {

template <class T>
concept TeamHandle = is_team_handle_v<T>;

/// All threads of a team make each team_* call together, and each gets the result.
template <class Member, class Space>
class TeamMemberBase {
 public:
  using execution_space = Space;
  using scratch_memory_space = ScratchMemorySpace<Space>;
  using team_handle = Member;

  WEFT_FUNCTION TeamMemberBase(int league_rank, int league_size,
                               const scratch_memory_space& scratch)
      : league_rank_(league_rank), league_size_(league_size), scratch_(scratch) {}

  WEFT_FUNCTION int league_rank() const { return league_rank_; }
  WEFT_FUNCTION int league_size() const { return league_size_; }

  WEFT_FORCEINLINE_FUNCTION const scratch_memory_space& team_shmem() const {
    return team_scratch(0);
  }
  WEFT_FORCEINLINE_FUNCTION const scratch_memory_space& team_scratch(int level) const {
    return detail::ScratchAccess::select(scratch_, level, 1, 0);
  }
  WEFT_FORCEINLINE_FUNCTION const scratch_memory_space& thread_scratch(int level) const {
    return detail::ScratchAccess::select(scratch_, level, self().team_size(), self().team_rank());
  }

  template <class T>
  WEFT_FUNCTION void team_broadcast(T& value, int source) const {
    self().share_from_thread(value, source);
  }
  /// Every thread calls change(value) first.
  template <class Change, class T>
  WEFT_FUNCTION void team_broadcast(const Change& change, T& value, int source) const {
    change(value);
    self().share_from_thread(value, source);
  }

  /// Joins the values that the threads' reducers refer to.
  template <class Reducer>
  WEFT_FUNCTION void team_reduce(const Reducer& reducer) const {
    team_reduce(reducer, reducer.reference());
  }
  template <class Reducer, class T>
  WEFT_FUNCTION void team_reduce(const Reducer& reducer, T& value) const {
    T total = value, unused = value;
    self().scan_threads(total, unused, [&](T& a, const T& b) { reducer.join(a, b); });
    reducer.reference() = value = total;
  }

  /// The sum of the values of the threads before this one. With `running`, the team adds its total
  /// to that atomically, and the result includes what it held before.
  template <class T>
  WEFT_FUNCTION T team_scan(const T& value, std::type_identity_t<T>* running = nullptr) const {
    T total = value, before = T();
    self().scan_threads(total, before, [](T& a, const T& b) { a += b; });
    if (running != nullptr) {
      if (self().team_rank() == 0 && self().lane_rank() == 0)
        total = weft::atomic_fetch_add(running, total);
      self().share_from_thread(total, 0);
      before += total;
    }
    return before;
  }

 private:
  WEFT_FORCEINLINE_FUNCTION const Member& self() const { return static_cast<const Member&>(*this); }

  int league_rank_, league_size_;
  scratch_memory_space scratch_;
};

template <class Member, bool WholeTeam>
struct OnceIn {
  const Member& member;
};

}  // namespace detail

template <detail::TeamHandle Member>
WEFT_FUNCTION detail::OnceIn<Member, true> PerTeam(const Member& member) {
  return {member};
}
template <detail::TeamHandle Member>
WEFT_FUNCTION detail::OnceIn<Member, false> PerThread(const Member& member) {
  return {member};
}

/// Calls the body once in each team, or once in each thread however many lanes it has. Given a
/// value, it calls body(value), and then gives that value to the whole team or thread. Otherwise
/// the other threads do not wait.
template <class Member, bool WholeTeam, class Body, class... Value>
WEFT_FORCEINLINE_FUNCTION void single(const detail::OnceIn<Member, WholeTeam>& once,
                                      const Body& body, Value&... value) {
  const Member& member = once.member;
  if (member.lane_rank() == 0 && (!WholeTeam || member.team_rank() == 0)) body(value...);
  member.lane_barrier();
  if constexpr (WholeTeam)
    (member.share_from_thread(value, 0), ...);
  else
    (member.share_from_first_lane(value), ...);
}

}  // namespace weft
