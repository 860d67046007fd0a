#include <utility>

#include "support/test.hpp"

using weft::HostSpace;
using weft::LayoutLeft;
using weft::LayoutRight;
using weft::LayoutStride;
using weft::View;
using weft::view_alloc;

static_assert(View<double** [3]>::rank == 3 && View<double** [3]>::rank_dynamic() == 2);
static_assert(View<double** [3]>::static_extent(1) == 0 &&
              View<int* [3][4]>::static_extent(2) == 4);
static_assert(std::is_same_v<View<const int* [2]>::non_const_data_type, int* [2]>);
static_assert(sizeof(View<double***>) == 6 * sizeof(void*));
static_assert(std::is_convertible_v<View<int*>, View<const int*>>);
static_assert(!std::is_convertible_v<View<const int*>, View<int*>>);
static_assert(!std::is_convertible_v<View<int* [3]>, View<int* [4]>>);
static_assert(!std::is_convertible_v<View<int**, LayoutLeft>, View<int**, LayoutRight>>);
static_assert(!std::is_convertible_v<View<int**>, View<int*>>);
static_assert(std::is_nothrow_move_constructible_v<View<int*>>);

TEST_CASE("Left and Right place every element where their names say") {
  const View<int** [3], LayoutLeft, HostSpace> left("left", 4, 5);
  const View<int** [3], LayoutRight, HostSpace> right("right", 4, 5);
  const View<int[4][5][3], LayoutLeft, HostSpace> fixed("fixed");
  for (int i = 0; i < 4; ++i) {
    for (int j = 0; j < 5; ++j) {
      for (int k = 0; k < 3; ++k) {
        CHECK(&left(i, j, k) - left.data() == i + 4 * (j + 5 * k));
        CHECK(&fixed(i, j, k) - fixed.data() == i + 4 * (j + 5 * k));
        CHECK(&right(i, j, k) - right.data() == k + 3 * (j + 5 * i));
      }
    }
  }
  CHECK(&left.access(1, 2, 1, 0, 0) == &left(1, 2, 1));
  CHECK((left.size() == 60 && left.span() == 60 && left.span_is_contiguous()));
  CHECK((left.extent(2) == 3 && left.extent(3) == 1 && right.stride(0) == 15));

  const View<char********, LayoutRight, HostSpace> deep("deep", 2, 3, 1, 2, 3, 1, 2, 3);
  CHECK(&deep(1, 2, 0, 1, 2, 0, 1, 2) == deep.data() + 215);
}

TEST_CASE("padding starts each long row on a cache line") {
  const auto options = view_alloc("padded", weft::AllowPadding);
  const View<double***, LayoutLeft, HostSpace> left(options, 101, 3, 2);
  const View<double***, LayoutRight, HostSpace> right(options, 2, 3, 101);
  CHECK((left.stride(1) == 112 && left.stride(2) == 336 && !left.span_is_contiguous()));
  CHECK((right.stride(1) == 112 && right.stride(0) == 336));
  CHECK(reinterpret_cast<std::uintptr_t>(&right(1, 2, 0)) % 64 == 0);
  CHECK(decltype(left)(left.data(), left.layout()) == left);
  CHECK(View<double**, HostSpace>(options, 0, 15).span() == 0);
  CHECK(View<double**, LayoutLeft, HostSpace>(options, 0, 15).span() == 0);

  LayoutLeft stated(3, 2);
  stated.stride = 7;
  CHECK(View<int**, LayoutLeft, HostSpace>("stated", stated).stride(1) == 7);
  stated.stride = 2;
  CHECK_ERROR((View<int**, LayoutLeft, HostSpace>("narrow", stated)), "'narrow'", "stride");
}

TEST_CASE("LayoutStride allocates its whole span") {
  const View<int**, LayoutStride, HostSpace> aliased("aliased", LayoutStride(10, 4, 5, 3));
  CHECK(aliased.span() == 49);
  for (int i = 0; i < 10; ++i)
    for (int j = 0; j < 5; ++j) aliased(i, j) = 1;
  CHECK(aliased.data()[48] == 1);

  const View<int, LayoutStride, HostSpace> scalar("scalar");
  scalar() = 7;
  CHECK((scalar.span() == 1 && *scalar.data() == 7));

  const int order[] = {1, 2, 0}, extents[] = {4, 5, 6};
  CHECK(LayoutStride::order_dimensions(3, order, extents) == LayoutStride(4, 30, 5, 1, 6, 5));
}

