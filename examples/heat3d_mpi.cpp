// The heat equation on the unit cube, over the ranks of an MPI job. Its second line of output is
// the same on any number of ranks and threads, and on CPUs and GPUs.
// Usage: mpirun -n 8 heat3d_mpi [cells along an edge] [steps]
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>
#include <weft/mpi.hpp>
#include <weft/reproducible_sum.hpp>
#include <weft/weft.hpp>

namespace mpi = weft::mpi;

// A rank's cells have indices from 1 on. Around them lies one layer of ghost cells, which stay at
// zero on the faces of the cube.
using Field = weft::View<double***>;
using Box = weft::MDRangePolicy<weft::Rank<3>>;
using Corner = weft::Array<std::int64_t, 3>;

// A step at the rate 1/8. Both products are exact, so a compiler that fuses them changes no bit.
void step(const Box& box, const Field& next, const Field& u) {
  weft::parallel_for(
      "step", box, WEFT_LAMBDA(int i, int j, int k) {
        const double around = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k) +
                              u(i, j, k - 1) + u(i, j, k + 1);
        next(i, j, k) = 0.125 * (around + 2 * u(i, j, k));
      });
}

// Cuts off the layers of the block that need a neighbour's cells, and returns what is left.
Box peel(const mpi::CartesianGrid& grid, Corner end, std::vector<Box>& layers) {
  Corner begin{1, 1, 1};
  for (int d = 0; d < 3; ++d) {
    Corner cut = end;
    if (grid.coordinate(d) > 0) {
      cut[d] = begin[d] + 1;
      layers.emplace_back(begin, cut);
      ++begin[d];
    }
    if (grid.coordinate(d) + 1 < grid.ranks(d) && begin[d] < end[d]) {
      cut = begin;
      cut[d] = end[d] - 1;
      layers.emplace_back(cut, end);
      --end[d];
    }
  }
  return {begin, end};
}

// The slowest mode of the cube is a product of these. Each step scales it by a known factor.
weft::View<double*> sines(const mpi::CartesianGrid& grid, int axis, double angle) {
  const weft::View<double*, weft::HostSpace> values("sines", grid.extent(axis) + 1);
  for (int i = 1; i <= grid.extent(axis); ++i)
    values(i) = std::sin(angle * static_cast<double>(grid.begin(axis) + i));
  return weft::create_mirror_view_and_copy(weft::DefaultExecutionSpace(), values);
}

// Returns the largest error.
double simulate(int n, int steps) {
  const mpi::CartesianGrid grid({n, n, n});
  mpi::HaloExchange halo(grid, 1);
  const Corner end{grid.extent(0) + 1, grid.extent(1) + 1, grid.extent(2) + 1};
  std::vector<Box> layers;
  const Box block(Corner{1, 1, 1}, end), inside = peel(grid, end, layers);

  Field u("u", end[0] + 1, end[1] + 1, end[2] + 1), next("next", u.layout());
  const double angle = weft::numbers::pi / (n + 1);
  const auto x = sines(grid, 0, angle), y = sines(grid, 1, angle), z = sines(grid, 2, angle);
  weft::parallel_for(
      "start", block, WEFT_LAMBDA(int i, int j, int k) { u(i, j, k) = x(i) * y(j) * z(k); });

  weft::fence();
  const weft::Timer timer;
  for (int s = 0; s < steps; ++s) {
    halo.start(u);
    step(inside, next, u);  // While the messages travel.
    halo.finish();
    for (const Box& layer : layers) step(layer, next, u);
    std::swap(u, next);
  }
  weft::fence();
  const double seconds = mpi::all_reduce<weft::Max>(timer.seconds());

  // One wrong bit in one cell would be lost in the heat, but not in the sum of the cells' bits.
  const double decay = std::pow(0.25 + 0.75 * std::cos(angle), steps);
  weft::ReproducibleSum<double> heat;
  unsigned long long bits = 0;
  double error = 0;
  weft::parallel_reduce(
      "check", block,
      WEFT_LAMBDA(int i, int j, int k, weft::ReproducibleSum<double>& sum,
                  unsigned long long& words, double& worst) {
        sum += u(i, j, k);
        words += weft::bit_cast<unsigned long long>(u(i, j, k));
        worst = weft::max(worst, weft::abs(u(i, j, k) - decay * x(i) * y(j) * z(k)));
      },
      heat, bits, weft::Max<double>(error));
  heat = mpi::all_reduce(heat);
  bits = mpi::all_reduce(bits);
  error = mpi::all_reduce<weft::Max>(error);

  if (mpi::rank() == 0)
    std::printf(
        "%s on %d x %d x %d ranks: %d steps on %d^3 cells in %.3f s, largest error %.1e\n"
        "heat %.17g, bits %016llx\n",
        weft::DefaultExecutionSpace::name(), grid.ranks(0), grid.ranks(1), grid.ranks(2), steps, n,
        seconds, error, heat.value(), bits);
  return error;
}

int main(int argc, char** argv) try {
  const mpi::ScopeGuard runtime(argc, argv);
  const int n = argc > 1 ? std::atoi(argv[1]) : 128, steps = argc > 2 ? std::atoi(argv[2]) : 200;
  if (n < 1 || steps < 1) {
    std::fprintf(stderr, "usage: heat3d_mpi [cells along an edge] [steps], each 1 or more\n");
    return EXIT_FAILURE;
  }
  return simulate(n, steps) < 1e-10 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const weft::Error& error) {
  std::fprintf(stderr, "heat3d_mpi: %s\n", error.what());
  return EXIT_FAILURE;
}
