// The oracles are the functions' defining integrals and series, summed in long double.
#include <complex>
#include <weft/special_functions.hpp>

#include "base/compute.hpp"

namespace {

using Z = weft::complex<double>;
using Wide = std::complex<long double>;
constexpr long double pi = weft::numbers::pi_v<long double>;
constexpr double infinity = weft::infinity_v<double>;
const Wide i(0, 1);

struct Values {
  Z j[2], y[2], i[2], k[2], h1[2], h2[2], erf, erfcx;
  double real_erfcx, expint1;
};

struct Evaluate {
  WEFT_FUNCTION Values operator()(Z z) const {
    Values v{};
    v.j[0] = weft::cyl_bessel_j0(z), v.j[1] = weft::cyl_bessel_j1(z);
    v.y[0] = weft::cyl_bessel_y0(z), v.y[1] = weft::cyl_bessel_y1(z);
    v.i[0] = weft::cyl_bessel_i0(z), v.i[1] = weft::cyl_bessel_i1(z);
    v.k[0] = weft::cyl_bessel_k0(z), v.k[1] = weft::cyl_bessel_k1(z);
    v.h1[0] = weft::cyl_bessel_h10(z), v.h1[1] = weft::cyl_bessel_h11(z);
    v.h2[0] = weft::cyl_bessel_h20(z), v.h2[1] = weft::cyl_bessel_h21(z);
    v.erf = weft::erf(z), v.erfcx = weft::erfcx(z);
    v.real_erfcx = weft::erfcx(z.real()), v.expint1 = weft::expint1(z.real());
    return v;
  }
};

std::vector<Values> evaluate(const std::vector<Z>& points) {
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) return test::compute<Evaluate>(weft::DefaultExecutionSpace(), points);
#endif
  std::vector<Values> values(points.size());
  for (std::size_t p = 0; p < points.size(); ++p) values[p] = Evaluate()(points[p]);
  return values;
}

Wide wide(const Z& z) { return {z.real(), z.imag()}; }

/// Each radius in 16 directions. Those along the axes are exact, with both signs of zero.
std::vector<Z> rings(std::initializer_list<double> radii) {
  std::vector<Z> points;
  for (const double r : radii)
    for (const Z& z : {Z(r, 0), weft::polar(r, 0.4), weft::polar(r, 1.3), Z(0, r)})
      points.insert(points.end(), {z, -z, weft::conj(z), -weft::conj(z)});
  return points;
}

/// By the tanh-sinh rule, which takes ends that are steep.
template <class Function>
Wide integral(long double end, const Function& f) {
  constexpr long double step = 1.0L / 128;
  Wide sum;
  for (int n = -530; n <= 530; ++n) {
    const long double u = pi * std::sinh(n * step), place = 1 / (1 + std::exp(-u));
    sum += f(end * place) * (place / (1 + std::exp(u)) * pi * std::cosh(n * step));
  }
  return sum * (end * step);
}

/// DLMF 10.9.2.
Wide j_of(long double n, Wide z) {
  return integral(pi, [&](long double t) { return std::cos(z * std::sin(t) - n * t); }) / pi;
}
/// DLMF 10.32.8 on a path that serves all of |ph z| <= pi / 2, and 10.34.2 for the rest.
Wide k_of(int n, Wide z) {
  if (z.real() < 0) {
    const Wide side = std::signbit(z.imag()) ? -i : i;
    return (n == 0 ? 1.0L : -1.0L) * k_of(n, -z) - pi * side * j_of(n, -z * i) * std::pow(-i, n);
  }
  const auto f = [&](long double t) {
    const Wide root = std::sqrt(t * (2.0L * z + t));
    return std::exp(-t) * (n == 0 ? 1.0L / root : root / z);
  };
  return std::exp(-z) * integral(48, f);
}

void check_close(const Z& got, Wide expected, long double scale = 0) {
  const long double error = std::abs(wide(got) - expected) / (std::abs(expected) + scale);
  CAPTURE(got, expected);
  CHECK(static_cast<double>(error) / weft::epsilon_v<double> < 200);
}

}  // namespace