TEST_ON_ALL_SPACES("a kernel reaches every element of a LayoutStride View, of rank 0 too") {
  const View<int**, LayoutStride, Space> aliased("aliased", LayoutStride(10, 4, 5, 3));
  const View<int, LayoutStride, Space> scalar("scalar");
  weft::parallel_for(
      weft::RangePolicy(space, 0, 50), WEFT_LAMBDA(int n) {
        weft::atomic_inc(&aliased(n / 5, n % 5));
        weft::atomic_inc(&scalar());
      });
  std::vector<int> want(49);
  for (int n = 0; n < 50; ++n) ++want[n / 5 * 4 + n % 5 * 3];
  CHECK(test::to_vector(View<int*, Space>(aliased.data(), aliased.span())) == want);
  CHECK(test::on_host(scalar)() == 50);
}

TEST_CASE("a conversion keeps the elements, or says why it cannot") {
  const View<int**, LayoutLeft, HostSpace> left("left", 4, 3);
  const View<const int* [3], LayoutStride, HostSpace> strided = left;
  const View<const int**, LayoutLeft, HostSpace> back = strided;
  CHECK((&strided(2, 1) == &left(2, 1) && back == left && left.use_count() == 3));
  CHECK_ERROR((View<const int**, LayoutRight, HostSpace>(strided)), "'left'", "strides 1, 4");
  CHECK_ERROR((View<int* [2], LayoutLeft, HostSpace>(left)), "'left'", "4 x 3", "4 x 2");
  CHECK_ERROR((View<int*, HostSpace>(weft::subview(left, 1, weft::ALL))), "'left'");
  CHECK_ERROR(
      (View<int[2][3], LayoutLeft, HostSpace>(weft::subview(left, std::pair(0, 2), weft::ALL))),
      "'left'");
}

TEST_CASE("Views share ownership") {
  View<int*, HostSpace> a("a", 3);
  const auto& self = a;
  a = self;
  CHECK(a.use_count() == 1);
  {
    const View<const int*, HostSpace> reader = a;
    const View<int*, HostSpace, weft::MemoryUnmanaged> unmanaged = a;
    CHECK((a.use_count() == 2 && reader.label() == "a" && unmanaged.data() == a.data()));
  }
  const View<int*, HostSpace> moved = std::move(a);
  CHECK(moved.use_count() == 1);
  CHECK((a.use_count() == 0 && a.size() == 3));  // NOLINT(bugprone-use-after-move)
  moved(1) = 7;
  auto twin = a;
  weft::realloc(a, 3);
  weft::resize(twin, 3);
  CHECK((moved(1) == 7 && a(1) == 0 && twin(1) == 0));

  int mine[2] = {4, 5};
  const View<int*, HostSpace> wrapped(mine, 2);
  CHECK((wrapped[1] == 5 && wrapped.use_count() == 0 && wrapped.label().empty()));
  CHECK_FALSE(View<int*, HostSpace>().is_allocated());
  CHECK_FALSE(View<int*, HostSpace>(0, 0).is_allocated());  // NOLINT(modernize-use-nullptr)
  CHECK(View<int*, HostSpace>("none", 0).is_allocated());

  char text[] = "abc";
  CHECK(View<char*, HostSpace>(text, 3).data() == text);
  CHECK(View<const char*, HostSpace>("abc", 3).label() == "abc");
}

TEST_ON_ALL_SPACES("bad extents are refused before allocating") {
  CHECK_ERROR((View<int**, Space>("few", 3)), "'few'", "2 run-time extents", "got 1");
  CHECK_ERROR((View<int**, Space>("minus", 3, -1)), "'minus'", "axis 1", "negative: -1");
  CHECK_ERROR((View<int* [3], Space>("fixed", 2, 4)), "'fixed'", "at 3", "got 4");
  CHECK_ERROR((View<int*, Space>("many", 2, 4)), "'many'", "rank is 1");
  CHECK_ERROR((View<int**, Space>("huge", 1LL << 40, 1LL << 40)), "'huge'", "overflows");
  CHECK_ERROR((View<double*, Space>("bytes", 1LL << 61)), "'bytes'", "overflows");
  CHECK_ERROR((View<char**, LayoutStride, Space>("far", LayoutStride(5, 1LL << 62, 2, 1))), "'far'",
              "overflows");
  LayoutLeft padded(1, 5);
  padded.stride = std::size_t{1} << 62;
  CHECK_ERROR((View<char**, LayoutLeft, Space>("padded", padded)), "'padded'", "overflows");
  CHECK(View<int***, Space>("empty", 1LL << 40, 1LL << 40, 0).span() == 0);
}

TEST_ON_ALL_SPACES("a failed allocation names the View, and the program goes on") {
  const View<char*, Space> held(view_alloc("held", weft::WithoutInitializing), 3 << 20);
  CHECK_ERROR((View<char*, Space>("petabyte", 1LL << 50)), "'petabyte'", "1125899906842624 bytes",
              " MiB there now");
  CHECK(test::to_vector(View<int*, Space>("next", 2)) == std::vector{0, 0});
}

