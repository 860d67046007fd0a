// Graphs: order, replay, lifetimes and misuse.
#include <weft/graph.hpp>
#include <weft/work_graph.hpp>

#include "support/test.hpp"

namespace {

template <class Space>
using Longs = weft::View<long*, Space>;
template <class Space>
using Total = weft::View<long, Space>;

/// The results of a stage depend on whether the earlier ones are complete.
template <class Space>
struct Mix {
  Longs<Space> out, a, b;
  WEFT_FUNCTION void operator()(int i) const {
    const int mirror = out.extent_int(0) - 1 - i;
    out(i) = (3 * a(mirror) + b(i) + 1) % 1009;
  }
};

template <class Space>
struct Add {
  using Team = typename weft::TeamPolicy<Space>::member_type;
  Longs<Space> in;
  WEFT_FUNCTION void operator()(int i, long& sum) const { sum += in(i); }
  WEFT_FUNCTION void operator()(int i, int j, long& sum) const { sum += in(i)*j; }
  WEFT_FUNCTION void operator()(const Team& team, long& sum) const {
    auto* const kept = static_cast<long*>(team.team_scratch(1).get_shmem(sizeof(long)));
    if (team.team_rank() == 0) *kept = in(team.league_rank());
    team.team_barrier();
    if (team.team_rank() == team.team_size() - 1) sum += *kept;
  }
};

/// Too large for a kernel's arguments.
template <class Space>
struct Large {
  Total<Space> total;
  int digits[9000];
  WEFT_FUNCTION void operator()() const { total() = 10 * total() + digits[8999]; }
};

template <class Space>
struct Histogram {
  using value_type = long[];
  int value_count;
  Longs<Space> in;
  WEFT_FUNCTION void operator()(int i, long* bins) const { ++bins[in(i) % value_count]; }
};

using Pinned = weft::View<long, weft::SharedHostPinnedSpace>;

struct Append {
  struct Twice {};
  Pinned number;
  int digit;
  WEFT_FUNCTION void operator()() const { number() = 10 * number() + digit; }
  WEFT_FUNCTION void operator()(Twice) const { number() = 100 * number() + 11 * digit; }
};

template <class View>
long value_of(const View& view) {
  long value = 0;
  weft::deep_copy(value, view);
  return value;
}

}  // namespace

TEST_ON_ALL_SPACES("each submission of a graph runs its nodes in order", "[graph]") {
  const Space other = weft::partition_space(space, 1)[0];
  for (const int n : {0, 1, 300, 100003}) {
    CAPTURE(n);
    const Longs<Space> a("a", n), left("left", n), right("right", n), bins("bins", 3);
    const Total<Space> of_range("range"), of_box("box"), of_teams("teams"), of_teams_too("too");
    weft::TeamPolicy<Space> teams(space, n / 10, weft::AUTO);
    teams.set_scratch_size(1, weft::PerTeam(64));

    const weft::Graph graph(space);
    weft::GraphNodeRef<Space> last = graph.root_node();
    for (int round = 0; round < 2; ++round) {
      const auto one = last.then_parallel_for("left", n, Mix<Space>{left, a, a});
      const auto two = last.then_parallel_for(weft::RangePolicy<Space>(other, 0, n),
                                              Mix<Space>{right, a, right});
      last = weft::when_all(one, two, last, one).then_parallel_for(n, Mix<Space>{a, left, right});
    }
    // These may run at once, so they must not share a workspace.
    last.then_parallel_reduce(n, Add<Space>{a}, of_range);
    last.then_parallel_reduce(weft::MDRangePolicy<Space, weft::Rank<2>>(space, {0, 0}, {n, 3}),
                              Add<Space>{a}, weft::Sum<long, Space>(of_box));
    last.then_parallel_reduce(teams, Add<Space>{a}, of_teams);
    last.then_parallel_reduce(teams, Add<Space>{left}, of_teams_too)
        .then_parallel_reduce(n, Histogram<Space>{3, a}, bins);

    std::vector<long> x(n), l(n), r(n);
    for (const int submissions : {0, 1, 1, 4}) {
      for (int k = 0; k < submissions; ++k) graph.submit(k % 2 == 0 ? space : other);
      if (submissions == 0) graph.instantiate();
      for (int round = 0; round < 2 * submissions; ++round) {
        for (int i = 0; i < n; ++i) l[i] = (3 * x[n - 1 - i] + x[i] + 1) % 1009;
        for (int i = 0; i < n; ++i) r[i] = (3 * x[n - 1 - i] + r[i] + 1) % 1009;
        for (int i = 0; i < n; ++i) x[i] = (3 * l[n - 1 - i] + r[i] + 1) % 1009;
      }
      long sum = 0, first_of_x = 0, first_of_l = 0;
      std::vector<long> counts(3);
      for (int i = 0; i < n && submissions > 0; ++i) {
        sum += x[i];
        first_of_x += i < n / 10 ? x[i] : 0;
        first_of_l += i < n / 10 ? l[i] : 0;
        ++counts[x[i] % 3];
      }
      CHECK((test::to_vector(a) == x));
      CHECK(value_of(of_range) == sum);
      CHECK(value_of(of_box) == 3 * sum);
      CHECK(value_of(of_teams) == first_of_x);
      CHECK(value_of(of_teams_too) == first_of_l);
      CHECK(test::to_vector(bins) == counts);

      // New data for the next submission, unlike from element to element.
      for (int i = 0; i < n; ++i) x[i] = test::noise(i + x[i]) % 1009;
      weft::deep_copy(a, weft::View<long*, weft::HostSpace>(x.data(), n));
    }
  }
}

