// Each test plants a bug that a host build forgives, and sees DebugDevice catch it.
#include "support/test.hpp"

#ifndef WEFT_ENABLE_GPU

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <numeric>

namespace {

using weft::DebugDevice, weft::HostSpace, weft::View, test::to_vector;
using Range = weft::RangePolicy<DebugDevice>;
using Teams = weft::TeamPolicy<DebugDevice>;
using Ints = View<int*, DebugDevice>;
using SharedInts = View<int*, weft::DebugSharedSpace>;
using Vector = std::vector<int>;

/// What the call prints as it aborts, in a process of its own.
template <class Call>
std::string last_words_of(const Call& call) {
  int ends[2] = {};
  REQUIRE(pipe(ends) == 0);
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDERR_FILENO);
    std::signal(SIGABRT, SIG_DFL);
    call();
    _exit(0);
  }
  close(ends[1]);
  std::string words(512, '\0');
  words.resize(std::max<ssize_t>(read(ends[0], words.data(), words.size()), 0));
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? words : "it did not abort";
}

/// The indices of a loop, in the order in which they ran.
Vector order_of(int count) {
  const Ints order("order", count), taken("taken", 1);
  weft::parallel_for(Range(0, count), [=](int i) { order(weft::atomic_fetch_inc(&taken(0))) = i; });
  return to_vector(order);
}

}  // namespace

TEST_CASE("DebugDevice keeps the host out of its memory") {
  const View<int**, DebugDevice> field("field", 3, 4);
  CHECK_ERROR(field(0, 0) = 1, "'field'", "host cannot access");
  CHECK_ERROR(weft::parallel_for("on host", weft::RangePolicy(weft::Threads(2), 0, 3),
                                 [=](int i) { field(i, 0) = 1; }),
              "'field'", "'on host'");
  const auto read_raw = [&] { std::exit(static_cast<volatile int*>(field.data())[11]); };
  CHECK_THAT(last_words_of(read_raw), Catch::Matchers::StartsWith("View 'field'"));
}

TEST_CASE("DebugDevice keeps its kernels out of the host's memory") {
  const View<int*, HostSpace> homely("homely", 4);
  const Ints there("there", 4);
  weft::parallel_for("stray", Range(0, 4), [=](int i) { there(i) = homely(i); });
  CHECK_ERROR(weft::fence(), "'homely'", "'stray'", "host memory");

  // It is no bug to capture such a View, and the device goes on after a failure.
  weft::parallel_for(Range(0, 4), [=](int i) { there(i) = i + homely.extent_int(0); });
  CHECK(to_vector(there) == Vector{4, 5, 6, 7});

  weft::parallel_for("by reference", Range(0, 4), [&](int i) { there(i) = 0; });
  CHECK_ERROR(weft::fence(), "'there'", "'by reference'", "reference to the host");
  struct Solver {
    Ints state{"state", 4};
    void step() const {
      weft::parallel_for("step", Teams(4, 2),
                         [this](const auto& team) { state(team.league_rank()) = 1; });
    }
  } const solver;
  solver.step();
  CHECK_ERROR(weft::fence(), "'state'", "'step'", "`this`");
}

TEST_CASE("DebugDevice reports a failed kernel under its own label, at the next wait") {
  const Ints kept("kept", 3);
  {
    const View<int**, DebugDevice> brief("brief", 2, 5);
    weft::parallel_for("overrun", Range(0, 3), [=](int i) { brief(i, 4) = 1; });
    weft::parallel_for("innocent", Range(0, 3), [=](int i) { kept(i) = i; });
  }  // Freeing runs both, but cannot throw.
  CHECK_ERROR(DebugDevice().fence(), "'brief'", "'overrun'", "(2, 4)", "2 x 5");
  CHECK(to_vector(kept) == Vector{0, 1, 2});
}

TEST_CASE("DebugDevice shows a missing fence") {
  const SharedInts shared("shared", 2);
  weft::parallel_for(Range(0, 2), [=](int i) { shared(i) = 7; });
  weft::parallel_reduce(
      Range(0, 4), [](int i, int& sum) { sum += i; }, weft::subview(shared, 1));
  CHECK(shared(0) + shared(1) == 0);
  DebugDevice().fence();
  CHECK(Vector{shared(0), shared(1)} == Vector{7, 6});

  const Ints there("there", 2);
  const auto here = weft::create_mirror_view(there);
  here(0) = 1;
  weft::deep_copy(DebugDevice(), there, here);
  here(0) = 2;  // Ordinary host memory is read at once, as by a GPU's driver.
  weft::deep_copy(DebugDevice(), here, there);
  CHECK(here(0) == 2);
  weft::fence();
  CHECK(here(0) == 1);

  // Copies on one instance keep their order, through the host too.
  const Ints back("back", 2);
  weft::deep_copy(there, 7);
  weft::deep_copy(DebugDevice(), here, there);
  weft::deep_copy(DebugDevice(), back, here);
  CHECK(to_vector(back) == Vector{7, 7});
}