TEST_ON_ALL_SPACES("reused memory starts as zeros") {
  for (const int n : {1, 1000, 700'000}) {
    weft::deep_copy(View<int*, Space>("dirty", n), 7);
    CHECK(test::to_vector(View<int*, Space>("fresh", n)) == std::vector<int>(n, 0));
    weft::deep_copy(View<int*, Space>("dirty", n), 7);
    const View<int*, Space> ordered(view_alloc(space, "ordered"), n);
    CHECK(test::to_vector(ordered) == std::vector<int>(n, 0));
  }
}

TEST_ON_ALL_SPACES("small Views start as zeros, however many came and went") {
  const View<int*, Space> lasting("lasting", 3);
  weft::deep_copy(lasting, 5);
  int dirty = 0;
  for (int n = 0; n < 300; ++n) {
    const View<int*, Space> passing("passing", 1 + test::noise(n) % 16'000);
    dirty += test::to_vector(passing) != std::vector<int>(passing.size(), 0);
    weft::deep_copy(passing, 7);
  }
  CHECK(dirty == 0);
  CHECK(test::to_vector(lasting) == std::vector{5, 5, 5});
}

struct alignas(512) Primed {
  int value = 42;
};

TEST_ON_ALL_SPACES("elements are constructed, at their alignment") {
  const View<Primed*, Space> primed("primed", 5);
  CHECK(reinterpret_cast<std::uintptr_t>(primed.data()) % 512 == 0);
  CHECK(test::on_host(primed)(4).value == 42);
}

TEST_ON_ALL_SPACES("memory traits change how a kernel reaches an element") {
  using Complex = weft::complex<double>;
  const int n = 1000;
  const View<double*, Space, weft::MemoryTraits<weft::Restrict>> real("real", n);
  const View<Complex*, Space> pairs("pairs", n);
  const weft::RangePolicy range(space, 0, n);
  weft::parallel_for(
      range, WEFT_LAMBDA(int i) {
        real(i) = i;
        pairs(i) = Complex(1, i);
      });

  const View<const double*, Space, weft::MemoryTraits<weft::RandomAccess>> reader = real;
  const View<const Complex*, Space, weft::MemoryRandomAccess> pair_reader = pairs;
  const View<double[2], Space, weft::MemoryTraits<weft::Atomic>> bins("bins");
  weft::parallel_for(
      range, WEFT_LAMBDA(int i) { bins(i % 2) += reader(i) + pair_reader(i).imag(); });
  const View<double[2], Space> plain = bins;
  CHECK(test::to_vector(plain) == std::vector{499'000.0, 500'000.0});
}

TEST_ON_ALL_SPACES("a View of 2^32 elements has a last one", "[.][big]") {
  const View<char********, Space> all(view_alloc("all", weft::WithoutInitializing), 16, 16, 16, 16,
                                      16, 16, 16, 16);
  CHECK(all.size() == std::size_t{1} << 32);
  weft::parallel_for(
      weft::RangePolicy(space, 0, 1),
      WEFT_LAMBDA(int) { all(15, 15, 15, 15, 15, 15, 15, 15) = 9; });
  char last = 0;
  weft::deep_copy(last, View<char, Space>(all.data() + all.size() - 1));
  CHECK(last == 9);
}

TEST_CASE("is_assignable tells whether a conversion would succeed", "[view]") {
  using Rows = View<int**, weft::LayoutRight, HostSpace>;
  using Triples = View<const int* [3], weft::LayoutRight, HostSpace>;
  using Strided = View<int**, weft::LayoutStride, HostSpace>;
  static_assert(weft::is_always_assignable_v<Strided&, const Rows> &&
                !weft::is_always_assignable_v<Rows, Strided> &&
                !weft::is_always_assignable_v<Triples, Rows> &&
                !weft::is_always_assignable_v<Rows, int>);
  const Rows three("three", 2, 3), four("four", 2, 4);
  CHECK((weft::is_assignable(Triples(), three) && !weft::is_assignable(Triples(), four)));
  CHECK((weft::is_assignable(three, Strided(four)) && !weft::is_assignable(three, Triples())));
}

TEST_CASE("a View of a uniform type refers to the same elements", "[view]") {
  using Fixed = View<int[2][3], HostSpace, weft::MemoryTraits<weft::Aligned>>;
  using Any = Fixed::uniform_runtime_const_nomemspace_type;
  static_assert(
      std::is_same_v<Any, View<int**, weft::LayoutRight,
                               weft::DefaultHostExecutionSpace>::uniform_const_nomemspace_type>);
  static_assert(weft::is_always_assignable_v<View<int*>, View<int*, weft::AnonymousSpace>>);
  static_assert(!weft::Subview<Fixed, int, weft::ALL_t>::memory_traits::is_aligned);
  const Fixed fixed("fixed");
  const Any any = fixed;
  CHECK((&any(1, 2) == fixed.data() + fixed.mapping()(1, 2) && fixed.use_count() == 2));
  CHECK(weft::subview(fixed, weft::ALL, 1).mapping().required_span_size() == 4);
}
