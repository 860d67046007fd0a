#define NEST_TEST TEST_ON_ALL_SPACES
#include "nests/schedules.hpp"

namespace nest_test {

TEST_CASE("a segment or a tile that cannot be is refused", "[nest]") {
  CHECK_ERROR(range(3, 9, 0), "steps of 0");
  CHECK_ERROR(range(10, 3), "from 10 to 3");
  CHECK_ERROR(range(3, 10, -2), "steps of -2");
  CHECK_ERROR(range(-2'000'000'000, 2'000'000'000), "further than");
  CHECK_ERROR(i = -1, "from 0 to -1");
  CHECK_ERROR(tiles(j, 0), "axis 'j'", "not 0");
}

// Each rule, on a schedule that breaks it.
using weft::detail::nests::Fault;
constexpr Variable<"x", int> x;
constexpr auto call = first();

template <class Schedule, class... Given>
constexpr Fault fault_given(const Schedule&, Given...) {
  return weft::detail::nests::first_fault<Schedule, Given...>();
}
template <class Schedule>
constexpr Fault fault_of(const Schedule& schedule) {
  return fault_given(schedule, i, j, first);
}

static_assert(fault_of(loop(i, teams) | call) == Fault::None);
static_assert(fault_of(loop(i)) == Fault::Empty);
static_assert(fault_of(loop(k) | call) == Fault::NotGiven);
static_assert(fault_of(second()) == Fault::NotGiven);
static_assert(fault_given(call, first, first) == Fault::GivenTwice);
static_assert(fault_of(loop(tiles<4>(i)) | first(i)) == Fault::NoLoop);
static_assert(fault_of(loop(i) | first(tile_number(i))) == Fault::NoTile);
static_assert(fault_of(loop(i) | loop(tiles<4>(i)) | call) == Fault::LoopedTwice);
static_assert(fault_of(loop(tiles<4>(i), i) | call) == Fault::LoopedTwice);
static_assert(fault_of(loop(tiles<4>(i), teams) | loop(i, teams) | call) == Fault::LoopedTwice);
static_assert(fault_of(steps(local(x) | first(x), first(x))) == Fault::Undeclared);
static_assert(fault_of(loop(i, threads) | loop(j, teams) | call) == Fault::TeamsNotFirst);
static_assert(fault_of(loop(i, teams) | kernel() | call) == Fault::TeamsNotFirst);
static_assert(fault_of(shared(x) | loop(i, teams) | call) == Fault::TeamsNotFirst);
static_assert(fault_of(loop(i, lanes) | loop(j, threads) | call) == Fault::ThreadsInLanes);
static_assert(fault_of(loop(i, threads) | shared(x) | call) == Fault::SharedInThreads);
static_assert(fault_of(local(x) | loop(i, threads) | first(x)) == Fault::LocalOfAnother);
static_assert(fault_of(local(x) | when(x) | sync_team) == Fault::LocalOfAnother);
static_assert(fault_of(loop(tiles<4>(i), threads) | loop(i) | sync_team) == Fault::UnevenBarrier);
static_assert(fault_of(loop(tiles<4>(i), threads) | loop(i) | sync_lanes) == Fault::None);
static_assert(fault_of(shared(x) | loop(i, threads) | when(x) | sync_team) == Fault::UnevenBarrier);
static_assert(fault_of(loop(i, threads) | steps(sync_team, loop(j, threads) | call)) ==
              Fault::BarrierBesideLoop);
static_assert(fault_of(loop(i, threads) | reduce<weft::Sum>(x, loop(j, threads) | first(x)) |
                       call) == Fault::ReduceInThreads);
static_assert(fault_of(loop(i, threads) | local(x) | steps(first(x), sync_team)) ==
              Fault::LocalUnbounded);

}  // namespace nest_test
