#include "programs.hpp"

#include <thread>
#include <weft/machine.hpp>
#include <weft/weft.hpp>

namespace programs {
namespace {

using Space = weft::DefaultExecutionSpace;
using Left = weft::View<double**, weft::LayoutLeft>;
using Right = weft::View<double**, weft::LayoutRight>;
template <weft::Iterate Stated>
using Box = weft::MDRangePolicy<weft::Rank<2, Stated, Stated>>;

constexpr int columns = 300;

struct Scale {
  Left grid;
  bool reversed;
  WEFT_FUNCTION void operator()(int i, int j) const { (reversed ? grid(j, i) : grid(i, j)) *= 2; }
};

/// Only one of the sources is allocated.
struct Add {
  Right target, right_source;
  Left left_source;
  bool transposes;
  WEFT_FUNCTION void operator()(int i, int j) const {
    const int row = transposes ? j : i, column = transposes ? i : j;
    target(i, j) += left_source.data() ? left_source(row, column) : right_source(row, column);
  }
};

struct Touch {
  weft::View<double*> cells;
  WEFT_FUNCTION void operator()(int i) const { cells(i) += i; }
  WEFT_FUNCTION void operator()(int i, double& sum) const { sum += cells(i); }
  WEFT_FUNCTION void operator()(int i, double& sum, bool) const { sum += cells(i); }
};

/// A host instance with threads to wake, even on a machine with one core.
template <class S = Space>
S parallel_instance() {
  if constexpr (weft::detail::runs_on_gpu<S> || weft::detail::runs_on_debug_device<S> ||
                std::is_same_v<S, weft::Serial>)
    return S();
  else
    return S(2);
}

void step(const weft::View<double*>& cells, const char* label = "step",
          const Space& space = parallel_instance()) {
  weft::parallel_for(label, weft::RangePolicy<>(space, 0, cells.size()), Touch{cells});
}

}  // namespace

bool can_run() { return !weft::detail::runs_on_gpu<Space> || !weft::gpu_info().empty(); }

void scale(Order order, int rows) {
  using weft::Iterate;
  const Scale body{Left("grid", rows, columns), order == Order::ReversedIndices};
  if (order == Order::AgainstLayout)
    weft::parallel_for("scale", Box<Iterate::Right>({1, 1}, {rows - 1, columns - 1}), body);
  if (order == Order::ReversedIndices)
    weft::parallel_for("scale", Box<Iterate::Right>({0, 0}, {columns, rows}), body);
  if (order == Order::WithLayout)
    weft::parallel_for("scale", Box<Iterate::Left>({0, 0}, {rows, columns}), body);
  if (order == Order::Unstated)
    weft::parallel_for("scale", Box<Iterate::Default>({0, 0}, {rows, columns}), body);
}

void add(Pair pair) {
  constexpr int rows = 500;
  Add body{Right("target", rows, columns), {}, {}, pair >= Pair::Transposed};
  if (pair == Pair::Opposite) body.left_source = Left("source", rows, columns);
  if (pair == Pair::Alike) body.right_source = Right("source", rows, columns);
  if (pair == Pair::Transposed) body.right_source = Right("source", columns, rows);
  if (pair == Pair::TransposedOpposite) body.left_source = Left("source", columns, rows);
  weft::parallel_for("add", Box<weft::Iterate::Right>({0, 0}, {rows, columns}), body);
}

void save(bool changes_layout, int steps) {
  const Left state("state", 200, columns), alike("saved", 200, columns);
  const Right opposite("saved", 200, columns);
  const weft::View<double*> cells("cells", 10);
  for (int n = 0; n < steps; ++n) {
    step(cells);
    changes_layout ? weft::deep_copy(opposite, state) : weft::deep_copy(alike, state);
  }
}

void fetch(int count, int steps) {
  const weft::View<double*> state("state", count);
  const weft::View<double*, weft::HostSpace> copy("copy", count);
  for (int n = 0; n < steps; ++n) {
    step(state);
    weft::deep_copy(copy, state);
  }
}

void use_temporary(bool allocates_in_loop) {
  weft::View<double*> temporary;
  for (int n = 0; n < 50; ++n) {
    if (n == 0 || allocates_in_loop) temporary = weft::View<double*>("temporary", 1 << 16);
    step(temporary);
  }
}

void touch(int count, int calls) {
  const weft::View<double*> cells("cells", count);
  for (int n = 0; n < calls; ++n) step(cells, "touch");
}

bool host_runs_ahead() {
  const weft::View<int, weft::SharedHostPinnedSpace> released("released"), seen("seen");
  const weft::View<double*> a("a", 100), b("b", 100);
  // It gives up after some seconds, so that a wait fails the test and does not hang it.
  const auto hold = WEFT_LAMBDA(int) {
    const volatile int* const flag = released.data();
    for (int polls = 0; polls < 5'000'000 && *flag == 0;) ++polls;
    seen() = *flag;
  };
  // To load a kernel, the driver may wait, so a first round runs freely.
  for (const int steps : {1, 100}) {
    released() = steps == 1 ? 1 : 0;
    weft::parallel_for("hold", 1, hold);
    for (int n = 0; n < steps; ++n) {
      const weft::Profiling::ScopedRegion region("step");
      step(a, "queued");
      if (n % 10 == 0) weft::deep_copy(Space(), b, a);
    }
    weft::atomic_store(released.data(), 1);
    weft::fence();
  }
  return seen() == 1;
}

void launch_all_kinds() {
  const auto instances = weft::partition_space(parallel_instance(), 1, 1);
  const weft::View<double*> a("a", 5000), b("b", 5000);
  const auto launch = [](const weft::View<double*>& cells, const char* label, const Space& space) {
    const weft::Profiling::ScopedRegion region(std::string(label) + " thread");
    for (int n = 0; n < 300; ++n) step(cells, label, space);
  };
  std::thread other(launch, a, "first", instances[0]);
  launch(b, "second", instances[1]);
  other.join();
  weft::fence("both");

  double sum = 0;
  weft::parallel_reduce("sum", 5000, Touch{a}, sum);
  weft::parallel_scan("prefix", 5000, Touch{a}, sum);
  weft::parallel_for(
      "league", weft::TeamPolicy<>(7, 1),
      WEFT_LAMBDA(const weft::TeamPolicy<>::member_type& team) { a(team.league_rank()) = 0; });
  weft::parallel_for("", 5000, Touch{a});
  weft::parallel_for(
      5000, WEFT_LAMBDA(int i) { b(i) = 0; });
}

}  // namespace programs
