// SIMD types against plain arithmetic on each lane.
#include <weft/simd.hpp>

#include "support/test.hpp"

namespace {

using weft::simd;

static_assert(std::is_trivial_v<simd<double>> && std::is_trivial_v<weft::simd_mask<float>>);
static_assert(sizeof(simd<float, 4>) == 16 && alignof(simd<float, 4>) == 16);
static_assert(sizeof(simd<double, 3>) == 24);
static_assert(std::is_convertible_v<simd<float, 4>, simd<double, 4>>);
static_assert(!std::is_convertible_v<simd<double, 4>, simd<float, 4>>);
static_assert(!std::is_convertible_v<weft::simd_mask<double>, bool>);
#ifdef WEFT_ENABLE_GPU
static_assert(simd<float>::size() == 1);
#else
static_assert(sizeof(simd<float>) == weft::detail::vector_bytes);
#endif

/// In a function that returns the line of its first failure: lane i of `got` must be `want`.
#define LANES(got, want)                                       \
  {                                                            \
    const auto got_ = (got);                                   \
    for (std::size_t i = 0; i < V::size(); ++i)                \
      if (got_[i] != decltype(got_[i])(want)) return __LINE__; \
  }
#define HOLDS(...) \
  if (!(__VA_ARGS__)) return __LINE__;

/// From 1 to 8, so that lanes are often equal.
template <class V>
WEFT_FUNCTION V lanes_from(int seed) {
  return V([&](std::size_t i) { return 1 + test::noise(64 * seed + i) % 8; });
}

template <class V>
WEFT_FUNCTION int check_operators(const V& a, const V& b) {
  using T = typename V::value_type;
  LANES(a + b, a[i] + b[i])
  LANES(a - b, a[i] - b[i])
  LANES(3 * a, 3 * a[i])
  LANES(a / b, a[i] / b[i])
  LANES(-a, 0 - a[i])
  LANES(weft::min(a, b), a[i] < b[i] ? a[i] : b[i])
  LANES(weft::max(a, b), a[i] < b[i] ? b[i] : a[i])
  LANES(weft::abs(a - b), weft::abs(T(a[i] - b[i])))
  LANES((weft::basic_simd<float, typename V::abi_type>(a)), a[i])
  if constexpr (std::is_integral_v<T>) {
    LANES(((a & b) ^ (~a | 5)) + a % b, ((a[i] & b[i]) ^ (~a[i] | 5)) + a[i] % b[i])
    LANES((a << b) + (-a >> 1), (a[i] << b[i]) + (T(0 - a[i]) >> 1))
  } else {
    const V x = (a - 5) / 2;
    LANES(weft::sqrt(a), weft::sqrt(a[i]))
    LANES(weft::floor(x), weft::floor(x[i]))
    LANES(weft::ceil(x), weft::ceil(x[i]))
    LANES(weft::trunc(x), weft::trunc(x[i]))
    LANES(weft::round(x), weft::rint(x[i]))
    LANES(weft::copysign(-b, x), weft::copysign(b[i], x[i]))
    LANES(weft::fma(a, b, 2), a[i] * b[i] + 2)
    LANES(weft::atan2(a, b), weft::atan2(a[i], b[i]))
  }
  return 0;
}

template <class V>
WEFT_FUNCTION int check_masks(const V& a, const V& b) {
  using T = typename V::value_type;
  const typename V::mask_type p = a < b, q = a >= 4;
  LANES(p, a[i] < b[i])
  LANES(q, a[i] >= 4)
  LANES((a == b) | (a > 6), a[i] == b[i] || a[i] > 6)
  LANES((a != b && a <= 6) ^ !q, (a[i] != b[i] && a[i] <= 6) == q[i])
  LANES((p == q) || (p < q), !p[i] || q[i])
  LANES((p >= q) != (p > q), p[i] == q[i])
  LANES((weft::basic_simd_mask<float, typename V::abi_type>(p <= q)), !p[i] || q[i])
  LANES(weft::condition(p, a, 0), p[i] ? a[i] : 0)
  V c = a;
  where(p, c) = 9;
  where(q, c) /= weft::condition(q, b, 0);
  LANES(c, T(p[i] ? 9 : a[i]) / (q[i] ? b[i] : 1))

  T sum = 0, product = 1, most = 0, least = weft::reduction_identity<T>::min();
  typename V::mask_type set(false);
  std::size_t count = 0;
  for (std::size_t i = 0; i < V::size(); ++i) {
    sum += c[i] = a[i];
    most = weft::max(most, a[i]);
    if (p[i]) product *= a[i], least = weft::min(least, a[i]), set[i] = true, ++count;
  }
  HOLDS(all_of(set == p) && all_of(c == a))
  HOLDS(any_of(p) == (count > 0) && none_of(p) == (count == 0) && all_of(p) == (count == V::size()))
  HOLDS(reduce(a) == sum && reduce(a, p, std::multiplies<>()) == product)
  HOLDS(reduce(a, a > 8, std::plus<>(), 12) == 12)
  HOLDS(reduce_max(a) == most && reduce_min(a, p) == least)
  return 0;
}

template <class V>
WEFT_FUNCTION int check_memory(const V& a, const V& b) {
  using T = typename V::value_type;
  constexpr int n = V::size();
  const auto p = a < b;
  T memory[n + 1] = {};  // Its second element is not aligned, and a sanitizer guards its end.
  weft::simd_unchecked_store(a, memory + 1);
  LANES(weft::simd_unchecked_load<V>(memory + 1), a[i])
  weft::simd_partial_store(b, memory + 1, p);
  LANES(V(memory + 1, weft::simd_flag_default), p[i] ? b[i] : a[i])
  const typename V::mask_type first([](std::size_t i) { return i == 0; });
  LANES(weft::simd_partial_load(memory + n, first), i == 0 ? memory[n] : 0)

  const weft::basic_simd<int, typename V::abi_type> back([](int i) { return n - i; });
  weft::unchecked_scatter_to(a, memory, back);
  LANES(a, memory[n - i])
  LANES(weft::unchecked_gather_from(memory, back), a[i])
  LANES(weft::partial_gather_from(memory, p, back + 1), p[i] && i > 0 ? a[i - 1] : 0)
  LANES(weft::partial_gather_from(memory, -back), 0)
  weft::partial_scatter_to(b, memory, back + 1);
  V c = 0;
  where(p, c).gather_from(memory, back);
  LANES(c, !p[i] ? 0 : i + 1 < n ? b[i + 1] : a[i])
  T scattered[n + 1] = {};
  where(p, b).scatter_to(scattered, back);
  LANES(V([&](int j) { return scattered[n - j]; }), p[i] ? b[i] : 0)
  return 0;
}

template <class V>
struct CheckAll {
  WEFT_FUNCTION void operator()(int seed, int& line) const {
    const V a = lanes_from<V>(2 * seed), b = lanes_from<V>(2 * seed + 1);
    line = weft::max({line, check_operators(a, b), check_masks(a, b), check_memory(a, b)});
  }
};

template <class V, class Space = weft::DefaultHostExecutionSpace>
int failing_line() {
  int line = -1;
  weft::parallel_reduce(weft::RangePolicy<Space>(0, 500), CheckAll<V>(), weft::Max<int>(line));
  return line;
}

template <class T>
using HostSimd = weft::basic_simd<T, weft::simd_abi::host_native<T>>;

}  // namespace

