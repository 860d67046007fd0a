// Everyday operations, with default policies. The headline is the geometric mean over these, and
// this is the large file whose compile time is compared.
#include <Kokkos_Sort.hpp>
#include <vector>

#include "operations/boxes.hpp"
#include "operations/copies.hpp"
#include "operations/neighbours.hpp"
#include "operations/ranges.hpp"

namespace compare {
namespace {

void launch(Bench& bench, int n, bool fence_each) {
  const View<int*> a = filled(View<int*>("a", n));
  const auto body = KOKKOS_LAMBDA(int i) { a(i) += 1; };
  int launches = 0;
  bench.time([&] {
    Kokkos::parallel_for("increment", n, body);
    if (fence_each) Kokkos::fence();
    ++launches;
  });
  check_view(bench, a, [&](Index i) { return datum(i) + launches; });
}

void gather(Bench& bench, const Neighbourhood& full_size) {
  const Neighbourhood neighbour = full_size.scaled(bench.settings().scale);
  const GatherArrays arrays = make_gather_arrays(neighbour);
  const int count = neighbour.count;
  const auto body = KOKKOS_LAMBDA(int i) {
    double sum = 0;
    for (int j = 0; j < count; ++j) {
      const int other = arrays.neighbours(i, j);
      sum += arrays.a(other) * arrays.b(other);
    }
    arrays.c(i) = sum;
  };
  bench.time([&] { Kokkos::parallel_for("gather", neighbour.entities, body); });
  check_view(bench, arrays.c, [&](Index i) {
    int sum = 0;
    for (int j = 0; j < count; ++j) sum += datum(neighbour(i, j)) * datum(neighbour(i, j), 1);
    return sum;
  });
}

void team_matvec(Bench& bench, const Shape& shape) {
  using Policy = Kokkos::TeamPolicy<>;
  const int rows = shape[0], columns = shape[1];
  const auto matrix = filled(View<double**, Right>("matrix", rows, columns));
  const View<double*> x = filled(View<double*>("x", columns), 1), y("y", rows);
  const auto body = KOKKOS_LAMBDA(const Policy::member_type& team) {
    const int i = team.league_rank();
    double product = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, columns),
        [&](int j, double& sum) { sum += matrix(i, j) * x(j); }, product);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(i) = product; });
  };
  bench.time([&] { Kokkos::parallel_for("matvec", Policy(rows, Kokkos::AUTO), body); });
  check_view(bench, y, [&](Index i) {
    Index sum = 0;
    for (int j = 0; j < columns; ++j) sum += datum(i * columns + j) * datum(j, 1);
    return sum;
  });
}

void histogram(Bench& bench, const Shape& shape) {
  constexpr int bins = 4096;
  const int n = shape[0];
  const View<double*> counts("counts", bins);
  const auto body = KOKKOS_LAMBDA(int i) {
    Kokkos::atomic_add(&counts(random_bits(i) % bins), 1.0);
  };
  bench.time([&] { Kokkos::parallel_for("histogram", n, body); },
             [&] { Kokkos::deep_copy(counts, 0.0); });
  std::vector<int> want(bins);
  for (int i = 0; i < n; ++i) ++want[random_bits(i) % bins];
  check_view(bench, counts, [&](Index bin) { return want[bin]; });
}

/// A zeroed View that lives for one step of a simulation.
void temporary(Bench& bench, const Shape& shape) {
  const auto make = [&] { return View<double*>("temporary", shape[0]); };
  bench.time(make);
  // An allocator that reuses memory hands this block out next.
  filled(make());
  check_view(bench, make(), [](Index) { return 0; });
}

void round_trip(Bench& bench, const Shape& shape) {
  const View<double*> from = filled(View<double*>("from", shape[0])), to("to", shape[0]);
  const auto mirror = Kokkos::create_mirror_view(from);
  bench.time([&] {
    Kokkos::deep_copy(mirror, from);
    Kokkos::deep_copy(to, mirror);
  });
  check_view(bench, to, [](Index i) { return datum(i); });
}

void sort_keys(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<unsigned*> keys("keys", n);
  const auto shuffle = KOKKOS_LAMBDA(int i) { keys(i) = random_bits(i); };
  bench.time([&] { Kokkos::sort(keys); }, [&] { Kokkos::parallel_for("shuffle", n, shuffle); });

  // The keys ascend, and a sum of their hashes shows that they are the same keys.
  const unsigned* got = numbers_on_host(keys);
  bench.check(sum_of(n - 1, [&](Index i) { return got[i] > got[i + 1]; }), 0);
  bench.check(sum_of(n, [&](Index i) { return random_bits(got[i]) >> 8; }),
              sum_of(n, [](Index i) { return random_bits(random_bits(i)) >> 8; }));
}

void cases(Bench& bench) {
  constexpr int length = on_gpu ? 1 << 27 : 1 << 25;
  constexpr int side = on_gpu ? 10'000 : 5'000;
  constexpr int edge = on_gpu ? 512 : 320;
  constexpr int million = 1'000'000;
  constexpr int global = (on_gpu ? 100 : 10) * million;

  bench.run("launch_queued", [&] { launch(bench, 256, false); });
  bench.run("launch_fenced", [&] { launch(bench, 256, true); });
  bench.run("dot_small", dot<double>, {10'000});
  bench.run("dot_large", dot<double>, {length});
  bench.run("triad_f64", triad<double>, {length});
  bench.run("triad_f32", triad<float>, {length});
  bench.run("minloc", min_location<double>, {length});
  bench.run("scan", scan<int>, {length});
  bench.run("gather_stream", [&] { gather(bench, {10 * million, 1, 1}); });
  bench.run("gather_cache", [&] { gather(bench, {(on_gpu ? 10 : 1) * million, 64, 256}); });
  bench.run("gather_global", [&] { gather(bench, {global, on_gpu ? 16 : 2, global}); });
  bench.run("gather_md", [&] { gather(bench, {100'000, 32, 512}); });
  bench.run("stencil_left", stencil<double, 3, Left>, {edge, edge, edge});
  bench.run("stencil_right", stencil<double, 3, Right>, {edge, edge, edge});
  bench.run("box_sum", box_sum<double, 3>, {edge, edge, edge});
  bench.run("team_matvec", team_matvec, {side, side});
  bench.run("histogram", histogram, {length / 8});
  bench.run("relayout_2d", relayout<double, 2>, {side, side});
  bench.run("relayout_3d", relayout<double, 3>, {edge, edge, edge});
  bench.run("copy_interior", copy_interior<double>, {edge - 4, edge - 4, edge - 4});
  bench.run("fill", fill<double>, {length});
  bench.run("temporary_small", temporary, {1000});
  bench.run("temporary_large", temporary, {length / 4});
  if (on_gpu) bench.run("round_trip", round_trip, {length / 4});
  bench.run("sort", sort_keys, {length / 8});
}

const Group group("everyday", cases);

}  // namespace
}  // namespace compare
