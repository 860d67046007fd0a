// Seats host threads in teams, and deals the league out to the teams.
#include <algorithm>
#include <vector>
#include <weft/backend/host/team.hpp>
#include <weft/backend/host/threads.hpp>

#include "fail.hpp"
#include "host/team_crew.hpp"

#ifndef WEFT_ENABLE_GPU
#include "debug/device.hpp"
#endif

namespace weft::detail {
namespace {

std::size_t whole_lines(std::size_t bytes) { return (bytes + 63) / 64 * 64; }

int count_teams(const League& league, int threads) {
  if (league.team_size > threads)
    fail("kernel ", quote(league.label), ": its team size is ", league.team_size, ", but it has ",
         threads, threads == 1 ? " thread" : " threads", ": use AUTO, or team_size_max");
  return threads / league.team_size;
}

}  // namespace

void HostSeat::barrier() const {
  crew->yield != nullptr ? crew->yield() : crew->barrier.wait(size);
}

const void* const* HostSeat::exchange(const void* mine) const {
  crew->offered[rank] = mine;
  barrier();
  return crew->offered.data();
}

void HostSeat::leave_exchange() const noexcept {
  if (crew->yield != nullptr) return;  // Where threads take turns, none runs after a failure.
  try {
    crew->barrier.wait(size);
  } catch (const Abandoned&) {
    // All have come, and a quicker one has gone on to fail.
  }
}

std::int64_t count_parts(const League& league, bool reduction) {
#ifndef WEFT_ENABLE_GPU
  if (league.executor.backend == Backend::Debug) return debug::count_parts(league.size, reduction);
#endif
  Loop ranks;
  ranks.executor = {Backend::Threads, count_teams(league, available_threads(league.executor))};
  ranks.dynamic = league.dynamic;
  ranks.chunk = league.chunk;
  ranks.end[0] = league.size;
  return count_parts(ranks, reduction);
}

void visit_parts(const League& league, std::int64_t parts, LeagueVisitor visitor,
                 const void* context) {
  if (league.size == 0) return;
#ifndef WEFT_ENABLE_GPU
  if (league.executor.backend == Backend::Debug)
    return debug::visit_teams(league, parts, visitor, context);
#endif
  const InstanceTurn turn(league.executor);
  const int size = league.team_size;
  const bool one_thread = available_threads(league.executor) == 1;
  const Executor executor = parts * size > 1 ? league.executor : Executor{};
  const int most_teams = count_teams(league, available_threads(executor));
  std::vector<TeamCrew> crews(size > 1 ? most_teams : 0);
  for (TeamCrew& crew : crews) crew.offered.resize(size);

  const std::size_t fast = whole_lines(league.scratch(0)),
                    all = fast + whole_lines(league.scratch(1));
  const Shared scratch =
      all > 0 ? allocate(Memory::Host, {}, league.label, most_teams, all) : Shared();
  char* const memory = all > 0 ? static_cast<char*>(allocation_of(scratch).data) : nullptr;
  alignas(64) std::atomic<std::int64_t> claimed = 0;
  const Independent independent{reinterpret_cast<const void*>(visitor),
                                size > 1 || league.dynamic ? 0 : league.size};

  on_threads(
      executor,
      [&](const Worker& me) {
        const RunningKernel running(league.label);
        const int teams = count_teams(league, me.size), team = me.rank / size;
        if (team >= teams) return;
        const HostSeat seat{me.rank % size,
                            size,
                            one_thread,
                            size > 1 ? &crews[team] : nullptr,
                            {memory + team * all, memory + team * all + fast},
                            {league.scratch(0), league.scratch(1)}};
        try {
          for (std::int64_t part = team; part < parts;) {
            const Share ranks = share_of(league.size, part, parts);
            visitor(context, part, seat, static_cast<int>(ranks.begin),
                    static_cast<int>(ranks.end));
            if (league.dynamic && seat.rank == 0)
              part = claimed.fetch_add(1, std::memory_order_relaxed);
            if (league.dynamic && size > 1) {
              const std::int64_t mine = part;
              part = *static_cast<const std::int64_t*>(seat.exchange(&mine)[0]);
              seat.barrier();
            }
            part += teams;
          }
        } catch (...) {
          if (size > 1) seat.crew->barrier.abandon();
          throw;
        }
      },
      independent);
}

}  // namespace weft::detail
