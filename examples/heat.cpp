// The heat equation on the unit cube, by explicit finite differences, on the default device.
// Usage: heat [cells along an edge] [steps]
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <weft/weft.hpp>

using Field = weft::View<double***>;
using Box = weft::MDRangePolicy<weft::Rank<3>>;

// One step. The faces stay at zero.
void step(const Box& interior, const Field& next, const Field& u, double rate) {
  weft::parallel_for(
      "step", interior, WEFT_LAMBDA(int i, int j, int k) {
        const double around = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) +
                              u(i, j, k - 1) + u(i, j, k + 1);
        next(i, j, k) = u(i, j, k) + rate * (around - 6 * u(i, j, k));
      });
}

// The slowest mode of the cube. Each step scales it by a known factor, which tests the result.
WEFT_INLINE_FUNCTION double mode(int i, int j, int k, int n) {
  const double angle = weft::numbers::pi / n;
  return weft::sin(angle * i) * weft::sin(angle * j) * weft::sin(angle * k);
}

// Returns the largest error.
double simulate(int n, int steps) {
  Field u("u", n + 1, n + 1, n + 1), next("next", n + 1, n + 1, n + 1);
  const Box interior({1, 1, 1}, {n, n, n});
  weft::parallel_for(
      "start", interior, WEFT_LAMBDA(int i, int j, int k) { u(i, j, k) = mode(i, j, k, n); });

  const double rate = 0.125;  // Stable up to 1/6.
  weft::fence();
  const weft::Timer timer;
  for (int s = 0; s < steps; ++s) {
    step(interior, next, u, rate);
    std::swap(u, next);
  }
  weft::fence();
  const double seconds = timer.seconds();

  const double decay = weft::pow(1 - 6 * rate * (1 - weft::cos(weft::numbers::pi / n)), steps);
  double error = 0;
  weft::parallel_reduce(
      "error", interior,
      WEFT_LAMBDA(int i, int j, int k, double& worst) {
        worst = weft::max(worst, weft::abs(u(i, j, k) - decay * mode(i, j, k, n)));
      },
      weft::Max<double>(error));
  double centre = 0;
  weft::deep_copy(centre, weft::subview(u, n / 2, n / 2, n / 2));

  std::printf("%s: %d steps on %d^3 cells in %.3f s; centre %.6f, largest error %.1e\n",
              weft::DefaultExecutionSpace::name(), steps, n, seconds, centre, error);
  return error;
}

int main(int argc, char** argv) try {
  const weft::ScopeGuard runtime(argc, argv);
  const int n = argc > 1 ? std::atoi(argv[1]) : 128, steps = argc > 2 ? std::atoi(argv[2]) : 200;
  if (n < 2 || steps < 1) {
    std::fprintf(stderr, "usage: heat [cells along an edge, 2 or more] [steps, 1 or more]\n");
    return EXIT_FAILURE;
  }
  return simulate(n, steps) < 1e-10 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "heat: %s\n", error.what());
  return EXIT_FAILURE;
}
