#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>
#include <weft/math.hpp>

#include "base/compute.hpp"

namespace math_test {

static_assert(std::is_same_v<decltype(weft::sqrt(2)), double>);
static_assert(std::is_same_v<decltype(weft::pow(2.0F, 2.0F)), float>);
static_assert(std::is_same_v<decltype(weft::pow(2.0F, 2)), double>);
static_assert(std::is_same_v<decltype(weft::fma(1, 2.0F, 3.0L)), long double>);
static_assert(std::is_same_v<decltype(weft::abs(-2L)), long> && weft::abs(-2L) == 2);
static_assert(weft::finite_min_v<const short> == -32768 && weft::digits_v<float> == 24);
static_assert(weft::byteswap(std::int16_t{-2}) == -257 &&
              weft::bit_cast<unsigned>(1.0F) == 0x3F800000);
template <class Trait>
concept HasValue = requires {
  Trait::value;
};
static_assert(HasValue<weft::infinity<float>> && !HasValue<weft::infinity<int>>);

// Each list below expands once into calls of Weft, in a kernel, and once into calls of std.
#define OF_WEFT(call) static_cast<double>(weft::call),
#define OF_STD(call) static_cast<double>(std::call),
#define NAME(call) #call,

// clang-format off
#define REAL_FUNCTIONS(X)                                                                         \
  X(abs(x)) X(fabs(x)) X(exp(x)) X(exp2(x)) X(expm1(x)) X(log(x)) X(log10(x)) X(log2(x))          \
  X(log1p(x)) X(logb(x)) X(sqrt(x)) X(cbrt(x)) X(sin(x)) X(cos(x)) X(tan(x)) X(asin(x))           \
  X(acos(x)) X(atan(x)) X(sinh(x)) X(cosh(x)) X(tanh(x)) X(asinh(x)) X(acosh(x)) X(atanh(x))      \
  X(erf(x)) X(erfc(x)) X(tgamma(y)) X(lgamma(y)) X(ceil(x)) X(floor(x)) X(trunc(x)) X(round(x))   \
  X(nearbyint(x)) X(rint(x)) X(lround(y)) X(llround(y)) X(lrint(y)) X(llrint(y)) X(ilogb(y))      \
  X(fmod(x, y)) X(remainder(x, y)) X(fmax(x, y)) X(fmin(x, y)) X(fdim(x, y)) X(pow(x, y))         \
  X(pow(x, 3)) X(hypot(x, y)) X(hypot(y, 2, y)) X(atan2(x, y)) X(nextafter(x, y))                 \
  X(copysign(y, x)) X(fma(x, y, 1)) X(ldexp(x, 3)) X(scalbn(x, 3)) X(scalbln(x, 3))               \
  X(frexp(x, &exponent)) X(remquo(x, y, &exponent)) X(modf(y, &whole)) X(isfinite(x)) X(isinf(x)) \
  X(isnan(x)) X(isnormal(x)) X(fpclassify(x)) X(signbit(x)) X(isgreater(x, y)) X(isless(x, y))    \
  X(isgreaterequal(x, y)) X(islessequal(x, y)) X(islessgreater(x, y)) X(isunordered(x, y))
#define BIT_FUNCTIONS(X)                                                                          \
  X(popcount(x)) X(countl_zero(x)) X(countl_one(x)) X(countr_zero(x)) X(countr_one(x))            \
  X(bit_width(x)) X(has_single_bit(x)) X(bit_floor(x)) X(bit_ceil(T(x / 2))) X(rotl(x, 3))        \
  X(rotl(x, -70)) X(rotr(x, 0)) X(rotr(x, 37))
// clang-format on

struct RealFunctions {
  template <class T>
  WEFT_FUNCTION weft::Array<double, 70> operator()(T x) const {
    const float y = 2.5F;
    int exponent = 0;
    float whole = 0;
    return {REAL_FUNCTIONS(OF_WEFT)};
  }
};

template <class T, class Space>
void check_real_functions(const Space& space, const std::vector<T>& inputs, double tolerance) {
  const auto results = test::compute<RealFunctions>(space, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const T x = inputs[i];
    const float y = 2.5F;
    int exponent = 0;
    float whole = 0;
    const char* const names[] = {REAL_FUNCTIONS(NAME)};
    const double expected[] = {REAL_FUNCTIONS(OF_STD)};
    static_assert(std::size(expected) == 70);
    for (std::size_t f = 0; f < std::size(expected); ++f) {
      const double got = results[i][f], want = expected[f];
      // What depends on y alone is computed in float.
      const double allowed =
          std::string(names[f]).find("(x") == std::string::npos ? 2e-6 : tolerance;
      CAPTURE(names[f], x, got, want);
      CHECK((std::isfinite(want) ? std::abs(got - want) <= allowed * std::abs(want)
                                 : got == want || (std::isnan(got) && std::isnan(want))));
    }
  }
}

TEST_ON_ALL_SPACES("real functions match the standard library", "[math]") {
  constexpr double inf = std::numeric_limits<double>::infinity();
  check_real_functions<float>(space, {-2.5F, -0.0F, 0.3F, 1, 2.5F, 7.75F}, 2e-6);
  check_real_functions<double>(space, {-inf, -0.7, 0, 1e-20, 0.5, 3.5, 20, std::nan("")}, 1e-14);
  check_real_functions<int>(space, {-3, 0, 1, 9}, 1e-14);
}

struct BitFunctions {
  template <class T>
  WEFT_FUNCTION weft::Array<std::uint64_t, 14> operator()(T x) const {
    static_assert(weft::popcount(T(0x70)) == 3 && weft::bit_ceil(T(5)) == 8);
    static_assert(weft::countr_zero(T(0x70)) == 4 && weft::byteswap(0x01020304) == 0x04030201);
#define BITS_OF_WEFT(call) static_cast<std::uint64_t>(weft::call),
    return {BIT_FUNCTIONS(BITS_OF_WEFT) weft::byteswap(x)};
  }
};

template <class T, class Space>
void check_bit_functions(const Space& space) {
  std::vector<T> inputs{0, std::numeric_limits<T>::max()};
  for (int bit = 0; bit < std::numeric_limits<T>::digits; ++bit) {
    const auto single = static_cast<T>(T(1) << bit);
    inputs.insert(inputs.end(), {single, T(single - 1), T(~single), T(single * test::noise(bit))});
  }
  const auto results = test::compute<BitFunctions>(space, inputs);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const T x = inputs[i];
    T swapped = x;
    std::reverse(reinterpret_cast<char*>(&swapped), reinterpret_cast<char*>(&swapped + 1));
#define BITS_OF_STD(call) static_cast<std::uint64_t>(std::call),
    const std::vector<std::uint64_t> expected{BIT_FUNCTIONS(BITS_OF_STD) swapped};
    CAPTURE(+x, sizeof(T));
    CHECK(std::vector<std::uint64_t>(results[i].begin(), results[i].end()) == expected);
  }
}

