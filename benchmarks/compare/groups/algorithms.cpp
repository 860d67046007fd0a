// BinSort, and standard algorithms.
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <vector>

#include "harness/data.hpp"

namespace compare {
namespace {

struct Above {
  double limit;
  KOKKOS_FUNCTION bool operator()(double x) const { return x > limit; }
};

template <int Limit>
void copy_if(Bench& bench, const Shape& shape) {
  namespace KE = Kokkos::Experimental;
  const int n = shape[0];
  const View<double*> a = filled(View<double*>("a", n)), b("b", n);
  Index count = 0;
  bench.time([&] {
    count = KE::copy_if(Kokkos::DefaultExecutionSpace(), a, b, Above{Limit}) - KE::begin(b);
  });
  std::vector<double> want;
  for (Index i = 0; i < n; ++i)
    if (datum(i) > Limit) want.push_back(datum(i));
  bench.check(count, want.size());
  const auto kept = [&](Index i) { return want[i]; };
  check_numbers(bench, numbers_on_host(b), count, kept, 0);
}

/// Sorts keys that lie eight to a bin, and that arrive in no order or `Nearly` in order.
template <bool Nearly>
void bin_sort(Bench& bench, const Shape& shape) {
  using Keys = View<double*>;
  const int n = shape[0], bins = n / 8 + 1;
  const Keys keys("keys", n);
  const auto key = KOKKOS_LAMBDA(Index i) {
    return (Nearly ? i / 8 + random_bits(i) % 16 : random_bits(i)) % bins + 0.5;
  };
  const auto shuffle = KOKKOS_LAMBDA(int i) { keys(i) = key(i); };
  bench.time(
      [&] {
        Kokkos::BinSort<Keys, Kokkos::BinOp1D<Keys>> sorter(keys, {bins, 0, 1.0 * bins});
        sorter.create_permute_vector();
        sorter.sort(keys);
      },
      [&] { Kokkos::parallel_for(n, shuffle); });
  std::vector<int> counts(bins);
  for (Index i = 0; i < n; ++i) ++counts[static_cast<int>(key(i))];
  std::vector<double> want;
  for (int bin = 0; bin < bins; ++bin) want.insert(want.end(), counts[bin], bin + 0.5);
  check_view(bench, keys, [&](Index i) { return want[i]; });
}

void algorithms(Bench& bench) {
  bench.run("copy_if_half", copy_if<0>, {large<double>});
  bench.run("copy_if_few", copy_if<125>, {large<double>});
  bench.run("bin_sort", bin_sort<false>, {large<double> / 4});
  bench.run("bin_sort_nearly_sorted", bin_sort<true>, {large<double> / 4});
}

const Group group("algorithms", algorithms);

}  // namespace
}  // namespace compare
