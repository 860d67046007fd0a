// Teams of host threads. A thread has one lane, so its vector loops are plain ones.
#pragma once

#include <weft/backend/host/reduce.hpp>
#include <weft/policy/team_member.hpp>

namespace weft::detail {

/// What the threads of one team share.
struct TeamCrew;

/// A thread's place in its team.
struct HostSeat {
  int rank, size;
  bool one_thread;  ///< Whether the launch's instance has no other.
  TeamCrew* crew;
  void* scratch[2];
  std::size_t scratch_bytes[2];

  /// If a thread of the launch threw, it unwinds this one too.
  void barrier() const;
  /// Waits for the team, and returns what each thread passed. A barrier must end the use of it.
  const void* const* exchange(const void* mine) const;
  /// That barrier, for a thread that is unwinding.
  void leave_exchange() const noexcept;
};

/// Shows each thread of a team the values of all, until finish(). A thread whose join throws waits
/// for the others all the same, since they are reading its value.
template <class T>
class TeamValues {
 public:
  TeamValues(const HostSeat& seat, const T& mine) : seat_(seat), all_(seat.exchange(&mine)) {}
  TeamValues(const TeamValues&) = delete;
  TeamValues& operator=(const TeamValues&) = delete;
  ~TeamValues() {
    if (all_ != nullptr) seat_.leave_exchange();
  }

  const T& operator[](int thread) const { return *static_cast<const T*>(all_[thread]); }
  void finish() {
    all_ = nullptr;
    seat_.barrier();
  }

 private:
  const HostSeat& seat_;
  const void* const* all_;
};

template <class Space>
class TeamMember<Space, false> : public TeamMemberBase<TeamMember<Space, false>, Space> {
 public:
  TeamMember(const HostSeat& seat, int league_rank, int league_size)
      : TeamMemberBase<TeamMember, Space>(
            league_rank, league_size,
            {seat.scratch[0], seat.scratch_bytes[0], seat.scratch[1], seat.scratch_bytes[1]}),
        seat_(&seat),
        rank_(seat.rank),
        size_(seat.size) {}

  WEFT_FUNCTION int team_rank() const { return rank_; }
  WEFT_FUNCTION int team_size() const { return size_; }
  WEFT_FUNCTION void team_barrier() const { WEFT_IF_ON_HOST((if (size_ > 1) seat_->barrier();)) }

  template <class T, class Join>
  WEFT_FUNCTION void scan_threads([[maybe_unused]] T& value, [[maybe_unused]] T& before,
                                  [[maybe_unused]] const Join& join) const {
#ifndef WEFT_ON_DEVICE
    if (size_ == 1) return;
    const T mine = value;  // A copy, so that the caller's value can stay in a register.
    TeamValues<T> all(*seat_, mine);
    value = all[0];
    for (int thread = 1; thread < size_; ++thread) {
      if (thread == rank_) before = value;
      join(value, all[thread]);
    }
    all.finish();
#endif
  }

  template <class T>
  WEFT_FUNCTION void share_from_thread([[maybe_unused]] T& value,
                                       [[maybe_unused]] int source) const {
#ifndef WEFT_ON_DEVICE
    if (size_ == 1) return;
    const T mine = value;
    TeamValues<T> all(*seat_, mine);
    value = all[source];
    all.finish();
#endif
  }

  /// On one thread, a nested reduction gives the bits of a plain loop.
  WEFT_FUNCTION bool may_reorder() const {
    return Space::backend != Backend::Serial && !seat_->one_thread;
  }

  WEFT_FUNCTION static constexpr int lane_rank() { return 0; }
  WEFT_FUNCTION static constexpr int lane_count() { return 1; }
  WEFT_FUNCTION static void lane_barrier() {}
  template <class T, class Join>
  WEFT_FUNCTION static void scan_lanes(T&, T&, const Join&) {}
  template <class T>
  WEFT_FUNCTION static void share_from_first_lane(T&) {}

 private:
  const HostSeat* seat_;
  int rank_, size_;
};

/// As count_parts for a loop. Throws Error if there are too few threads for one team.
std::int64_t count_parts(const League& league, bool reduction);

using LeagueVisitor = void (*)(const void* context, std::int64_t part, const HostSeat& seat,
                               int begin, int end);

/// Each thread of the team that takes a part visits that part's run of league ranks.
void visit_parts(const League& league, std::int64_t parts, LeagueVisitor visitor,
                 const void* context);

template <class Visitor>
void visit_parts(const League& league, std::int64_t parts, const Visitor& visitor) {
  visit_parts(
      league, parts,
      [](const void* context, std::int64_t part, const HostSeat& seat, int begin, int end) {
        (*static_cast<const Visitor*>(context))(part, seat, begin, end);
      },
      &visitor);
}

template <class Space, class Body, class Call>
WEFT_DETAIL_HOT_LOOP void run_teams(const Body& WEFT_RESTRICT body, const HostSeat& seat, int begin,
                                    int end, int league_size, Call call) {
  read_captures(body);
  for (int rank = begin; rank < end; ++rank) {
    TeamMember<Space> member(seat, rank, league_size);
    call(body, member);
    member.team_barrier();  // The next rank uses the same scratch.
  }
}

template <class Policy, class Body>
void host_for(const League& league, const Body& body) {
  visit_parts(league, count_parts(league, false),
              [&](std::int64_t, const HostSeat& seat, int begin, int end) {
                run_teams<typename Policy::execution_space>(
                    body, seat, begin, end, league.size, [](const Body& own, auto& member) {
                      call_on_host<typename Policy::work_tag>(own, member);
                    });
              });
}

template <class Policy, class Body, class Reduction>
void host_reduce(const League& league, const Body& body, const Reduction& reduction) {
  const std::int64_t parts = count_parts(league, true);
  reduce_parts(parts * league.team_size, body, reduction, [&](const auto& values) {
    visit_parts(league, parts, [&](std::int64_t part, const HostSeat& seat, int begin, int end) {
      auto& value = values[part * seat.size + seat.rank];
      run_teams<typename Policy::execution_space>(
          body, seat, begin, end, league.size, [&value](const Body& own, auto& member) {
            Reduction::accumulate(value, [&](auto&... arguments) {
              call_on_host<typename Policy::work_tag>(own, member, arguments...);
            });
          });
    });
  });
}

}  // namespace weft::detail
