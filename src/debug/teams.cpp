// DebugDevice's teams. Each thread has a stack of its own, and runs alone from one barrier to the
// next, so that a missing barrier shows in every run.
#include <sys/mman.h>
#include <ucontext.h>

#include <cstring>
#include <vector>
#include <weft/backend/debug/launch.hpp>
#include <weft/space/debug_spaces.hpp>

#include "debug/device.hpp"
#include "fail.hpp"
#include "host/team_crew.hpp"

// AddressSanitizer must hear of each change of stack. They are null in a program without it.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* to, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** from,
                                                   std::size_t* bytes);
}
// NOLINTEND(bugprone-reserved-identifier)

namespace weft::detail {
namespace debug {
namespace {

constexpr std::size_t stack_bytes = 1 << 20, guard_bytes = 64 << 10;
constexpr std::size_t all_stack_bytes = DebugDevice::concurrency() * stack_bytes;

// One team runs at a time, so all share these.
char* stacks = nullptr;
int usable_stacks = 0;

void provide_stacks(const League& league) {
  if (stacks == nullptr) {
    void* const mapping = mmap(nullptr, all_stack_bytes, PROT_NONE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapping != MAP_FAILED) stacks = static_cast<char*>(mapping);
  }
  for (; usable_stacks < league.team_size; ++usable_stacks)
    if (stacks == nullptr || mprotect(stacks + usable_stacks * stack_bytes + guard_bytes,
                                      stack_bytes - guard_bytes, PROT_READ | PROT_WRITE) != 0)
      fail("kernel ", quote(league.label), ": there is no memory for the stacks of its threads");
}

/// Ends a change of stack, and notes where the old one lies.
void arrive(void* saved, stack_t& old) {
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(saved, const_cast<const void**>(&old.ss_sp), &old.ss_size);
}

/// A thread that stops for good is not unwound: as on a GPU, a body owns nothing.
class Team {
 public:
  Team(const League& league, LeagueVisitor visitor, const void* context)
      : league_(league), visitor_(visitor), context_(context), threads_(league.team_size) {
    if (current != nullptr) fail("kernel ", quote(league.label), ": a team cannot launch teams");
    provide_stacks(league);
    crew_.offered.resize(league.team_size);
    crew_.yield = [] { current->yield(); };
    for (const int level : {0, 1})
      scratch_[level] =
          detail::allocate(Memory::Device, {}, league.label, league.scratch(level), 1);
    for (int rank = 0; rank < league.team_size; ++rank) start(threads_[rank], rank);
    current = this;
  }
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;
  ~Team() { current = nullptr; }

  void run(std::int64_t part, int league_rank) {
    part_ = part;
    league_rank_ = league_rank;
    for (const int level : {0, 1})
      if (league_.scratch(level) > 0) std::memset(scratch(level), poison, league_.scratch(level));
    const Stay stay(DebugPlace::Body);
    for (done_ = 0; done_ == 0;) {
      const Shuffle shuffle(league_.team_size, ++phases_);
      for (int turn = 0; turn < league_.team_size; ++turn) {
        rank_ = static_cast<int>(shuffle(turn));
        change(outside_, threads_[rank_], threads_[rank_].uc_stack);
        if (failure_) std::rethrow_exception(failure_);
      }
    }
    if (done_ < league_.team_size)
      fail("kernel ", quote(league_.label), ": in team ", league_rank, ", ", done_, " of ",
           league_.team_size, " threads skipped a barrier or a collective that the others came to");
  }

 private:
  static void start(ucontext_t& thread, int rank) {
    getcontext(&thread);
    thread.uc_stack.ss_sp = stacks + rank * stack_bytes + guard_bytes;
    thread.uc_stack.ss_size = stack_bytes - guard_bytes;
    makecontext(
        &thread, [] { current->serve(); }, 0);
  }

  [[noreturn]] void serve() {
    arrive(nullptr, outside_stack_);
    const HostSeat seat{rank_,  league_.team_size,        true,
                        &crew_, {scratch(0), scratch(1)}, {league_.scratch(0), league_.scratch(1)}};
    while (true) {
      try {
        visitor_(context_, part_, seat, league_rank_, league_rank_ + 1);
      } catch (...) {
        failure_ = std::current_exception();
      }
      ++done_;
      yield();
    }
  }

  void yield() { change(threads_[rank_], outside_, outside_stack_); }
  static void change(ucontext_t& from, ucontext_t& to, stack_t& stack) {
    void* saved = nullptr;
    if (__sanitizer_start_switch_fiber != nullptr)
      __sanitizer_start_switch_fiber(&saved, stack.ss_sp, stack.ss_size);
    swapcontext(&from, &to);
    arrive(saved, stack);
  }
  void* scratch(int level) const { return allocation_of(scratch_[level]).data; }

  static inline Team* current = nullptr;

  const League& league_;
  LeagueVisitor visitor_;
  const void* context_;
  std::vector<ucontext_t> threads_;
  ucontext_t outside_{};
  stack_t outside_stack_{};
  TeamCrew crew_;
  Shared scratch_[2];
  std::int64_t part_ = 0;
  std::uint64_t phases_ = 0;
  int league_rank_ = 0, rank_ = 0, done_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void visit_teams(const League& league, std::int64_t parts, LeagueVisitor visitor,
                 const void* context) {
  Team team(league, visitor, context);
  deal(league.size, parts,
       [&](std::int64_t part, std::int64_t rank) { team.run(part, static_cast<int>(rank)); });
}

bool is_on_team_stack(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(stacks) <
         usable_stacks * stack_bytes;
}

}  // namespace debug

void require_launchable(const League& league) {
  if (std::int64_t{league.team_size} * league.vector_length > DebugDevice::concurrency())
    fail("kernel ", quote(league.label), ": its team size is ", league.team_size,
         " and its vector length ", league.vector_length, ", but a GPU's team has at most ",
         DebugDevice::concurrency(), " lanes: use AUTO, or team_size_max");
}

}  // namespace weft::detail
