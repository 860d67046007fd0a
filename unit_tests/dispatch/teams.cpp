#include <algorithm>

#include "support/test.hpp"

using weft::parallel_for;
using weft::parallel_reduce;
using weft::parallel_scan;
using weft::PerTeam;
using weft::PerThread;
using weft::Rank;
using weft::TeamPolicy;
using weft::View;

template <class Space>
using Member = typename TeamPolicy<Space>::member_type;

/// Counts the expectations that kernels find false, and remembers a line that holds one.
template <class Space>
struct Verdict {
  View<int[2], Space> state{"verdict"};
  WEFT_FUNCTION void expect(bool holds, int line = __builtin_LINE()) const {
    weft::atomic_max(&state(holds ? 0 : 1), line);
  }
  /// The line that failed, or 0. It is -1 if no kernel expected anything.
  int failed_line() const {
    const auto lines = test::to_vector(state);
    return lines[1] > 0 ? lines[1] : lines[0] > 0 ? 0 : -1;
  }
};

/// Runs the body in teams of each awkward shape that the space has threads for.
template <class Space, class Body>
void check_in_teams(const Space& space, const Verdict<Space>& verdict, const Body& body,
                    std::size_t team_bytes = 0, std::size_t thread_bytes = 0) {
  const weft::Array<int, 2> shapes[] = {{1, 1},   {2, 32}, {3, 4},  {7, 8},
                                        {127, 1}, {33, 2}, {512, 2}};
  for (const auto& [threads, lanes] : shapes) {
    TeamPolicy policy(space, 5, threads, lanes);
    for (const int level : {0, 1})
      policy.set_scratch_size(level, PerTeam(team_bytes), PerThread(thread_bytes));
    if (threads > policy.team_size_max(body, weft::ParallelForTag())) continue;
    parallel_for(policy, body);
    CAPTURE(threads, lanes);
    CHECK(verdict.failed_line() == 0);
  }
}

TEST_ON_ALL_SPACES("nested ranges visit each index once") {
  const Verdict<Space> verdict;
  const View<int**, Space> visits("visits", 5, 600);
  check_in_teams(
      space, verdict, WEFT_LAMBDA(const Member<Space>& team) {
        const auto mine = weft::subview(visits, team.league_rank(), weft::ALL);
        const auto count = [&](int i) { weft::atomic_add(&mine(i), 1); };
        parallel_for(weft::TeamVectorRange(team, 600), [&](int i) { mine(i) = 0; });
        team.team_barrier();
        parallel_for(weft::TeamThreadRange(team, -3, 7), [&](int i) {
          parallel_for(weft::ThreadVectorRange(team, std::size_t{60}),
                       [&](int j) { count(60 * (i + 3) + j); });
        });
        parallel_for(weft::TeamVectorMDRange(team, 4, 10, 15),
                     [&](int i, int j, int k) { count(150 * i + 15 * j + k); });
        parallel_for(
            weft::TeamThreadMDRange<Rank<2, weft::Iterate::Left>, Member<Space>>(team, 4, 5),
            [&](int i, int j) {
              parallel_for(weft::ThreadVectorMDRange(team, 3, 10),
                           [&](int k, int l) { count(150 * i + 30 * j + 10 * k + l); });
            });
        parallel_for(weft::TeamThreadRange(team, 5, 2), [&](int) { count(0); });
        team.team_barrier();
        weft::single(PerTeam(team), [&] {
          for (int i = 0; i < 600; ++i) verdict.expect(mine(i) == 3 && team.league_size() == 5);
        });
      });
}

/// Twice the greatest index.
struct NestedRules {
  WEFT_FUNCTION void operator()(int i, int& most) const { most = weft::max(most, i); }
  WEFT_FUNCTION void init(int& most) const { most = -100; }
  WEFT_FUNCTION void join(int& a, const int& b) const { a = weft::max(a, b); }
  WEFT_FUNCTION void final(int& most) const { most *= 2; }
};

