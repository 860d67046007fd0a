// A body as long as a physics kernel's: 100 steps of three statements, unrolled at compile time.
#include <cmath>
#include <utility>

#include "harness/data.hpp"

namespace compare {
namespace {

constexpr int steps = 100;
constexpr int variables = 8;
constexpr double tolerance = 1e-9;

KOKKOS_INLINE_FUNCTION constexpr double weight(int step) { return 0.25 + 0.005 * step; }

template <int Step>
KOKKOS_FORCEINLINE_FUNCTION void advance(double (&x)[variables], double source) {
  const double jump = x[(Step + 3) % variables] - x[Step % variables];
  const double flux = weight(Step) * jump + 0.125 * Kokkos::fabs(jump);
  x[Step % variables] += flux + weight(steps - Step) * source;
}

template <int... Step>
KOKKOS_FORCEINLINE_FUNCTION double evolve(double u, double v, std::integer_sequence<int, Step...>) {
  double x[variables] = {u, v, u + v, u - v, -u, -v, 2 * u, 2 * v};
  (advance<Step>(x, Step % 2 == 0 ? u : v), ...);
  return x[0] + x[1] + x[2] + x[3] + x[4] + x[5] + x[6] + x[7];
}

KOKKOS_FORCEINLINE_FUNCTION double evolve(double u, double v) {
  return evolve(u, v, std::make_integer_sequence<int, steps>());
}

/// The same recurrence as a plain loop.
double evolved_by_loop(double u, double v) {
  double x[variables] = {u, v, u + v, u - v, -u, -v, 2 * u, 2 * v};
  for (int step = 0; step < steps; ++step) {
    const double jump = x[(step + 3) % variables] - x[step % variables];
    x[step % variables] += (weight(step) + std::copysign(0.125, jump)) * jump +
                           weight(steps - step) * (step % 2 == 0 ? u : v);
  }
  double sum = 0;
  for (const double variable : x) sum += variable;
  return sum;
}

/// Gives the result at a place from a table, as the data take few values.
class Oracle {
 public:
  Oracle() {
    for (int i = 0; i < 128 * 128; ++i) {
      table_[i] = evolved_by_loop(2 * (i >> 7) - 127, 2 * (i & 127) - 127);
    }
  }
  double operator()(Index i) const {
    return table_[(datum(i) + 127) / 2 * 128 + (datum(i, 1) + 127) / 2];
  }

 private:
  double table_[128 * 128];
};

void over_range(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<double*> u = filled(View<double*>("u", n)), v = filled(View<double*>("v", n), 1);
  const View<double*> w("w", n);
  const auto body = KOKKOS_LAMBDA(int i) { w(i) = evolve(u(i), v(i)); };
  bench.time([&] { Kokkos::parallel_for("long", n, body); });
  check_view(bench, w, Oracle(), tolerance);
}

void over_box(Bench& bench, const Shape& shape) {
  using Field = View<double***>;
  const Field u = filled(allocate<Field>("u", shape)), v = filled(allocate<Field>("v", shape), 1);
  const Field w = allocate<Field>("w", shape);
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> box({0, 0, 0}, {shape[0], shape[1], shape[2]});
  const auto body = KOKKOS_LAMBDA(int i, int j, int k) {
    w(i, j, k) = evolve(u(i, j, k), v(i, j, k));
  };
  bench.time([&] { Kokkos::parallel_for("long", box, body); });
  check_view(bench, w, Oracle(), tolerance);
}

void summed(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<double*> u = filled(View<double*>("u", n)), v = filled(View<double*>("v", n), 1);
  const auto body = KOKKOS_LAMBDA(int i, double& sum) { sum += evolve(u(i), v(i)); };
  double result = 0;
  bench.time([&] { Kokkos::parallel_reduce("long", n, body, result); });
  const double want = sum_of(n, Oracle());
  const auto wanted = [want](Index) { return want; };
  check_numbers(bench, &result, 1, wanted, tolerance);
}

void cases(Bench& bench) {
  constexpr int n = on_gpu ? 1 << 24 : 1 << 21;
  bench.run("range", over_range, {n});
  bench.run("box", over_box, uneven(3, n));
  bench.run("sum", summed, {n});
}

const Group group("long_body", cases);

}  // namespace
}  // namespace compare
