// Random numbers, SIMD, 16-bit numbers and special functions under Kokkos's names.
#include <Kokkos_Random.hpp>
#include <Kokkos_SIMD.hpp>

#include "support/test.hpp"

namespace {
struct Die {
  int face;
};
}  // namespace

namespace Kokkos {
template <class Generator>
struct rand<Generator, Die> {
  static Die draw(Generator& generator, Die start, Die end) {
    return {rand<Generator, int>::draw(generator, start.face, end.face)};
  }
};
}  // namespace Kokkos

namespace KE = Kokkos::Experimental;

TEST_CASE("fill_random uses a program's Kokkos::rand", "[compat]") {
  const Kokkos::View<Die*, Kokkos::HostSpace> dice("dice", 600);
  Kokkos::Random_XorShift1024_Pool<Kokkos::HostSpace> pool;
  pool.init(4, 2);
  fill_random(dice, pool, Die{1}, Die{7});
  unsigned seen = 0;
  for (int i = 0; i < 600; ++i) seen |= 1U << dice(i).face;
  CHECK(seen == 0b1111110);
}

TEST_CASE("simd has the spellings of Kokkos 4 and 5", "[compat]") {
  using V = KE::simd<double, 4>;
  const double numbers[] = {-1, 4, 9, 16};
  V x;
  x.copy_from(numbers, KE::element_aligned_tag());
  where(x < 0.0, x) = 0.0;
  CHECK(KE::reduce(Kokkos::sqrt(x), std::plus<>()) == 9);
  CHECK(hmin(where(x > 0, x)) == 4);
  CHECK(reduce(where(x > 4, x), 0.0, std::plus<>()) == 25);
  CHECK(KE::reduce_max(Kokkos::min(x, KE::simd_unchecked_load<V>(numbers)), x < 5) == 4);
  static_assert(KE::native_simd<int>::size() == KE::simd<double>::size());
}

TEST_CASE("Kokkos's functions and traits take half_t", "[compat]") {
  static_assert(!KOKKOS_HALF_T_IS_FLOAT && KE::digits_v<KE::half_t> == 11);
  static_assert(std::is_same_v<decltype(Kokkos::exp(KE::bhalf_t())), KE::bhalf_t>);
  CHECK(KE::cast_from_half<double>(KE::cast_to_half(3.3)) == 3.30078125);
  CHECK(KE::cast_from_bhalf<int>(KE::cast_to_bhalf(257)) == 256);
  CHECK(Kokkos::isinf(Kokkos::reduction_identity<KE::half_t>::max()));
}

TEST_CASE("Kokkos's Bessel functions take its tuning arguments") {
  using Z = Kokkos::complex<double>;
  const Z z(3, 2);
  CHECK(Kokkos::Experimental::cyl_bessel_j0<Z, double, int>(z, 25, 70) == weft::cyl_bessel_j0(z));
  CHECK(Kokkos::Experimental::cyl_bessel_k1(z) == weft::cyl_bessel_k1(z));
  CHECK(Kokkos::Experimental::erf(z) == weft::erf(z));
}