TEST_CASE("Bessel functions match their integrals", "[special]") {
  const auto points = rings({0.01, 1.99, 2.01, 7, 24.9, 25.1, 60});
  const auto values = evaluate(points);
  for (std::size_t p = 0; p < points.size(); ++p) {
    const Wide z = wide(points[p]);
    const Values& v = values[p];
    for (const int n : {0, 1}) {
      CAPTURE(z, n);
      // The Hankel function that decays on this side of the real axis is J + side Y.
      const bool below = std::signbit(z.imag());
      const Wide side = below ? -i : i, j = j_of(n, z);
      const Wide turned = below ? Wide(-z.imag(), z.real()) : Wide(z.imag(), -z.real());
      const Wide decaying = 2 / pi * std::pow(-side, n + 1) * k_of(n, turned);
      // Near their zeros, the error of those that oscillate is relative to their amplitude.
      const long double amplitude = std::abs(z) > 1 ? 0.05L : 0;
      check_close(v.j[n], j, amplitude);
      check_close(v.y[n], (decaying - j) / side, amplitude);
      check_close(v.i[n], j_of(n, z * i) * std::pow(-i, n), amplitude);
      check_close(v.k[n], k_of(n, z));
      check_close(below ? v.h2[n] : v.h1[n], decaying);
      check_close(below ? v.h1[n] : v.h2[n], 2.0L * j - decaying);
    }
    // The Wronskian, DLMF 10.5.2, pins the signs that the oracles share with the functions.
    if (std::abs(z.imag()) < 1) check_close(v.j[1] * v.y[0] - v.j[0] * v.y[1], 2.0L / (pi * z));
  }
}

TEST_CASE("error functions and E1 match their integrals", "[special]") {
  const auto points = rings({1e-9, 0.3, 0.99, 1.01, 2.25, 3.5, 6.2, 6.4, 9});
  const auto values = evaluate(points);
  for (std::size_t p = 0; p < points.size(); ++p) {
    const Wide z = wide(points[p]);
    const long double x = z.real(), scale = 2 / std::sqrt(pi);
    CAPTURE(z);
    const Wide erf =
        scale * z * integral(1, [&](long double t) { return std::exp(-z * z * t * t); });
    check_close(values[p].erf, erf);
    const auto tail = [&](long double t) { return std::exp(-t * (t + 2.0L * z)); };
    check_close(values[p].erfcx,
                x < 0 ? std::exp(z * z) * (1.0L - erf) : scale * integral(7, tail));
    check_close(values[p].real_erfcx, std::exp(x * x) * std::erfc(x));
    if (x > 0)
      check_close(values[p].expint1, integral(std::log(1 + 48 / x), [&](long double t) {
                    return Wide(std::exp(-x * std::exp(t)));
                  }));
  }
}

TEST_CASE("special functions at the ends of their ranges", "[special]") {
  const auto v = evaluate({Z(0), Z(-2000), Z(712), Z(1e200), Z(weft::quiet_NaN_v<double>), Z(30)});
  CHECK((v[0].j[0] == 1 && v[0].j[1] == 0 && v[0].i[0] == 1 && v[0].i[1] == 0));
  CHECK((v[0].y[0] == -infinity && v[0].y[1] == -infinity && v[0].k[1] == infinity));
  CHECK((v[0].h1[0] == Z(1, -infinity) && v[0].h2[1] == Z(0, infinity)));
  CHECK((v[0].erf == 0 && v[0].expint1 == infinity && v[1].expint1 == -infinity));
  CHECK((v[1].i[0] == infinity && v[1].i[1] == -infinity && v[1].erf == -1));
  CHECK((v[1].erfcx == infinity && v[1].real_erfcx == infinity));
  // exp(712) overflows, but this does not.
  CHECK(std::abs(std::log(v[2].i[0].real()) - 712 + std::log(2 * pi * 712) / 2) < 1e-3);
  CHECK((v[3].k[0] == 0 && v[3].erf == 1 && v[3].expint1 == 0));
  check_close(v[3].erfcx, 1e-200L / std::sqrt(pi));
  for (const Z& z : {v[4].j[0], v[4].k[1], v[4].erf, v[4].erfcx, Z(v[4].expint1)})
    CHECK(std::isnan(z.real()));
  check_close(v[5].real_erfcx, std::exp(900.0L) * std::erfc(30.0L));

  const weft::complex<float> single = weft::cyl_bessel_k1(weft::complex<float>(30));
  CHECK(single.real() == static_cast<float>(v[5].k[1].real()));
}