TEST_CASE("each lane of a simd behaves as a number", "[simd]") {
  CHECK(failing_line<HostSimd<double>>() == 0);
#ifdef WEFT_GPU_COMPILER
  if (!test::has_gpu()) return;
  CHECK(failing_line<simd<float>, weft::DefaultExecutionSpace>() == 0);
  CHECK(failing_line<simd<int, 2>, weft::DefaultExecutionSpace>() == 0);
#else
  CHECK(failing_line<HostSimd<float>>() == 0);
  CHECK(failing_line<HostSimd<std::uint64_t>>() == 0);
  CHECK(failing_line<simd<int, 4>>() == 0);
  CHECK(failing_line<simd<double, 1>>() == 0);
  CHECK(failing_line<simd<int, 3>>() == 0);
#endif
}

TEST_ON_ALL_SPACES("a simd is an element of a View and the value of a reduction", "[simd]") {
  using V = weft::basic_simd<double, weft::simd_abi::ForSpace<Space>>;
  constexpr int n = 1001;
  const weft::View<V*, Space> packs("packs", n);
  const weft::View<double*, Space> numbers(reinterpret_cast<double*>(packs.data()), n * V::size());
  V sum = -1;
  weft::parallel_reduce(
      weft::RangePolicy<Space>(space, 0, n),
      WEFT_LAMBDA(int i, V& partial) {
        packs(i) += V([&](std::size_t lane) { return i * V::size() + lane; });
        partial += packs(i);
      },
      sum);
  const std::vector<double> got = test::to_vector(numbers);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < got.size(); ++i) wrong += got[i] != static_cast<double>(i);
  CHECK(wrong == 0);
  CHECK(weft::reduce(sum) == static_cast<double>(got.size() * (got.size() - 1)) / 2);
}
