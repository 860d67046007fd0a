#include "check.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <numeric>
#include <weft/dispatch/parallel_for.hpp>

#include "data.hpp"
#include "framework/text.hpp"

namespace bench {
namespace {

// It shares only the inputs with the kernel: no Views, no unrolling, and the standard's complex.
template <class T, class Real>
T gather_total(const Gather& gather, Index i) {
  constexpr double factors[max_unroll] = {1, 1.3, 1.1, 1.1, 1.3, 1.1, 1.1, 1.1};
  T total = 0;
  for (Index j = 0; j < gather.gathers; ++j) {
    const Index n = neighbour(gather, i, j);
    const T b = value_of_b<T>(n, gather.rounds);
    T start = value_of_a<T>(n);
    T sum = 0;
    for (Index u = 0; u < gather.unroll; ++u) {
      start *= static_cast<Real>(factors[u]);
      T a = start;
      for (Index round = 0; round < gather.rounds; ++round) a += b * a;
      sum += a;
    }
    total += sum;
  }
  return total;
}

template <class T, class Real>
Oracle gather_oracle(const Gather& gather) {
  // Both sides work in one precision and one order, and differ only where a compiler fuses a
  // multiplication with an addition. With D = 1 all K terms are equal, so one such difference can
  // tip every addition the same way. The cap keeps the check alive for floats and a huge K.
  const double epsilon = std::numeric_limits<Real>::epsilon();
  const double tolerance = std::min((64 + gather.gathers) * epsilon, 1.0 / 16);
  return {"gather " + gather.text(), gather.entities,
          [gather](Index i) { return Value(gather_total<T, Real>(gather, i)); },
          gather.gathers * (1 + 0.25 * gather.unroll * gather.rounds), tolerance};
}

double strided_element(const Stride& stride, Index position) {
  const Index i = position / stride.stride;
  if (i * stride.stride != position) return gap_value;
  return stride.reads() ? stream_value(position) : static_cast<double>(i);
}

double stream_element(const Stream& stream, Index i) {
  const double x = input_value(Input::X, i), y = input_value(Input::Y, i);
  const double results[] = {x, Stream::factor * x, x + y, x + Stream::factor * y, x * y};
  return results[stream.kernel];
}

using Host = weft::DefaultHostExecutionSpace;

void run_shares(Index shares, const std::function<void(Index)>& run) {
  if (shares == 1) return run(0);
  weft::parallel_for("check", weft::RangePolicy<Host>(0, shares), [&](Index share) { run(share); });
}

/// Each thread adds a share in a plain loop. No reduction of Weft's has a part in it, since those
/// are under test, and a share that never ran leaves a NaN.
template <class Term>
double sum_over(Stretch all, double cost, const Term& term) {
  const Index count = all.end - all.begin, shares = count * cost < 1e5 ? 1 : Host().concurrency();
  std::vector<double> sums(shares, std::numeric_limits<double>::quiet_NaN());
  run_shares(shares, [&](Index share) {
    double sum = 0;
    for (Index i = count * share / shares, end = count * (share + 1) / shares; i < end; ++i)
      sum += term(all.begin + i);
    sums[share] = sum;
  });
  return std::accumulate(sums.begin(), sums.end(), 0.0);
}

template <class Term>
Oracle sum_oracle(const std::string& kernel, Index terms, Term term) {
  return {kernel, 1, [=](Index) { return Value(sum_over({0, terms}, 1, term)); }};
}

bool is_finite(Value value) { return std::isfinite(value.real()) && std::isfinite(value.imag()); }

double magnitude(Value value) { return std::abs(value.real()) + std::abs(value.imag()); }

// A NaN in `found` fails the comparison. An infinite expected value would pass anything.
bool agree(Value found, Value expected, double tolerance) {
  return is_finite(expected) && magnitude(found - expected) <= tolerance * magnitude(expected);
}

std::string text_of(Value value) {
  return value.imag() == 0 ? join(std::setprecision(17), value.real())
                           : join(std::setprecision(17), value);
}

}  // namespace

Oracle oracle_of(const Gather& gather) {
  if (gather.scalar == 1) return gather_oracle<float, float>(gather);
  if (gather.scalar == 2) return gather_oracle<double, double>(gather);
  return gather_oracle<std::complex<double>, double>(gather);
}

Oracle oracle_of(const Stride& stride) {
  const std::string kernel = join(name_of(stride.access), " at stride ", stride.stride);
  if (!stride.writes()) {
    return sum_oracle(kernel, stride.touched(),
                      [step = stride.stride](Index i) { return stream_value(i * step); });
  }
  return {kernel, stride.elements,
          [stride](Index position) { return Value(strided_element(stride, position)); }};
}

Oracle oracle_of(const Sweep& sweep) {
  return {join("sweep of ", name_of(sweep.layout), " in order ", name_of(sweep.order)),
          sweep.rows * sweep.columns,
          [](Index position) { return Value(stream_value(position) + 1); }};
}

Oracle oracle_of(const Stream& stream) {
  const std::string kernel = join("stream ", Stream::names[stream.kernel]);
  if (stream.kernel == Stream::Dot) {
    return sum_oracle(kernel, stream.elements,
                      [](Index i) { return input_value(Input::X, i) * input_value(Input::Y, i); });
  }
  const double epsilon = stream.scalar_bytes == sizeof(float)
                             ? std::numeric_limits<float>::epsilon()
                             : std::numeric_limits<double>::epsilon();
  return {kernel, stream.elements, [stream](Index i) { return Value(stream_element(stream, i)); },
          1, 100 * epsilon};
}

Oracle oracle_of(const Transpose& transpose) {
  return {join("transpose by ", Transpose::names[transpose.kernel]),
          transpose.rows * transpose.columns, [transpose](Index position) {
            const Index i = position % transpose.rows, j = position / transpose.rows;
            return Value(stream_value(
                transpose.kernel == Transpose::Copy ? position : i * transpose.columns + j));
          }};
}

Oracle oracle_of(const Arithmetic& arithmetic) {
  return {"the peak of arithmetic", arithmetic.elements, [](Index i) {
            return Value(Arithmetic::chains *
                         (stream_value(i) + Arithmetic::rounds + 0.5 * (Arithmetic::chains - 1)));
          }};
}

Oracle oracle_of(const Call& call, Index launches) {
  const char* const kernel = Call::names[call.kernel];
  if (call.kernel == Call::Reduce) return sum_oracle(kernel, call.items, stream_value);
  return {kernel, call.items, [launches](Index i) { return Value(stream_value(i) + launches); }};
}

Oracle oracle_of(const Chase& chase, Index passes) {
  Oracle oracle = sum_oracle("chase", chase.steps, [=](Index step) {
    return place_in_cycle(chase, (passes - 1) * chase.steps + step + 1);
  });
  oracle.tolerance = chase.steps * std::numeric_limits<double>::epsilon();  // Sums may pass 2^53.
  return oracle;
}

std::vector<Stretch> stretches_to_check(Index count, double cost) {
  const auto affordable = static_cast<Index>(std::max(check_budget / cost, 2.0));
  const Index parts = std::min({count, affordable, Index{64}});
  std::vector<Stretch> stretches;
  for (Index part = 0; part < parts; ++part) {
    const Index begin = count * part / parts;
    const Index end = count * (part + 1) / parts;
    const Index length = affordable < count ? affordable / parts : end - begin;
    const bool is_last = part + 1 == parts;
    stretches.push_back(is_last ? Stretch{end - length, end} : Stretch{begin, begin + length});
  }
  return stretches;
}

void check_element(const Oracle& oracle, Index i, Value found) {
  const Value expected = oracle.expected(i);
  if (agree(found, expected, oracle.tolerance)) return;
  fail(oracle.kernel, " gave a wrong result: element ", i, " is ", text_of(found),
       ", but the serial loop gives ", text_of(expected));
}

void check_stretch(const Oracle& oracle, Stretch stretch,
                   const std::function<Value(Index)>& found) {
  const double wrong = sum_over(stretch, oracle.cost, [&](Index i) {
    return agree(found(i), oracle.expected(i), oracle.tolerance) ? 0 : 1;
  });
  if (wrong == 0) return;
  for (Index i = stretch.begin; i < stretch.end; ++i) check_element(oracle, i, found(i));
}

void check_all_finite(const Oracle& oracle, Index not_finite) {
  if (not_finite == 0) return;
  fail(oracle.kernel, " gave a wrong result: ", not_finite, " of ", oracle.count,
       " elements were never written or are not finite");
}

}  // namespace bench