TEST_ON_ALL_SPACES("every member gets a nested reduction's result") {
  const Verdict<Space> verdict;
  check_in_teams(
      space, verdict, WEFT_LAMBDA(const Member<Space>& team) {
        const auto add = [](int i, double& sum) { sum += i; };
        const auto count = [](int, int, int& sum) { ++sum; };
        double sums[3] = {};
        int counts[3] = {}, most = 0;
        parallel_reduce(weft::TeamThreadRange(team, 1000), add, sums[0]);
        parallel_reduce(weft::ThreadVectorRange(team, 1000), add, sums[1]);
        parallel_reduce(weft::TeamVectorRange(team, 1000), add, weft::Sum<double>(sums[2]));
        parallel_reduce(weft::TeamThreadMDRange(team, 4, 8), count, counts[0]);
        parallel_reduce(weft::ThreadVectorMDRange(team, 4, 8), count, counts[1]);
        parallel_reduce(weft::TeamVectorMDRange(team, 4, 8), count, counts[2]);
        for (int n = 0; n < 3; ++n) verdict.expect(sums[n] == 499'500 && counts[n] == 32);

        parallel_reduce(weft::TeamVectorRange(team, -9, -3), NestedRules(), most);
        verdict.expect(most == -8);
        parallel_reduce(weft::TeamThreadRange(team, -9, -2), NestedRules(), most);
        verdict.expect(most == -6);
        parallel_reduce(weft::ThreadVectorRange(team, 5, 5), NestedRules(), most);
        verdict.expect(most == -200);

        weft::ValLocScalar<int, int> least{};
        parallel_reduce(
            weft::TeamThreadRange(team, 300),
            [](int i, int& sum, weft::ValLocScalar<int, int>& low) {
              ++sum;
              if ((i + 5) % 10 < low.val) low = {(i + 5) % 10, i};
            },
            most, weft::MinLoc<int, int>(least));
        verdict.expect(most == 300 && least.loc == 5);

        parallel_reduce(
            weft::TeamThreadMDRange<Rank<2, weft::Iterate::Left>, Member<Space>>(team, 2, 2),
            [](int i, int j, weft::ValLocScalar<int, int>& low) {
              if ((i == j) < low.val) low = {i == j, 2 * i + j};
            },
            weft::MinLoc<int, int>(least));
        verdict.expect(least.loc == 1);
      });
}

TEST_ON_ALL_SPACES(
    "a long nested reduction is exact, and on one thread gives a plain loop's bits") {
  const Verdict<Space> verdict;
  const bool strict = space.concurrency() == 1;
  check_in_teams(
      space, verdict, WEFT_LAMBDA(const Member<Space>& team) {
        using Least = weft::ValLocScalar<int, int>;
        const auto body = [](int i, double& whole, float& parts, Least& low) {
          const int x = static_cast<int>(test::noise(i) % 50);
          whole += x;
          parts += 1.0F / static_cast<float>(1 + x);
          if (x < low.val) low = {x, i};
        };
        const int end = 60 + team.league_rank() * team.league_rank() * 37;
        double whole = 0, want_whole = 0;
        float parts = 0, want_parts = 0;
        Least low{}, want_low{50, 0};
        for (int i = -3; i < end; ++i) body(i, want_whole, want_parts, want_low);
        parallel_reduce(weft::TeamVectorRange(team, -3, end), body, whole, parts,
                        weft::MinLoc<int, int>(low));
        verdict.expect(whole == want_whole && low.loc == want_low.loc);
        verdict.expect(weft::abs(parts - want_parts) <= (strict ? 0 : 1e-3F));
      });
}

TEST_ON_ALL_SPACES("nested scans give each index its prefix, and all the total") {
  const Verdict<Space> verdict;
  check_in_teams(
      space, verdict, WEFT_LAMBDA(const Member<Space>& team) {
        const auto body = [&](int i, long& sum, bool final) {
          if (final) verdict.expect(sum == i * (i - 1) / 2 - 1);
          sum += i;
        };
        long totals[4] = {};
        parallel_scan(weft::TeamThreadRange(team, 2, 300), body, totals[0]);
        parallel_scan(weft::ThreadVectorRange(team, 2, 300), body, totals[1]);
        parallel_scan(weft::TeamVectorRange(team, 2, 300), body, totals[2]);
        parallel_scan(weft::ThreadVectorRange(team, 2, 9), body);
        parallel_scan(
            weft::TeamVectorMDRange<Rank<2, weft::Iterate::Right>, Member<Space>>(team, 2, 149),
            [&](int i, int j, long& sum, bool final) { body(149 * i + j + 2, sum, final); },
            totals[3]);
        for (const long total : totals) verdict.expect(total == 44'849);
      });
}

TEST_ON_ALL_SPACES("a team reduces, scans and broadcasts") {
  const Verdict<Space> verdict;
  const View<int*, Space> running("running", 5);
  check_in_teams(
      space, verdict, WEFT_LAMBDA(const Member<Space>& team) {
        const int me = team.team_rank(), size = team.team_size();
        int most = me;
        team.team_reduce(weft::Max<int>(most));
        verdict.expect(most == size - 1);

        int* const counter = &running(team.league_rank());
        weft::single(PerTeam(team), [&] { *counter = 1000; });
        team.team_barrier();
        verdict.expect(team.team_scan(2, counter) == 1000 + 2 * me);
        verdict.expect(*counter == 1000 + 2 * size && team.team_scan(me) == me * (me - 1) / 2);

        bool last = me == size - 1;
        team.team_broadcast(last, size - 1);
        weft::Array<double, 100> wide{};  // Warps take turns with a value this large.
        weft::single(
            PerTeam(team), [&](auto& value) { value[99] = 7 + me; }, wide);
        int own = -1;
        weft::single(
            PerThread(team), [&](int& value) { value = me; }, own);
        verdict.expect(last && wide[99] == 7 && own == me);
      });
}

struct alignas(32) Aligned {
  int value;
};

TEST_ON_ALL_SPACES("scratch is shared by a team, private to a thread, and aligned") {
  using Scratch = typename Space::scratch_memory_space;
  using Chars = View<char*, Scratch, weft::MemoryUnmanaged>;
  using Aligneds = View<Aligned*, Scratch, weft::MemoryUnmanaged>;
  using Ints = View<int[3], Scratch>;
  using Strided = View<int**, weft::LayoutStride, Scratch>;
  const weft::LayoutStride spaced(3, 1, 2, 4);
  const Verdict<Space> verdict;
  check_in_teams(
      space, verdict,
      WEFT_LAMBDA(const Member<Space>& team) {
        for (int level = 0; level < 2; ++level) {
          const Chars odd(team.team_scratch(level), 3);
          const Aligneds shared(team.team_scratch(level), 9);
          const Ints own(team.thread_scratch(level));
          const Strided table(team.thread_scratch(level), spaced);
          own(2) = team.team_rank();
          table(2, 1) = -own(2);
          parallel_for(weft::TeamVectorRange(team, 9),
                       [&](int i) { shared(i).value = i + team.league_rank(); });
          team.team_barrier();
          verdict.expect(odd.data() != nullptr &&
                         reinterpret_cast<std::uintptr_t>(shared.data()) % 32 == 0);
          verdict.expect(shared(8).value == 8 + team.league_rank() && own(2) == team.team_rank());
          verdict.expect(table.extent(1) == 2 && table.data()[6] == -team.team_rank());
          verdict.expect(team.team_scratch(level).get_shmem(1 << 20) == nullptr);
        }
      },
      Chars::shmem_size(3) + Aligneds::shmem_size(9),
      Ints::shmem_size() + Strided::shmem_size(spaced));
}

TEST_ON_ALL_SPACES("four bytes of scratch hold a View of one int") {
  using One = View<int*, typename Space::scratch_memory_space>;
  const Verdict<Space> verdict;
  check_in_teams(
      space, verdict,
      WEFT_LAMBDA(const Member<Space>& team) {
        const One one(team.team_scratch(0), 1);
        weft::single(PerTeam(team), [&] { one(0) = team.league_rank(); });
        team.team_barrier();
        verdict.expect(one(0) == team.league_rank());
      },
      4);
}

TEST_ON_ALL_SPACES(
    "a scratch View is aligned to its elements' size, and scratch ends where asked") {
  using Scratch = typename Space::scratch_memory_space;
  using Quads = View<weft::Array<float, 4>*, Scratch>;
  using Triples = View<weft::Array<double, 3>*, Scratch>;
  const std::size_t bytes = 1 + Quads::shmem_size(3) + Triples::shmem_size(5);
  const Verdict<Space> verdict;
  for (int level = 0; level < 2; ++level) {
    parallel_for(
        TeamPolicy(space, 7, 1).set_scratch_size(level, PerTeam(bytes)),
        WEFT_LAMBDA(const Member<Space>& team) {
          const auto first =
              reinterpret_cast<std::uintptr_t>(team.team_scratch(level).get_shmem(1));
          const Quads quads(team.team_scratch(level), 3);
          const Triples triples(team.team_scratch(level), 5);
          verdict.expect(reinterpret_cast<std::uintptr_t>(quads.data()) % 16 == 0);
          verdict.expect(reinterpret_cast<std::uintptr_t>(triples.data()) % 24 == 0);
          const std::size_t left =
              first + bytes - reinterpret_cast<std::uintptr_t>(triples.data() + 5);
          verdict.expect(team.team_scratch(level).get_shmem(left + 1) == nullptr);
          verdict.expect(team.team_scratch(level).get_shmem(left) != nullptr);
        });
  }
  CHECK(verdict.failed_line() == 0);
}

TEST_ON_ALL_SPACES("scratch that is just as large as a View holds it, wherever that starts") {
  using Triples = View<weft::Array<double, 3>*, typename Space::scratch_memory_space>;
  const Verdict<Space> verdict;
  for (int level = 0; level < 2; ++level) {
    for (const int before : {0, 8, 16}) {
      parallel_for(
          TeamPolicy(space, 7, 1).set_scratch_size(level, PerTeam(before + 240)),
          WEFT_LAMBDA(const Member<Space>& team) {
            char* const first = static_cast<char*>(team.team_scratch(level).get_shmem(before));
            void* const triples = Triples(team.team_scratch(level), 10).data();
            verdict.expect(triples == first + before);
          });
    }
  }
  CHECK(verdict.failed_line() == 0);
}

/// Asks for its scratch itself, and takes exactly that in two halves.
template <class Space>
struct Halves {
  int bytes;
  std::size_t team_shmem_size(int) const { return bytes; }
  WEFT_FUNCTION void operator()(const Member<Space>& team, int& good) const {
    char* const first = static_cast<char*>(team.team_shmem().get_shmem(bytes / 2));
    char* const second = static_cast<char*>(team.team_shmem().get_shmem(bytes / 2));
    weft::single(PerTeam(team), [&] {
      second[bytes / 2 - 1] = 1;
      good += second - first == bytes / 2;
    });
  }
};

TEST_ON_ALL_SPACES("a launch has all the scratch that it may ask for") {
  for (const int bytes : {4, 16'380, TeamPolicy<Space>::scratch_size_max(0), 60'000}) {
    int good = 0;
    parallel_reduce(TeamPolicy(space, 9, weft::AUTO), Halves<Space>{bytes}, good);
    CHECK(good == 9);
  }
  int good = 0;
  parallel_reduce(TeamPolicy(space, 9, weft::AUTO).set_scratch_size(0, PerThread(2048)),
                  Halves<Space>{45'000}, good);
  CHECK(good == 9);
  CHECK_ERROR(parallel_reduce(TeamPolicy(space, 9, 1), Halves<Space>{-8}, good), "-8 bytes");
  if constexpr (weft::detail::runs_on_gpu<Space>) {
    const auto terabyte = TeamPolicy(space, 9, 1).set_scratch_size(1, PerTeam(1ULL << 40));
    CHECK_ERROR(parallel_reduce("greedy", terabyte, Halves<Space>{4}, good), "'greedy'",
                "1099511627776 bytes", "Views hold");
    parallel_reduce(TeamPolicy(space, 5, 1).set_scratch_size(1, PerTeam(8)), Halves<Space>{4},
                    good);
    CHECK(good == 5);
  }
}

TEST_ON_ALL_SPACES("a reduction over teams counts each thread once, whatever its lanes") {
  using Dynamic = TeamPolicy<Space, weft::Schedule<weft::Dynamic>>;
  const auto body = WEFT_LAMBDA(const Member<Space>& team, long& sum) {
    sum += team.league_rank() + 1;
  };
  const int threads = std::min(space.concurrency(), 3);
  for (const int league : {0, 1, 5000}) {
    long fixed = 42, balanced = 42;
    parallel_reduce(TeamPolicy(space, league, threads, 4), body, fixed);
    parallel_reduce(Dynamic(space, league, threads, weft::AUTO).set_chunk_size(100), body,
                    balanced);
    CHECK((fixed == 1L * threads * league * (league + 1) / 2 && balanced == fixed));
  }
}

template <class Space>
struct Headcount {
  using value_type = int;
  WEFT_FUNCTION void operator()(const Member<Space>&) const {}
  WEFT_FUNCTION void operator()(const Member<Space>&, int& heads) const { ++heads; }
};

TEST_ON_ALL_SPACES("a light reduction may have teams as large as a plain loop's") {
  const Headcount<Space> body;
  const TeamPolicy policy(space, 1, 1);
  const int most = policy.team_size_max(body, weft::ParallelForTag());
  int heads = 0;
  const weft::Sum<int> sum(heads);
  CHECK(policy.team_size_max(body, weft::ParallelReduceTag()) == most);
  CHECK(policy.team_size_max(body, sum, weft::ParallelReduceTag()) == most);
  CHECK(policy.team_size_recommended(body, weft::ParallelReduceTag()) <= most);
  parallel_reduce(TeamPolicy(space, 3, most), body, heads);
  CHECK(heads == 3 * most);
  parallel_reduce(TeamPolicy(space, 2, most), body, sum);
  CHECK(heads == 2 * most);
}

TEST_ON_ALL_SPACES("a team that cannot be had is refused") {
  const auto body = WEFT_LAMBDA(const Member<Space>&){};
  CHECK_ERROR(parallel_for("crowd", TeamPolicy(space, 1, 5000), body), "'crowd'", "5000");
  CHECK_ERROR(TeamPolicy(space, -1, 1), "league size", "-1");
  CHECK_ERROR(TeamPolicy(space, 1, 0), "team size", "is 0");
  CHECK_ERROR(TeamPolicy(space, 1, 1).set_scratch_size(2, PerTeam(8)), "level", "2");
  CHECK_ERROR(TeamPolicy(space, 1, 1).set_scratch_size(0, PerThread(std::size_t{0} - 8)),
              "-8 bytes");
}

TEST_ON_ALL_SPACES("a View that outgrows its scratch fails, unless a GPU can give it the rest") {
  using Ints = View<int*, typename Space::scratch_memory_space>;
  const View<int*, Space> out("out", 4);
  const auto body = WEFT_LAMBDA(const Member<Space>& team) {
    const Ints overlong(team.team_scratch(0), 1000);
    for (int i = 0; i < 4; ++i) overlong(i) = i + 1;
    for (int i = 0; i < 4; ++i) out(i) = overlong(3 - i);
  };
  const auto policy = TeamPolicy(space, 1, 1).set_scratch_size(0, PerTeam(4 * sizeof(int)));
  if constexpr (weft::detail::runs_on_gpu<Space>) {
    parallel_for(policy, body);
    CHECK(test::to_vector(out) == std::vector{4, 3, 2, 1});
  } else {
    CHECK_ERROR((parallel_for(policy, body), space.fence()), "scratch", "4000");
  }
}

TEST_CASE("a nested range refuses a negative bound that its other bound would make unsigned") {
  const auto body = WEFT_LAMBDA(const Member<weft::Serial>& team) {
    parallel_for(weft::TeamThreadRange(team, -1, std::size_t{2}), [](int) {});
  };
  CHECK_ERROR(parallel_for(TeamPolicy<weft::Serial>(1, 1), body), "nested range", "-1", "unsigned");
}

TEST_CASE("a thread that throws frees its team from a barrier") {
  using Ints = View<int*, weft::Threads::scratch_memory_space>;
  const auto body = [](const Member<weft::Threads>& team) {
    if (team.team_rank() == 1) Ints(team.team_scratch(1), 100)(0) = 1;
    team.team_barrier();
  };
  CHECK_ERROR(parallel_for("greedy", TeamPolicy(weft::Threads(7), 4, 3), body), "'greedy'",
              "400 bytes", "level 1");
}