TEST_ON_ALL_SPACES("bit functions match the standard library", "[math]") {
  check_bit_functions<std::uint8_t>(space);
  check_bit_functions<std::uint16_t>(space);
  check_bit_functions<std::uint32_t>(space);
  check_bit_functions<std::uint64_t>(space);
}

struct Extras {
  WEFT_FUNCTION weft::Array<double, 12> operator()(double four) const {
    return {weft::rsqrt(four),
            weft::rsqrtf(four),
            weft::rcp(4),
            weft::sqrtf(static_cast<float>(four)),
            weft::epsilon_v<double>,
            weft::infinity_v<float>,
            weft::finite_min_v<double>,
            weft::denorm_min<double>::value,
            weft::numbers::pi,
            weft::numbers::sqrt2_v<float>,
            double(weft::isnan(weft::signaling_NaN_v<float>)),
            double(weft::fpclassify(four * weft::denorm_min_v<double>))};
  }
};

TEST_ON_ALL_SPACES("kernels have traits, constants and reciprocals", "[math]") {
  using Limits = std::numeric_limits<double>;
  const auto got = test::compute<Extras>(space, std::vector{4.0})[0];
  CHECK(std::vector(got.begin(), got.end()) ==
        std::vector<double>{0.5, 0.5, 0.25, 2, Limits::epsilon(), Limits::infinity(),
                            Limits::lowest(), Limits::denorm_min(), std::acos(-1.0),
                            std::sqrt(2.0F), 1, FP_SUBNORMAL});
}

TEST_CASE("using-directives for weft and std make no call ambiguous", "[math]") {
  using namespace std;
  using namespace weft;
  CHECK(sqrt(4.0) + sqrt(4.0F) + sqrt(4) + sqrt(4.0L) + sqrtf(4) == 10);
  CHECK(pow(2.0, 3.0) + pow(2, 3) + pow(2.0F, 3) + fmax(8, 1.0) + fma(2, 3, 2.0) == 40);
  CHECK(abs(-1) + abs(-1.0) + fabs(-1) + hypot(0, 0, 1) + ldexp(1, 0) == 5);
  CHECK((isfinite(1) && !isnan(1.0) && isless(1, 2.0)));
  CHECK(min(1, 2) + max(1.0, 2.0) + max({1, 3}) + clamp(9, 0, 4) + popcount(3U) == 12);
}

}  // namespace math_test
