// Random numbers from a pool: whole Views, and one draw in each iteration of a loop.
#include <Kokkos_Random.hpp>
#include <cmath>

#include "harness/data.hpp"

namespace compare {
namespace {

using Pool = Kokkos::Random_XorShift64_Pool<>;
constexpr int start = 1, end = 1001;

/// All lie in the range. Their mean, their variance and the covariance of neighbours are those of
/// independent draws, within six standard deviations.
template <class T>
void check_uniform(Bench& bench, const View<T*>& view) {
  const T* const numbers = numbers_on_host(view);
  const Index n = view.size();
  const double middle = (start + end - (std::is_integral_v<T> ? 1 : 0)) / 2.0;
  const auto z = [&](Index i) { return (numbers[i] - middle) * std::sqrt(12.0) / (end - start); };
  const auto near_zero = [&](Formula term) {
    bench.check(std::abs(sum_of(n - 1, term)) < 6 * std::sqrt(n), true);
  };
  bench.check(sum_of(n, [&](Index i) { return numbers[i] < start || numbers[i] > end; }), 0);
  near_zero(z);
  near_zero([&](Index i) { return z(i) * z(i) - 1; });
  near_zero([&](Index i) { return z(i) * z(i + 1); });
}

template <class T>
void fill(Bench& bench, const Shape& shape) {
  const View<T*> view("view", shape[0]);
  const Pool pool(12345);
  bench.time([&] { Kokkos::fill_random(view, pool, start, end); });
  check_uniform(bench, view);
}

void get_state(Bench& bench, const Shape& shape) {
  const View<double*> view("view", shape[0]);
  const Pool pool(12345);
  const auto body = KOKKOS_LAMBDA(int i) {
    auto generator = pool.get_state();
    view(i) = generator.drand(start, end);
    pool.free_state(generator);
  };
  bench.time([&] { Kokkos::parallel_for("get_state", shape[0], body); });
  check_uniform(bench, view);
}

void cases(Bench& bench) {
  bench.run("fill_random", fill<double>, {large<double>});
  bench.run("fill_random_float", fill<float>, {large<double>});
  bench.run("fill_random_int", fill<int>, {large<double>});
  bench.run("get_state", get_state, {large<double> / 4});
}

const Group group("random", cases);

}  // namespace
}  // namespace compare
