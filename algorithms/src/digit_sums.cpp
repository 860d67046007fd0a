#include <algorithm>
#include <cmath>
#include <weft/sum/digits.hpp>

// The loader picks a clone before ThreadSanitizer has started, and would crash under it.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__)
#define WEFT_FOR_EACH_VECTOR_WIDTH __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WEFT_FOR_EACH_VECTOR_WIDTH
#endif

namespace weft::detail {
namespace {

constexpr int lanes = 32;

WEFT_FOR_EACH_VECTOR_WIDTH bool all_below(const double* terms, int count, std::int64_t limit) {
  std::int64_t beyond = 0;
  for (int i = 0; i < count; ++i) beyond |= DigitSums::magnitude(terms[i]) < limit ? 0 : -1;
  return beyond == 0;
}

/// Requires: `lanes` divides `count`.
WEFT_FOR_EACH_VECTOR_WIDTH void sum_digits(const double* terms, int count, double scale,
                                           std::int64_t* totals) {
  double sums[DigitSums::places][lanes] = {};
  for (int first = 0; first < count; first += lanes) {
    for (int n = 0; n < lanes; ++n) {
      double rest = terms[first + n] * scale;
      for (auto& sum : sums) {
        const double digit = std::trunc(rest);
        sum[n] += digit;
        rest = (rest - digit) * DigitSums::base;
      }
    }
  }
  for (auto& sum : sums) {
    for (int half = lanes / 2; half > 0; half /= 2)
      for (int n = 0; n < half; ++n) sum[n] += sum[half + n];
    *totals++ = static_cast<std::int64_t>(sum[0]);
  }
}

}  // namespace

void DigitSums::add(double* terms, int count) {
  if (!all_below(terms, count, limit_))
    std::transform(terms, terms + count, terms, [&](double term) { return admit(term); });
  while (count % lanes != 0) terms[count++] = 0;
  std::int64_t totals[places];
  sum_digits(terms, count, scale_, totals);
  for (int n = 0; n < places; ++n) sums_[n] += totals[n];
}

}  // namespace weft::detail
