// half_t and bhalf_t, over all their values, against the definition of each format.
#include <cmath>
#include <sstream>
#include <weft/half.hpp>

#include "support/test.hpp"

namespace {

using weft::bhalf_t, weft::half_t;

static_assert(std::is_trivial_v<half_t> && sizeof(half_t) == 2 && sizeof(bhalf_t) == 2);
static_assert(std::is_same_v<decltype(half_t() + half_t()), half_t>);
static_assert(std::is_same_v<decltype(2L * bhalf_t()), bhalf_t>);
static_assert(std::is_same_v<decltype(half_t() - 1.0F), float>);
static_assert(std::is_same_v<decltype(1.0 / half_t()), double>);
static_assert(std::is_same_v<decltype(half_t() * bhalf_t()), float>);
static_assert(std::is_same_v<decltype(weft::pow(half_t(), half_t())), half_t>);
static_assert(std::is_same_v<decltype(weft::ldexp(half_t(), 1)), half_t>);
static_assert(std::is_same_v<decltype(weft::pow(half_t(), 1.0F)), float>);
static_assert(weft::finite_max_v<half_t> == 65504 && weft::finite_min_v<const half_t> == -65504);
static_assert(weft::epsilon_v<half_t> == 0x1p-10 && weft::epsilon_v<bhalf_t> == 0x1p-7);
static_assert(weft::norm_min_v<half_t> == 0x1p-14 && weft::denorm_min_v<half_t> == 0x1p-24);
static_assert(weft::norm_min_v<bhalf_t> == 0x1p-126 && weft::finite_max_v<bhalf_t> == 0x1.FEp127);
static_assert(weft::digits_v<half_t> == 11 && weft::round_error_v<bhalf_t> == 0.5);
static_assert(weft::min_exponent_v<half_t> == -13 && weft::max_exponent_v<bhalf_t> == 128);
static_assert(weft::signaling_NaN_v<half_t>.bits() == 0x7D00);
static_assert(half_t(0.1).bits() == 0x2E66 && bhalf_t(0.1).bits() == 0x3DCD);

template <class H>
constexpr unsigned infinite = std::numeric_limits<H>::infinity().bits();

/// The number that these bits stand for. Infinity counts as the next power of two.
template <class H>
WEFT_FUNCTION double value_of(unsigned bits) {
  constexpr int fraction = weft::digits_v<H> - 1, bias = weft::max_exponent_v<H> - 1;
  const int exponent = static_cast<int>((bits & 0x7FFF) >> fraction);
  const unsigned digits = bits % (1U << fraction) + (exponent > 0 ? 1U << fraction : 0);
  const double size = weft::ldexp(digits, (exponent > 0 ? exponent : 1) - bias - fraction);
  return bits >= 0x8000 ? -size : size;
}

#define HOLDS(...) \
  if (!(__VA_ARGS__)) return __LINE__;

/// Around the tie between a number and the next one away from zero. 0, or the line that fails.
template <class H, class From>
WEFT_FUNCTION int check_rounding(unsigned bits) {
  const auto tie = static_cast<From>((value_of<H>(bits) + value_of<H>(bits + 1)) / 2);
  HOLDS(H(static_cast<From>(value_of<H>(bits))).bits() == bits)
  HOLDS(H(weft::nextafter(tie, From(0))).bits() == bits)
  HOLDS(H(tie).bits() == bits + bits % 2)
  HOLDS(H(weft::nextafter(tie, 2 * tie)).bits() == bits + 1)
  return 0;
}

template <class H>
WEFT_FUNCTION int check_value(unsigned bits) {
  const H x = H::from_bits(bits), infinity = weft::infinity_v<H>;
  const unsigned size = bits & 0x7FFF;
  HOLDS(weft::isnan(x) == (size > infinite<H>)&&weft::isinf(x) == (size == infinite<H>))
  if (size > infinite<H>) {
    HOLDS(x != x && weft::isnan(H(float{x})) && weft::isnan(H(static_cast<double>(x))))
    return 0;
  }
  HOLDS(H(float{x}).bits() == bits && weft::signbit(x) == (bits != size))
  HOLDS(weft::abs(x).bits() == size)
  if (size == infinite<H>) return 0;

  const double exact = value_of<H>(bits);
  HOLDS(x == exact)
  HOLDS(weft::isnormal(x) == (weft::abs(x) >= H(weft::norm_min_v<H>)))
  HOLDS(weft::nextafter(x, weft::copysign(infinity, x)).bits() == bits + 1)
  HOLDS(size == 0 || weft::nextafter(x, H(0)).bits() == bits - 1)
  HOLDS(weft::sqrt(weft::abs(x)) == H(weft::sqrt(weft::abs(exact))))
  H whole = 0;
  HOLDS(weft::modf(x, &whole) == exact - weft::trunc(exact) && whole == weft::trunc(exact))

  const H y = H::from_bits(1 + test::noise(bits) % (infinite<H> - 1));
  HOLDS(x + y == H(exact + y) && x - y == H(exact - y) && (x < y) == (exact < y))
  HOLDS(x * y == H(exact * y) && x / y == H(exact / y))
  return weft::max(check_rounding<H, float>(bits), check_rounding<H, double>(bits));
}

}  // namespace

