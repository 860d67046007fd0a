#include <algorithm>
#include <cstdint>
#include <vector>
#include <weft/atomic.hpp>
#include <weft/base/atomic_ref.hpp>
#include <weft/complex.hpp>

#include "base/compute.hpp"

namespace atomic_test {

using weft::complex;

/// N counters that move together, so that a torn access shows.
template <class T, int N>
struct Counters {
  T part[N];

  Counters() = default;
  WEFT_FUNCTION Counters(int value) {
    for (T& each : part) each = static_cast<T>(value);
  }
  WEFT_FUNCTION Counters operator+(Counters other) const {
    for (int i = 0; i < N; ++i) other.part[i] += part[i];
    return other;
  }
  WEFT_FUNCTION bool operator==(const Counters& other) const {
    for (int i = 0; i < N; ++i) {
      if (part[i] != other.part[i]) return false;
    }
    return true;
  }
};

/// Puts a T at an offset that is a multiple of its alignment and of nothing greater.
template <class T>
struct alignas(16) Shifted {
  char before;
  T value;
};

struct Padded {
  char tag;
  int count;
  WEFT_FUNCTION bool operator==(const Padded& other) const {
    return tag == other.tag && count == other.count;
  }
};

/// Adds 1 to three adjacent cells from many threads. If the additions are atomic, each cell returns
/// the values 0, 1, 2 ... once each, wrapped to T.
template <class T, class Space>
void check_tickets(const Space& space) {
  INFO(sizeof(T) << " bytes, aligned to " << alignof(T));
  constexpr int cells = 3, each = 700;
  const weft::View<Shifted<weft::Array<T, cells>>, Space> counters("counters");
  const weft::View<T*, Space> tickets("tickets", cells * each);
  test::run(
      space, cells * each, WEFT_LAMBDA(int i) {
        tickets(i) = weft::atomic_fetch_add(&counters().value[i % cells], T(1));
      });
  const std::vector<T> drawn = test::to_vector(tickets);
  const auto last = test::on_host(counters)();
  CHECK(last.before == 0);
  std::vector<T> expected;
  for (int i = 0; i < cells * each; ++i) {
    const int turn = i / cells;
    expected.push_back(T(turn));
  }
  CHECK(std::is_permutation(drawn.begin(), drawn.end(), expected.begin()));
  CHECK(std::count(last.value.begin(), last.value.end(), T(expected.back() + T(1))) == cells);
}

TEST_ON_ALL_SPACES("contended additions lose nothing, at any size and alignment", "[atomic]") {
  check_tickets<unsigned char>(space);
  check_tickets<short>(space);
  check_tickets<int>(space);
  check_tickets<unsigned long>(space);
  check_tickets<float>(space);
  check_tickets<double>(space);
  check_tickets<complex<float>>(space);
  check_tickets<complex<double>>(space);
  check_tickets<Counters<unsigned char, 3>>(space);
  check_tickets<Counters<int, 2>>(space);
  check_tickets<Counters<double, 2>>(space);
  check_tickets<Counters<double, 5>>(space);
}

/// Counts by compare-and-swap, and passes tokens through one cell by exchange.
template <class T, class Space>
void check_exchanges(const Space& space) {
  INFO(sizeof(T) << " bytes, aligned to " << alignof(T));
  constexpr int count = 200;
  const weft::View<T*, Space> cells("cells", 2), tokens("tokens", count);
  test::run(
      space, count, WEFT_LAMBDA(int i) {
        for (T seen = weft::atomic_load(&cells(0));;) {
          const T found = weft::atomic_compare_exchange(&cells(0), seen, seen + T(1));
          if (found == seen) break;
          seen = found;
        }
        const int token = i + 1;
        tokens(i) = weft::atomic_exchange(&cells(1), T(token));
      });
  const std::vector<T> last = test::to_vector(cells);
  CHECK(bool(last[0] == T(count)));
  std::vector<T> held = test::to_vector(tokens), expected;
  held.push_back(last[1]);
  for (int i = 0; i <= count; ++i) expected.push_back(T(i));
  CHECK(std::is_permutation(held.begin(), held.end(), expected.begin()));
}

TEST_ON_ALL_SPACES("contended exchanges lose nothing", "[atomic]") {
  check_exchanges<unsigned char>(space);
  check_exchanges<short>(space);
  check_exchanges<float>(space);
  check_exchanges<long long>(space);
  check_exchanges<complex<double>>(space);
  check_exchanges<Counters<int, 3>>(space);
}

#ifndef WEFT_GPU_COMPILER  // nvcc warns of long double in any function of both sides.
TEST_CASE("long double is atomic on the host, whatever its padding holds", "[atomic]") {
  const weft::DefaultHostExecutionSpace space(3);
  check_tickets<long double>(space);
  check_exchanges<long double>(space);
}
#endif

TEST_ON_ALL_SPACES("complex sums and signed extremes", "[atomic]") {
  const weft::View<complex<double>, Space> sum("sum");
  const weft::View<std::int32_t*, Space> narrow("narrow", 2);
  const weft::View<std::int64_t*, Space> wide("wide", 2);
  test::run(
      space, 1000, WEFT_LAMBDA(int i) {
        weft::atomic_add(&sum(), complex<double>(-i, 2 * i));
        weft::atomic_min(&narrow(0), i % 11 - 5);
        weft::atomic_max(&narrow(1), i % 11 - 5);
        weft::atomic_min(&wide(0), i % 11 - 5);
        weft::atomic_max(&wide(1), i % 11 - 5);
      });
  CHECK(test::on_host(sum)() == complex<double>(-499500, 999000));
  CHECK(test::to_vector(narrow) == std::vector<std::int32_t>{-5, 5});
  CHECK(test::to_vector(wide) == std::vector<std::int64_t>{-5, 5});
}

/// Runs `check` on one thread, with a cell of memory. It returns the line of a failed expectation.
template <class Check, class T, class Space>
int failed_line(const Space& space) {
  const weft::View<T*, Space> cells("cells", 4);
  const weft::View<int, Space> line("line");
  test::run(
      space, 1, WEFT_LAMBDA(int) { line() = Check()(&cells(1)); });
  return test::on_host(line)();
}
#define EXPECT(...) \
  if (!(__VA_ARGS__)) return __LINE__

// All three forms of an operation take `before` to `after`.
#define EXPECT_OP(op, before, after, ...)                     \
  weft::atomic_store(cell, T(before));                        \
  weft::atomic_##op(__VA_ARGS__);                             \
  EXPECT(weft::atomic_exchange(cell, T(before)) == T(after)); \
  EXPECT(weft::atomic_fetch_##op(__VA_ARGS__) == T(before));  \
  EXPECT(weft::atomic_exchange(cell, T(before)) == T(after)); \
  EXPECT(weft::atomic_##op##_fetch(__VA_ARGS__) == T(after)); \
  EXPECT(weft::atomic_load(cell) == T(after))

struct EveryOperation {
  template <class T>
  WEFT_FUNCTION int operator()(T* address) const {
    volatile T* cell = address;
    EXPECT_OP(add, 12, 17, cell, 5);
    EXPECT_OP(sub, 12, -1, cell, 13);
    EXPECT_OP(mul, 12, 60, cell, 5);
    EXPECT_OP(div, 12, 3, cell, 4);
    EXPECT_OP(inc, 12, 13, cell);
    EXPECT_OP(dec, 12, 11, cell);
    EXPECT_OP(min, 12, 5, cell, 5);
    EXPECT_OP(max, -1, std::is_signed_v<T> ? 5 : -1, cell, 5);
    if constexpr (std::is_integral_v<T>) {
      EXPECT_OP(add, weft::finite_max_v<T>, weft::finite_min_v<T>, cell, 1);
      EXPECT_OP(mod, 12, 2, cell, 5);
      EXPECT_OP(and, 12, 4, cell, 5);
      EXPECT_OP(or, 12, 13, cell, 5);
      EXPECT_OP(xor, 12, 9, cell, 5);
      EXPECT_OP(nand, 12, ~4, cell, 5);
      EXPECT_OP(lshift, 12, 48, cell, 2);
      EXPECT_OP(rshift, -8, T(-8) >> 2, cell, 2);
    }
    weft::atomic_store(cell, 1);
    EXPECT(weft::atomic_compare_exchange(cell, 2, 3) == 1 && *cell == 1);
    EXPECT(weft::atomic_compare_exchange(cell, 1, 3) == 1 && *cell == 3);
    EXPECT(address[-1] == 0 && address[1] == 0);
    return 0;
  }
};

struct NotANumber {
  template <class T>
  WEFT_FUNCTION int operator()(T* cell) const {
    const T nan = T(+weft::quiet_NaN_v<float>);
    weft::atomic_store(cell, nan);
    EXPECT(weft::isnan(weft::real(weft::atomic_mul_fetch(cell, 2))));
    weft::atomic_compare_exchange(cell, weft::atomic_load(cell), 4);
    EXPECT(weft::atomic_load(cell) == 4);
    return 0;
  }
};

struct DirtyPadding {
  WEFT_FUNCTION int operator()(Padded* cell) const {
    for (std::size_t i = 0; i < sizeof(Padded); ++i) reinterpret_cast<char*>(cell)[i] = 'x';
    cell->count = 1;
    weft::atomic_compare_exchange(cell, {'x', 1}, {'y', 2});
    EXPECT(weft::atomic_load(cell) == Padded{'y', 2});
    return 0;
  }
};

TEST_ON_ALL_SPACES("each atomic operation stores and returns the right values", "[atomic]") {
  CHECK(failed_line<EveryOperation, signed char>(space) == 0);
  CHECK(failed_line<EveryOperation, unsigned short>(space) == 0);
  CHECK(failed_line<EveryOperation, int>(space) == 0);
  CHECK(failed_line<EveryOperation, unsigned long>(space) == 0);
  CHECK(failed_line<EveryOperation, double>(space) == 0);
  CHECK(failed_line<NotANumber, float>(space) == 0);
  CHECK(failed_line<NotANumber, complex<double>>(space) == 0);
  CHECK(failed_line<DirtyPadding, Padded>(space) == 0);
}

struct ActsAsReference {
  template <class T>
  WEFT_FUNCTION int operator()(T* cell) const {
    const weft::detail::AtomicRef<T> a(cell), b(cell + 1);
    const weft::detail::AtomicRef<const T> read_only(cell);
    EXPECT((a = 6) == 6 && (a += 2) == 8 && (a -= 4) == 4 && (a *= 3) == 12 && (a /= 2) == 6);
    EXPECT(a++ == 6 && ++a == 8 && a-- == 8 && --a == 6);
    b = a;
    a += read_only;
    EXPECT(cell[0] == 12 && cell[1] == 6);
    const T value = read_only;
    EXPECT(a + b == 18 && a - 2 == 10 && 2 * b == a && value / b == 2 && -a == -value);
    EXPECT(a != b && a == read_only && value == a && a == value && 12 == a);
    if constexpr (std::is_integral_v<T>) {
      EXPECT(b < a && (a %= 7) == 5 && (a |= 2) == 7 && (a &= 6) == 6 && (a ^= 3) == 5);
      EXPECT((a <<= 3) == 40 && (a >>= 1) == 20 && (a & 4) == 4 && weft::sqrt(a + 5) == 5);
      EXPECT(weft::abs(a) == 20 && weft::fmax(a, b) == 20 &&
             complex<double>(0, 1) * b == complex<double>(0, 6));
    }
    return 0;
  }
};

TEST_ON_ALL_SPACES("an atomic element acts as a reference", "[atomic]") {
  CHECK(failed_line<ActsAsReference, int>(space) == 0);
  CHECK(failed_line<ActsAsReference, complex<double>>(space) == 0);
}

TEST_ON_ALL_SPACES("fences publish data to the last thread that arrives", "[atomic]") {
  constexpr int count = 5000;
  const weft::View<int*, Space> data("data", count);
  const weft::View<int, Space> arrived("arrived"), sum("sum");
  test::run(
      space, count, WEFT_LAMBDA(int i) {
        data(i) = i;
        i % 2 == 0 ? weft::store_fence() : weft::memory_fence();
        if (weft::atomic_inc_fetch(&arrived()) != count) return;
        weft::load_fence();
        for (int j = 0; j < count; ++j) sum() += data(j);
      });
  CHECK(test::on_host(sum)() == count * (count - 1) / 2);
}

}  // namespace atomic_test