TEST_CASE("DebugDevice shows a missing fence between instances") {
  const auto [writer, reader] = weft::partition_space(DebugDevice(), 1, 1);
  const Ints data("data", 1);
  const auto read = [=, on = reader] {
    int seen = -1;
    weft::parallel_reduce(
        Range(on, 0, 1), [=](int, int& sum) { sum += data(0); }, seen);
    return seen;
  };
  weft::parallel_for(Range(writer, 0, 1), [=](int) { data(0) = 5; });
  CHECK(read() == 0);
  writer.fence();
  CHECK(read() == 5);
}

TEST_CASE("DebugDevice shows a missing copy, and poisons what was never written") {
  const View<double*, DebugDevice> there(weft::view_alloc("there", weft::WithoutInitializing), 70);
  const auto here = weft::create_mirror_view(there);
  weft::deep_copy(here, 1.0);
  const Vector fresh = to_vector(Ints(weft::view_alloc("fresh", weft::WithoutInitializing), 2));
  CHECK(fresh == Vector{-1, -1});
  const std::vector<double> values = to_vector(there);
  CHECK(std::count_if(values.begin(), values.end(), [](double x) { return x != x; }) == 70);
}

TEST_CASE("DebugDevice shuffles iterations, by a seed") {
  for (const int count : {0, 1, 2, 63, 64, 65, 1000}) {
    Vector order = order_of(count), ascending(count);
    std::iota(ascending.begin(), ascending.end(), 0);
    CHECK(order == order_of(count));
    if (count > 2) CHECK(order != ascending);
    std::sort(order.begin(), order.end());
    CHECK(order == ascending);
  }

  const Ints chain("chain", 100);
  weft::parallel_for(Range(1, 100), [=](int i) { chain(i) = chain(i - 1) + 1; });
  CHECK(to_vector(chain).back() < 10);

  const Vector usual = order_of(100);
  const auto restart = [] { weft::finalize(), weft::initialize(); };
  setenv("WEFT_DEBUG_SEED", "12345", 1);
  restart();
  CHECK(order_of(100) != usual);
  unsetenv("WEFT_DEBUG_SEED");
  restart();
}

TEST_CASE("DebugDevice shows a scan that writes outside its final call") {
  const auto scan = [](bool careful) {
    const Ints counts("counts", 50);
    weft::deep_copy(counts, 2);
    int total = 0;
    weft::parallel_scan(
        Range(0, 50),
        [=](int i, int& sum, bool final) {
          const int count = counts(i);
          if (final || !careful) counts(i) = sum;
          sum += count;
        },
        total);
    return total;
  };
  CHECK(scan(true) == 100);
  CHECK(scan(false) != 100);
}

TEST_CASE("DebugDevice shows a missing barrier, and one that some threads skip") {
  using Scratch = View<int*, DebugDevice::scratch_memory_space>;
  const auto poisoned_reads = [](bool waits) {
    int count = 0;
    weft::parallel_reduce(
        Teams(3, 128).set_scratch_size(0, weft::PerTeam(Scratch::shmem_size(128))),
        [=](const Teams::member_type& team, int& sum) {
          const Scratch ring(team.team_scratch(0), 128);
          ring(team.team_rank()) = 0;
          if (waits) team.team_barrier();
          sum -= ring((team.team_rank() + 1) % 128);
        },
        count);
    return count;
  };
  CHECK(poisoned_reads(true) == 0);
  CHECK(poisoned_reads(false) >= 3);

  weft::parallel_for("early exit", Teams(2, weft::AUTO), [](const Teams::member_type& team) {
    if (team.team_rank() != 1) team.team_barrier();
  });
  CHECK_ERROR(weft::fence(), "'early exit'", "1 of 4 threads skipped a barrier");
  CHECK_ERROR(weft::parallel_for("wide", Teams(1, 64, 32), [](const auto&) {}), "'wide'", "1024");
}

TEST_CASE("as on a GPU, Views in DebugDevice's memory own nothing") {
  const Ints inner("inner", 1);
  {
    const View<Ints*, DebugDevice> outer("outer", 2);
    const auto mirror = weft::create_mirror_view(outer);
    mirror(0) = inner;
    weft::deep_copy(outer, mirror);
    weft::parallel_for(Range(0, 1), [=](int) {
      outer(1) = outer(0);
      outer(1)(0) = 3;
    });
  }
  CHECK(inner.use_count() == 1);
  CHECK(to_vector(inner) == Vector{3});
}

#endif
