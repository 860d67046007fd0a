// Reductions and scans by type and by reducer, and ranges by size.
#include "operations/ranges.hpp"

namespace compare {
namespace {

template <class T>
void total(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<T*> a = filled(View<T*>("a", n));
  const auto body = KOKKOS_LAMBDA(int i, T& sum) { sum += a(i); };
  T result = 0;
  bench.time([&] { Kokkos::parallel_reduce("sum", n, body, result); });
  bench.check(result, sum_of(n, [](Index i) { return datum(i); }));
}

template <class T>
void minimum(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<T*> a = with_minimum<T>(n, n - 2);
  const auto body = KOKKOS_LAMBDA(int i, T& least) {
    if (a(i) < least) least = a(i);
  };
  T result = 0;
  bench.time([&] { Kokkos::parallel_reduce("min", n, body, Kokkos::Min<T>(result)); });
  bench.check(result, planted);
}

void three_results(Bench& bench, const Shape& shape) {
  const int n = shape[0], place = n / 2;
  const View<double*> a = with_minimum<double>(n, place);
  const auto body = KOKKOS_LAMBDA(int i, double& sum, double& squares, double& least) {
    sum += a(i);
    squares += a(i) * a(i);
    if (a(i) < least) least = a(i);
  };
  double results[3] = {};
  bench.time([&] {
    Kokkos::parallel_reduce("three", n, body, results[0], results[1],
                            Kokkos::Min<double>(results[2]));
  });
  const auto value = [place](Index i) { return i == place ? planted : datum(i); };
  bench.check(results[0], sum_of(n, value));
  bench.check(results[1], sum_of(n, [&](Index i) { return value(i) * value(i); }));
  bench.check(results[2], planted);
}

/// Lists the places of the positive data: a scan whose body is no plain prefix sum.
void compact(Bench& bench, const Shape& shape) {
  const int n = shape[0];
  const View<float*> a = filled(View<float*>("a", n));
  const View<int*> places("places", n);
  const auto body = KOKKOS_LAMBDA(int i, int& before, bool is_final) {
    if (a(i) <= 0) return;
    if (is_final) places(before) = i;
    ++before;
  };
  int count = 0;
  bench.time([&] { Kokkos::parallel_scan("compact", n, body, count); });
  bench.check(count, sum_of(n, [](Index i) { return datum(i) > 0; }));
  const int* got = numbers_on_host(places);
  const auto next_positive = [got](Index k) {
    Index i = k == 0 ? 0 : Index{got[k - 1]} + 1;
    while (datum(i) <= 0) ++i;
    return i;
  };
  check_numbers(bench, got, count, next_positive, 0);
}

void reductions(Bench& bench) {
  bench.run("sum_f32", total<float>, {large<float>});
  bench.run("sum_f64", total<double>, {large<double>});
  bench.run("sum_i32", total<int>, {large<int>});
  bench.run("min_f32", minimum<float>, {large<float>});
  bench.run("min_f64", minimum<double>, {large<double>});
  bench.run("min_i32", minimum<int>, {large<int>});
  bench.run("minloc_f32", min_location<float>, {large<float>});
  bench.run("three_results", three_results, {large<double>});
  bench.run("scan_i64", scan<std::int64_t>, {large<std::int64_t>});
  bench.run("scan_f32", scan<float>, {large<float>});
  bench.run("scan_f64", scan<double>, {large<double>});
  bench.run("scan_compact", compact, {large<float>});
}

void sizes(Bench& bench) {
  for (const int power : {10, 14, 17, 20, 23}) {
    const std::string suffix = "_2^" + std::to_string(power);
    bench.run("triad" + suffix, triad<double>, {1 << power});
    bench.run("sum" + suffix, total<double>, {1 << power});
    bench.run("scan" + suffix, scan<std::int64_t>, {1 << power});
  }
}

const Group groups[] = {{"reductions", reductions}, {"sizes", sizes}};

}  // namespace
}  // namespace compare
