#include "harness/bench.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <vector>

#include "harness/data.hpp"

namespace compare {
namespace {

double seconds_of(Work work, int calls) {
  Kokkos::fence();
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call) work();
  Kokkos::fence();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Of nine samples; of as few as three once they have taken 50 ms, and of fewer after 200 ms.
double median_of(FunctionRef<double()> sample, double scale) {
  std::vector<double> samples;
  double spent = 0;
  do {
    spent += samples.emplace_back(sample());
  } while (samples.size() < 9 && spent < scale * (samples.size() < 3 ? 0.2 : 0.05));
  std::sort(samples.begin(), samples.end());
  return samples[(samples.size() - 1) / 2];
}

/// The search for a batch long enough to hide its fence also warms up.
double seconds_per_call(Work work, double scale) {
  const double shortest = 2e-3 * scale;
  int batch = 1;
  if (seconds_of(work, 1) < 0.1) {
    while (seconds_of(work, batch) < shortest) batch *= 2;
  }
  return median_of([&] { return seconds_of(work, batch); }, scale) / batch;
}

template <class Term>
double parallel_sum(Index count, Term term) {
  double sum = 0;
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : sum)
#endif
  for (Index i = 0; i < count; ++i) sum += term(i);
  return sum;
}

[[noreturn]] void throw_wrong(const std::string& what, double got, double want) {
  char numbers[80];
  std::snprintf(numbers, sizeof numbers, " is %.17g, not %.17g", got, want);
  throw std::runtime_error(what + numbers);
}

}  // namespace

Bench::Bench(const char* group, const Settings& settings, Filter wanted)
    : group_(group), settings_(settings), wanted_(wanted) {}

void Bench::run(const std::string& name, Case body, const Shape& shape) {
  run(name, [&] { body(*this, shape.scaled(settings_.scale)); });
}

void Bench::run(const std::string& name, Work body) {
  if (!wanted_(name)) return;
  result_ = {};
  try {
    body();
    if (!result_.unit) throw std::logic_error("it measured nothing");
    if (result_.needs_check) throw std::logic_error("it did not check its result");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s/%s failed: %s\n", group_, name.c_str(), error.what());
    ++failures_;
    return;
  }
  std::printf("%-10s %-28s %12.3f %s", group_, name.c_str(), result_.value, result_.unit);
  if (result_.reference > 0) std::printf(" %12.3f", result_.reference);
  std::printf("\n");
  std::fflush(stdout);
}

void Bench::time(Work work) {
  result_.value = 1e6 * seconds_per_call(work, settings_.scale);
  result_.unit = "us";
}

void Bench::time(Work work, Work reset) {
  const auto sample = [&] {
    reset();
    return seconds_of(work, 1);
  };
  sample();
  result_.value = 1e6 * median_of(sample, settings_.scale);
  result_.unit = "us";
}

void Bench::time_reference(Work work) {
  result_.reference = 1e6 * seconds_per_call(work, settings_.scale);
}

void Bench::record_bytes(double bytes) {
  result_ = {.value = bytes, .unit = "bytes", .needs_check = false};
}

void Bench::check(double got, double want) {
  if (got != want) throw_wrong("the result", got, want);
  result_.needs_check = false;
}

void Bench::check(Index count, Formula got, Formula want, double tolerance) {
  const auto is_wrong = [&](Index i) {
    const double wanted = want(i);
    return !(std::abs(got(i) - wanted) <= tolerance * std::max(1.0, std::abs(wanted)));
  };
  if (parallel_sum(count, is_wrong) > 0) {
    Index first = 0;
    while (!is_wrong(first)) ++first;
    throw_wrong("element " + std::to_string(first) + " of " + std::to_string(count), got(first),
                want(first));
  }
  if (count > 0) result_.needs_check = false;
}

double sum_of(Index count, Formula term) { return parallel_sum(count, term); }

void for_each_index(Index count, FunctionRef<void(Index)> body) {
  parallel_sum(count, [&](Index i) {
    body(i);
    return 0;
  });
}

const void* bytes_on_host(const void* data, std::size_t size) {
  Kokkos::fence();
  if (!on_gpu) return data;
  // Kept between calls, as fresh pages cost more than the transfer.
  static std::vector<char> buffer;
  if (buffer.size() < size) buffer = std::vector<char>(size);
  Kokkos::deep_copy(Kokkos::View<char*, Kokkos::HostSpace>(buffer.data(), size),
                    Kokkos::View<const char*>(static_cast<const char*>(data), size));
  return buffer.data();
}

}  // namespace compare
