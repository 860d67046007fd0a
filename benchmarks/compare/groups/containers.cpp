// UnorderedMap, ScatterView and UniqueToken.
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_UnorderedMap.hpp>
#include <vector>

#include "harness/data.hpp"

namespace compare {
namespace {

using Map = Kokkos::UnorderedMap<std::uint64_t, int>;

/// Scattered 64-bit ids, no two alike.
KOKKOS_INLINE_FUNCTION std::uint64_t id_of(int i) {
  return std::uint64_t{random_bits(i)} << 32 | static_cast<std::uint32_t>(i);
}

void insert_all(const Map& map, int keys) {
  Kokkos::parallel_for(
      "insert", keys, KOKKOS_LAMBDA(int i) { map.insert(id_of(i), datum(i)); });
}

/// Stores the value of each id from `first` on, or 0 if the map lacks it.
void find_all(const Map& map, int first, const View<int*>& found) {
  Kokkos::parallel_for(
      "find", found.size(), KOKKOS_LAMBDA(int i) {
        const auto index = map.find(id_of(first + i));
        found(i) = map.valid_at(index) ? map.value_at(index) : 0;
      });
}

void map_insert(Bench& bench, const Shape& shape) {
  const int keys = static_cast<int>(shape[0]);
  Map map(keys);
  bench.time([&] { insert_all(map, keys); }, [&] { map.clear(); });
  const View<int*> found("found", keys);
  find_all(map, 0, found);
  bench.check(map.size(), keys);
  check_view(bench, found, [](Index i) { return datum(i); });
}

template <int PercentAbsent>
void map_find(Bench& bench, const Shape& shape) {
  const int keys = static_cast<int>(shape[0]), first = keys / 100 * PercentAbsent;
  const Map map(keys);
  insert_all(map, keys);
  const View<int*> found("found", keys);
  bench.time([&] { find_all(map, first, found); });
  check_view(bench, found, [=](Index i) { return first + i < keys ? datum(first + i) : 0; });
}

/// A time step's tally: each particle adds to its cell, and the sums are then contributed.
template <int ParticlesPerCell>
void scatter_add(Bench& bench, const Shape& shape) {
  const int particles = static_cast<int>(shape[0]), cells = particles / ParticlesPerCell + 1;
  const View<double*> weight = filled(View<double*>("weight", particles));
  View<double*> tally("tally", cells);
  const View<int*> cell("cell", particles);
  Kokkos::parallel_for(
      particles, KOKKOS_LAMBDA(int i) { cell(i) = random_bits(i, 1) % cells; });
  auto scatter = Kokkos::Experimental::create_scatter_view(tally);
  const auto deposit = KOKKOS_LAMBDA(int i) { scatter.access()(cell(i)) += weight(i); };
  const auto step = [&] {
    scatter.reset_except(tally);
    Kokkos::parallel_for("deposit", particles, deposit);
    Kokkos::Experimental::contribute(tally, scatter);
  };
  bench.time(step, [&] { Kokkos::deep_copy(tally, 0); });
  std::vector<double> sums(cells);
  for (int i = 0; i < particles; ++i) sums[random_bits(i, 1) % cells] += datum(i);
  check_view(bench, tally, [&](Index i) { return sums[i]; });
}

/// Each iteration passes a number through its token's scratch.
void unique_token(Bench& bench, const Shape& shape) {
  const Kokkos::Experimental::UniqueToken<Kokkos::DefaultExecutionSpace> tokens;
  const View<int* [32], Right> scratch("scratch", tokens.size());
  const View<int*> in = filled(View<int*>("in", shape[0])), out("out", shape[0]);
  const auto body = KOKKOS_LAMBDA(int i) {
    const int token = tokens.acquire();
    volatile int& own = scratch(token, 0);
    own = in(i);
    out(i) = own;
    tokens.release(token);
  };
  bench.time([&] { Kokkos::parallel_for("token", shape[0], body); });
  check_view(bench, out, [](Index i) { return datum(i); });
}

void cases(Bench& bench) {
  constexpr int few = 100'000, many = 4'000'000;
  bench.run("map_insert_small", map_insert, {few});
  bench.run("map_insert", map_insert, {many});
  bench.run("map_find_small", map_find<0>, {few});
  bench.run("map_find", map_find<0>, {many});
  bench.run("map_find_absent", map_find<100>, {many});
  bench.run("scatter_dense", scatter_add<256>, {many});
  bench.run("scatter_sparse", scatter_add<4>, {many});
  bench.run("unique_token", unique_token, {many});
}

const Group group("containers", cases);

}  // namespace
}  // namespace compare
