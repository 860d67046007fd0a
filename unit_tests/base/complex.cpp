#include <bit>
#include <cmath>
#include <complex>
#include <iomanip>
#include <limits>
#include <sstream>
#include <vector>
#include <weft/complex.hpp>

#include "base/compute.hpp"

namespace complex_test {

using weft::complex;
using Exact = std::complex<long double>;

static_assert(std::is_trivially_copyable_v<complex<double>>);
static_assert(alignof(complex<float>) == 8 && alignof(complex<double>) == 16);
static_assert(sizeof(complex<double>) == 16 && complex<double>() == 0);
static_assert(std::is_same_v<decltype(complex<float>() * 2), complex<float>>);
static_assert(std::is_same_v<decltype(2.0 / complex<float>()), complex<double>>);
static_assert(std::is_same_v<decltype(complex<float>() - complex<double>()), complex<double>>);
static_assert(complex<double>(-5, 10) / complex<double>(1, 2) == complex<double>(3, 4));

/// Whether the error is within `roundings` roundings of the exact result's size.
template <class T>
bool is_close(complex<T> actual, Exact exact, int roundings) {
  using Limits = std::numeric_limits<T>;
  const Exact error = Exact(actual.real(), actual.imag()) - exact;
  return std::abs(error) <=
         roundings * (std::abs(exact) * Limits::epsilon() + Limits::denorm_min());
}

/// All combinations of the parts and their negatives.
template <class T>
std::vector<complex<T>> grid(std::initializer_list<T> parts) {
  std::vector<complex<T>> points;
  for (const T x : parts) {
    for (const T y : parts) points.insert(points.end(), {{x, y}, {-x, y}, {x, -y}, {-x, -y}});
  }
  return points;
}

// clang-format off
#define FUNCTIONS(X) \
  X(real) X(imag) X(abs) X(arg) X(norm) X(conj) X(sqrt) X(exp) X(log) X(log10) \
  X(sin) X(cos) X(tan) X(sinh) X(cosh) X(tanh) X(asin) X(acos) X(atan) X(asinh) \
  X(acosh) X(atanh)
// clang-format on
#define NAME(name) #name,
#define OF_WEFT(name) weft::name(z),
#define OF_EXACT(name) exact::name(z),

/// Under hipcc, <complex> takes formulas that cancel, so these go to the C library.
namespace exact {
using std::real, std::imag, std::abs, std::arg, std::norm, std::conj;
using InC = decltype(__builtin_csqrtl(0));
#define FROM_C(name) \
  Exact name(Exact z) { return std::bit_cast<Exact>(__builtin_c##name##l(std::bit_cast<InC>(z))); }
// clang-format off
FROM_C(sqrt) FROM_C(exp) FROM_C(log) FROM_C(sin) FROM_C(cos) FROM_C(tan) FROM_C(sinh) FROM_C(cosh)
FROM_C(tanh) FROM_C(asin) FROM_C(acos) FROM_C(atan) FROM_C(asinh) FROM_C(acosh) FROM_C(atanh)
Exact log10(Exact z) { return exact::log(z) / std::log(10.0L); }
// clang-format on
}  // namespace exact

struct Functions {
  template <class T>
  WEFT_FUNCTION weft::Array<complex<T>, 22> operator()(complex<T> z) const {
    return {FUNCTIONS(OF_WEFT)};
  }
};

template <class T, class Space>
void check_functions(const Space& space) {
  using Limits = std::numeric_limits<T>;
  // The signed zeros lie on both sides of each branch cut.
  const auto points = grid<T>(
      {0, 64 * Limits::denorm_min(), T(1e-9), T(0.6), T(0.8), 1, T(1.0001), 3, 50, T(1e12)});
  const auto results = test::compute<Functions>(space, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Exact z(points[i].real(), points[i].imag());
    const char* const names[] = {FUNCTIONS(NAME)};
    const Exact wanted[] = {FUNCTIONS(OF_EXACT)};
    std::ostringstream wrong;
    for (std::size_t f = 0; f < results[i].size(); ++f) {
      if (!(std::abs(wanted[f]) <= Limits::max()) || is_close(results[i][f], wanted[f], 16))
        continue;
      wrong << names[f] << z << " is " << wanted[f] << ", not " << results[i][f] << '\n';
    }
    INFO(wrong.str());
    CHECK(wrong.str().empty());
  }
}

TEST_ON_ALL_SPACES("complex functions match the standard library", "[complex]") {
  check_functions<float>(space);
  check_functions<double>(space);
}

#define ARITHMETIC(lib, a, b, x)                                                          \
  (a) + (b), (a) - (b), (a) * (b), (a) / (b), (a) + (x), (x) + (a), (a) - (x), (x) - (a), \
      (a) * (x), (x) * (a), (a) / (x), (x) / (a), -(a), lib::pow(a, b), lib::pow(a, x),   \
      lib::pow(x, a), lib::pow(a, -3), lib::polar(x, (a).real())

struct Arithmetic {
  WEFT_FUNCTION weft::Array<complex<double>, 18> operator()(complex<double> a) const {
    return {ARITHMETIC(weft, a, complex<float>(0.5F, -1.25F), 1.5)};
  }
};

TEST_ON_ALL_SPACES("complex arithmetic matches the standard library", "[complex]") {
  const auto points = grid({0.25, 1.0, 2.7});
  const auto results = test::compute<Arithmetic>(space, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Exact a(points[i].real(), points[i].imag());
    const Exact exact[] = {ARITHMETIC(std, a, Exact(0.5, -1.25), 1.5L)};
    for (std::size_t f = 0; f < results[i].size(); ++f) {
      CAPTURE(a, f, exact[f], results[i][f]);
      CHECK(is_close(results[i][f], exact[f], 32));
    }
  }
}

struct AtTheLimits {
  WEFT_FUNCTION weft::Array<complex<float>, 4> operator()(complex<float> z) const {
    return {z / weft::conj(z), z / complex<float>(2, 3), weft::sqrt(z), weft::log(z)};
  }
};

TEST_ON_ALL_SPACES("complex division, sqrt and log neither overflow nor underflow", "[complex]") {
  const auto points =
      grid({std::numeric_limits<float>::min(), 1e-30F, 1e30F, std::numeric_limits<float>::max()});
  const auto results = test::compute<AtTheLimits>(space, points);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Exact z(points[i].real(), points[i].imag());
    const Exact exact[] = {z / std::conj(z), z / Exact(2, 3), std::sqrt(z), std::log(z)};
    for (std::size_t f = 0; f < results[i].size(); ++f) {
      CAPTURE(z, f, exact[f], results[i][f]);
      CHECK(is_close(results[i][f], exact[f], 4));
    }
  }
}

TEST_CASE("complex zeros and integer powers are exact", "[complex]") {
  const complex<double> zero, i(0, 1);
  CHECK(weft::pow(i, 2) == -1);
  CHECK(weft::pow(zero, 0) == 1);
  CHECK(weft::pow(zero, 0.0) == 1);
  CHECK(weft::pow(zero, 2.5) == 0);
  CHECK(weft::pow(zero, 1 + i) == 0);
  CHECK(std::isinf((i / zero).imag()));
  CHECK(weft::conj(2) == 2);
#ifndef WEFT_GPU_COMPILER  // nvcc warns of any long double constant in a host-device function.
  CHECK(weft::sqrt(complex<long double>(-4)) == 2 * i);
#endif
}

TEST_CASE("complex converts to and from std::complex", "[complex]") {
  const std::complex<double> standard(1, 2);
  complex<double> z = standard;
  const std::complex<double> copied = z, constructed(z);
  CHECK((copied == standard && constructed == standard && z == standard && standard == z));
  z += standard;
  std::complex<double> assigned;
  assigned = z;
  CHECK(assigned == 2.0 * standard);
  CHECK(standard * z == complex<double>(-6, 8));
  z = standard;
  auto& [re, im] = z;
  re = im + 1;
  z.imag() = 7;
  CHECK(z == complex<float>(3, 7));
  z = 4;
  CHECK(z == 4.0);
}

TEST_CASE("complex streams as std::complex does", "[complex]") {
  std::stringstream text;
  text << std::setw(10) << complex<float>(1.5, -2) << " (3) 4 (5,";
  CHECK(text.str() == "  (1.5,-2) (3) 4 (5,");
  complex<double> a, b, c, d = 9;
  text >> a >> b >> c;
  CHECK((a == complex<double>(1.5, -2) && b == 3 && c == 4));
  CHECK((text >> d).fail());
  CHECK(d == 9);
}

}  // namespace complex_test