TEST_ON_ALL_SPACES("a graph orders single calls, host calls and captured work", "[graph]") {
  const Pinned number("number");
  const auto graph = weft::create_graph(space, [&](const auto& root) {
    root.then(Append{number, 1})
        .then_host("host", Append{number, 2})
        .then("tagged", weft::ThenPolicy<Append::Twice>(), Append{number, 3})
        .then_capture("captured", [number](const Space& instance) {
          for (const int digit : {4, 5})
            weft::parallel_for(weft::RangePolicy<Space, void>(instance, 0, 1),
                               weft::detail::CallOnce<Append>{{number, digit}});
          instance.fence();
        });
  });
  CHECK(value_of(number) == 0);
  graph.submit();
  graph.submit();
  space.fence();
  CHECK(number() == 123345123345);
  CHECK(graph.get_execution_space() == space);
}

TEST_ON_ALL_SPACES("a graph keeps its large bodies and their Views", "[graph]") {
  const Total<Space> total("total");
  {
    const weft::Graph<Space> graph(space);
    auto last = graph.root_node();
    for (const int digit : {7, 8, 9}) {
      Large<Space> body{total, {}};
      body.digits[8999] = digit;
      last = last.then(body);
    }
    CHECK(total.use_count() == 4);
    graph.submit();
    graph.submit();
  }
  CHECK(total.use_count() == 1);
  CHECK(value_of(total) == 789789);
  weft::Graph<Space>(space).submit();
}

TEST_ON_ALL_SPACES("misuse of a graph is an error", "[graph]") {
  const Longs<Space> a("a", 4);
  const Mix<Space> mix{a, a, a};
  const weft::Graph<Space> graph(space), another(space);
  CHECK_ERROR(weft::when_all(graph.root_node(), another.root_node()), "different graphs");
  CHECK_ERROR(weft::GraphNodeRef<Space>().then_parallel_for(1, mix), "refers to no graph");
  graph.submit();
  CHECK_ERROR(graph.instantiate(), "already");
  CHECK_ERROR(graph.root_node().then_parallel_for("late", 1, mix), "'late'", "instantiated");
  CHECK(a.use_count() == 4);

  if constexpr (weft::detail::runs_on_gpu<Space>) {
    const Total<weft::HostSpace> on_host("on host");
    CHECK_ERROR(another.root_node().then_parallel_reduce("sum", 4, Add<Space>{a}, on_host), "'sum'",
                "host memory");
    const weft::Graph<Space> freeing(space);
    freeing.root_node().then_capture(
        "frees", [held = Longs<Space>("held", 1 << 20)](const Space&) mutable { held = {}; });
    CHECK_ERROR(freeing.instantiate(), "'frees'", "frees GPU memory");
    const weft::Graph<Space> waiting(space);
    waiting.root_node().then_capture("waits", [](const Space&) { weft::fence(); });
    CHECK_ERROR(waiting.submit(), "'waits'", "whole GPU");
  }
  // A node that cannot start leaves the space fit for more work.
  const Total<Space> total("total");
  another.root_node().then_parallel_for(0, mix);
  another.root_node().then_parallel_reduce("wide", weft::TeamPolicy<Space>(space, 1, 5000),
                                           Add<Space>{a}, total);
  CHECK_ERROR((another.submit(), space.fence()), "'wide'", "5000");
  weft::create_graph(space, [&](auto root) { root.then_parallel_for(1, mix); }).submit();
  CHECK(test::to_vector(a) == std::vector<long>{1, 0, 0, 0});
}

namespace {

/// Iteration i waits for 2i + 1 and 2i + 2, and counts the nodes below it.
template <class Space>
void check_work_graph(int count) {
  using Policy = weft::WorkGraphPolicy<int, Space>;
  const weft::View<int*, Space> rows("rows", count + 1), parents("parents", count - 1),
      sizes("sizes", count);
  weft::parallel_for(
      weft::RangePolicy<Space>(1, count),
      WEFT_LAMBDA(int i) { rows(i + 1) = i, parents(i - 1) = (i - 1) / 2; });
  const Policy policy(typename Policy::graph_type(rows, parents));
  const auto body = WEFT_LAMBDA(int i) {
    sizes(i) =
        1 + (2 * i + 1 < count ? sizes(2 * i + 1) : 0) + (2 * i + 2 < count ? sizes(2 * i + 2) : 0);
  };
  weft::parallel_for(policy, body);
  CHECK(test::to_vector(sizes)[0] == count);
  if (count == 1) return;
  const auto mark = WEFT_LAMBDA(int i) { sizes(i) = 0; };
  weft::deep_copy(parents, 1);
  CHECK_ERROR(weft::parallel_for(policy, mark), "cycle");
  weft::deep_copy(parents, count);
  CHECK_ERROR(weft::parallel_for(policy, mark), "WorkGraphPolicy", "parents");
}

}  // namespace

TEST_CASE("a work graph runs each iteration after those that it waits for", "[graph]") {
  if (weft::detail::runs_on_gpu<weft::DefaultExecutionSpace> && !test::has_gpu()) return;
  for (const int count : {1, 2, 5000}) check_work_graph<weft::DefaultExecutionSpace>(count);
}
