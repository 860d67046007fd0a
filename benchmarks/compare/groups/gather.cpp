// The kernel of Kokkos's gather benchmark, at its five presets and its eight unrolls.
#include <optional>
#include <vector>

#include "operations/neighbours.hpp"

namespace compare {
namespace {

struct Preset {
  const char* name;
  Neighbourhood neighbour;
  int rounds;
  bool is_large;
};

constexpr Preset presets[] = {{"bandwidth", {10'000'000, 1, 1}, 1, false},
                              {"cache", {10'000'000, 64, 1}, 1, true},
                              {"cache_gather", {10'000'000, 64, 256}, 1, true},
                              {"global", {100'000'000, 16, 100'000'000}, 1, true},
                              {"md", {100'000, 32, 512}, 2, false}};

/// A chain starts at this multiple of the start of the one before it.
KOKKOS_INLINE_FUNCTION constexpr double growth(int chain) {
  return chain == 1 || chain == 4 ? 1.3 : 1.1;
}

template <int Unroll>
struct Kernel {
  GatherArrays arrays;
  int count, rounds;

  KOKKOS_INLINE_FUNCTION void operator()(int i) const {
    double total = 0;
    for (int j = 0; j < count; ++j) {
      const int other = arrays.neighbours(i, j);
      const double factor = arrays.b(other);
      double chains[Unroll] = {arrays.a(other)};
      for (int u = 1; u < Unroll; ++u) chains[u] = chains[u - 1] * growth(u);
      for (int round = 0; round < rounds; ++round) {
        for (double& chain : chains) chain += factor * chain;
      }
      double sum = chains[0];
      for (int u = 1; u < Unroll; ++u) sum += chains[u];
      total += sum;
    }
    arrays.c(i) = total;
  }
};

/// What the unrolls of a preset share.
struct Problem {
  Neighbourhood neighbour;
  int rounds;
  GatherArrays arrays;
  /// The result with one chain: the sum of a (1 + b)^rounds over the neighbours.
  std::vector<int> one_chain;

  Problem(const Preset& preset, double scale)
      : neighbour(preset.neighbour.scaled(scale)),
        rounds(preset.rounds),
        arrays(make_gather_arrays(neighbour)),
        one_chain(neighbour.entities) {
    for_each_index(neighbour.entities, [this](Index i) {
      for (int j = 0; j < neighbour.count; ++j) {
        const int other = neighbour(i, j);
        int term = datum(other);
        for (int round = 0; round < rounds; ++round) term *= 1 + datum(other, 1);
        one_chain[i] += term;
      }
    });
  }
};

double scale_of(const Preset& preset, const Settings& settings) {
  if (!preset.is_large) return settings.scale;
  const double usual = on_gpu ? 1 : 0.1;
  return settings.scale * (settings.gather_scale > 0 ? settings.gather_scale : usual);
}

void check(Bench& bench, const Problem& problem, int unroll) {
  double start = 1, starts = 1;
  for (int u = 1; u < unroll; ++u) starts += start *= growth(u);
  // Terms of up to 10^7 may cancel, and leave their rounding errors.
  const double tolerance = 1e-6;
  const auto want = [&](Index i) { return starts * problem.one_chain[i]; };
  check_view(bench, problem.arrays.c, want, tolerance);
}

template <int Unroll = 1>
void run_unrolls(Bench& bench, const Preset& preset, std::optional<Problem>& problem) {
  bench.run(preset.name + ("_u" + std::to_string(Unroll)), [&] {
    if (!problem) problem.emplace(preset, scale_of(preset, bench.settings()));
    const Kernel<Unroll> kernel{problem->arrays, problem->neighbour.count, problem->rounds};
    bench.time([&] {
      Kokkos::parallel_for("gather", problem->neighbour.entities, kernel);
      Kokkos::fence();
    });
    check(bench, *problem, Unroll);
  });
  if constexpr (Unroll < 8) run_unrolls<Unroll + 1>(bench, preset, problem);
}

void cases(Bench& bench) {
  for (const Preset& preset : presets) {
    std::optional<Problem> problem;
    run_unrolls(bench, preset, problem);
  }
}

const Group group("gather", cases);

}  // namespace
}  // namespace compare