TEST_ON_ALL_SPACES("every 16-bit number converts, rounds and computes exactly", "[half]") {
  int line = -1;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, 0x10000),
      WEFT_LAMBDA(int bits, int& worst) {
        worst = weft::max({worst, check_value<half_t>(bits), check_value<bhalf_t>(bits)});
      },
      weft::Max<int>(line));
  CHECK(line == 0);
}

TEST_CASE("wide numbers round to 16 bits once", "[half]") {
  constexpr long long tie = (1LL << 62) + (1LL << 54);
  CHECK(bhalf_t(tie) == 0x1p62);
  CHECK(bhalf_t(tie + 1) == 0x1.02p62);
  CHECK(bhalf_t(-tie - 1) == -0x1.02p62);
  CHECK(bhalf_t(-tie + 1) == -0x1p62);
  CHECK(bhalf_t((1 << 30) + (1 << 22) + 1) == 0x1.02p30);
  CHECK(bhalf_t(~0ULL) == 0x1p64);
  CHECK(half_t(65519) == 65504);
  CHECK(weft::isinf(half_t(65520)));
  CHECK(weft::isinf(bhalf_t(1e300)));
  CHECK(bhalf_t(-1e-300).bits() == 0x8000);
  CHECK(weft::isnan(bhalf_t(weft::bit_cast<float>(0x7F800001))));
  CHECK(bhalf_t(half_t(1 + 0x1p-8 + 0x1p-10)) == 1 + 0x1p-7);
#ifndef WEFT_GPU_COMPILER
  CHECK(half_t(1 + 0x1p-11L + 0x1p-60L) == 1 + 0x1p-10);
#endif
}

TEST_CASE("16-bit numbers mix with other types and with streams", "[half]") {
  half_t x = 1;
  CHECK((x += 0x1p-11 + 0x1p-40) == 1 + 0x1p-10);
  x = 3;
  CHECK(x++ == 3);
  CHECK(--x * 2 == 6);
  CHECK((x /= half_t(2)) == 1.5);
  CHECK(weft::exp(x) == half_t(std::exp(1.5)));
  std::stringstream text;
  text << -x;
  CHECK(text.str() == "-1.5");
  text >> x;
  CHECK(x == -1.5);
}

TEST_ON_ALL_SPACES("16-bit numbers reduce and update atomically", "[half]") {
  const weft::View<half_t*, Space> bins("bins", 3);
  half_t sum = 7;
  bhalf_t least = 7;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, 2000),
      WEFT_LAMBDA(int i, half_t& partial, bhalf_t& low) {
        weft::atomic_add(&bins(i % 2), 1);
        weft::atomic_max(&bins(2), i);
        partial += 0.5;
        low = weft::min(low, bhalf_t(2100 - i));
      },
      sum, weft::Min<bhalf_t>(least));
  CHECK(sum == 1000);
  CHECK(least == 101);
  CHECK(test::to_vector(bins) == std::vector<half_t>{1000, 1000, 1999});
}
