// Weft beside a real Kokkos. Here Weft starts first, and ends last.
#include <weft/dual_view.hpp>
#include <weft/kokkos.hpp>
#include <weft/random.hpp>

#include "support/test.hpp"

namespace {

using Host = Kokkos::HostSpace;

/// False if Kokkos would stop the process for want of a GPU.
bool start_kokkos() {
  if (weft::detail::runs_on_gpu<weft::DefaultExecutionSpace> && !test::has_gpu()) return false;
  if (Kokkos::is_initialized()) return true;
  CHECK_ERROR(weft::kokkos_settings(), "initialize Kokkos first");
  Kokkos::initialize();
  weft::push_finalize_hook([] {
    if (Kokkos::is_initialized()) Kokkos::finalize();
  });
  return true;
}

template <class A, class B>
void check_same_elements(const A& a, const B& b) {
  REQUIRE((a.extent(0) == b.extent(0) && a.extent(1) == b.extent(1)));
  for (std::size_t i = 0; i < a.extent(0); ++i)
    for (std::size_t j = 0; j < a.extent(1); ++j) CHECK(&a(i, j) == &b(i, j));
}

template <class K>
void check_both_ways(const K& theirs) {
  const auto ours = weft::from_kokkos(theirs);
  check_same_elements(theirs, ours);
  const K back = weft::to_kokkos(ours);
  check_same_elements(theirs, back);
}

/// A step whose result depends on all before it, and that is slow enough to be overtaken.
template <class V>
struct Step {
  V view;
  unsigned salt;
  KOKKOS_INLINE_FUNCTION void operator()(int i) const {
    for (int n = 0; n < rounds; ++n) view(i) = view(i) * 31 + salt + i;
  }
  static constexpr int rounds = weft::detail::runs_on_gpu<weft::DefaultExecutionSpace> ? 99999 : 9;
};

unsigned after_steps(int i, unsigned steps) {
  unsigned value = 0;
  for (unsigned salt = 0; salt < steps; ++salt)
    for (int n = 0; n < Step<int>::rounds; ++n) value = value * 31 + salt + i;
  return value;
}

/// Weft numbers a padded View of Kokkos and transposes it into another, in which Kokkos then counts
/// the elements that are right. Each runtime's kernel captures the other's View.
template <class Memory>
int right_after_transposing(int rows) {
  const Kokkos::View<int** [3], Kokkos::LayoutLeft, Memory> left(
      Kokkos::view_alloc("left", Kokkos::AllowPadding), rows, 5);
  const Kokkos::View<int***, Kokkos::LayoutRight, Memory> right("right", rows, 5, 3);
  weft::parallel_for(
      weft::MDRangePolicy<weft::Rank<3>>({0, 0, 0}, {rows, 5, 3}),
      WEFT_LAMBDA(int i, int j, int k) { left(i, j, k) = 15 * i + 3 * j + k; });
  const auto ours = weft::from_kokkos(right);
  weft::deep_copy(ours, weft::from_kokkos(left));
  int count = 0;
  Kokkos::parallel_reduce(
      "count", 15 * rows,
      KOKKOS_LAMBDA(int n, int& sum) { sum += ours(n / 15, n / 3 % 5, n % 3) == n; }, count);
  static_assert(std::is_same_v<typename decltype(weft::to_kokkos(ours))::memory_space, Memory>);
  return count;
}

}  // namespace

// First, since Weft must not have started the GPU yet.
TEST_CASE("a copy by Weft waits for the Kokkos kernel before it", "[kokkos]") {
  if (!start_kokkos()) return;
  const Kokkos::View<unsigned*> theirs("theirs", 100);
  Kokkos::parallel_for(100, Step<decltype(theirs)>{theirs, 0});
  CHECK(test::to_vector(weft::from_kokkos(theirs))[99] == after_steps(99, 1));
}

TEST_CASE("kernels of both runtimes take turns on one instance", "[kokkos]") {
  if (!start_kokkos()) return;
  const weft::View<unsigned*> ours("ours", 100);
  const auto theirs = weft::to_kokkos(ours);
  const auto take_turns = [&](const Kokkos::DefaultExecutionSpace& their_space,
                              const weft::DefaultExecutionSpace& our_space) {
    weft::deep_copy(ours, 0U);
    for (unsigned salt = 0; salt < 4; salt += 2) {
      Kokkos::parallel_for(Kokkos::RangePolicy<>(their_space, 0, 100),
                           Step<decltype(theirs)>{theirs, salt});
      weft::parallel_for(weft::RangePolicy<>(our_space, 0, 100),
                         Step<decltype(ours)>{ours, salt + 1});
    }
    CHECK(test::to_vector(ours)[99] == after_steps(99, 4));
  };
  take_turns({}, weft::from_kokkos(Kokkos::DefaultExecutionSpace()));
  take_turns(weft::to_kokkos(weft::DefaultExecutionSpace()), {});
}

TEST_CASE("a code can give Weft one kernel and one copy", "[kokkos]") {
  if (!start_kokkos()) return;
  CHECK(right_after_transposing<Kokkos::DefaultExecutionSpace::memory_space>(301) == 15 * 301);
#ifdef WEFT_ENABLE_GPU
  CHECK(right_after_transposing<Kokkos::SharedSpace>(301) == 15 * 301);
  CHECK(right_after_transposing<Kokkos::SharedHostPinnedSpace>(301) == 15 * 301);
#endif
}

TEST_CASE("each layout of Kokkos is one of Weft, and back", "[kokkos]") {
  if (!start_kokkos()) return;
  const Kokkos::View<int**, Kokkos::LayoutLeft, Host> left("left", 5, 4);
  const Kokkos::View<int* [4], Kokkos::LayoutRight, Host> right("right", 5);
  using Strided = Kokkos::View<const int**, Kokkos::LayoutStride, Host>;
  check_both_ways(left);
  check_both_ways(right);
  check_both_ways(Strided(left.data(), Kokkos::LayoutStride(2, 10, 3, 2)));
  check_both_ways(decltype(left)("empty", 0, 4));
  check_both_ways(decltype(left)());
  CHECK(to_string(weft::physical_layout(left)) == "Left 5 x 4, strides 1, 5, 4-byte elements");
  static_assert(std::is_same_v<decltype(weft::from_kokkos(right))::data_type, int* [4]>);

  // Blocks keep their layout, and so their leading dimension.
  check_both_ways(decltype(left)(Kokkos::subview(left, std::pair(1, 4), std::pair(1, 3))));
  const auto block = weft::subview(weft::from_kokkos(right), weft::ALL, std::pair(1, 3));
  check_same_elements(block,
                      Kokkos::View<int**, Kokkos::LayoutRight, Host>(weft::to_kokkos(block)));

  const Kokkos::View<int, Host, Kokkos::MemoryTraits<Kokkos::Atomic>> counter("counter");
  const auto ours = weft::from_kokkos(counter);
  static_assert(decltype(ours)::memory_traits::is_atomic);
  static_assert(decltype(weft::to_kokkos(ours))::memory_traits::is_atomic);
  CHECK(weft::to_kokkos(ours).data() == counter.data());
}

TEST_CASE("padding above rank 2 needs LayoutStride", "[kokkos]") {
  if (!start_kokkos()) return;
  const weft::View<int***, weft::HostSpace> whole("whole", 2, 3, 4);
  const auto part = weft::subview(whole, weft::ALL, weft::ALL, std::pair(0, 3));
  CHECK_ERROR(weft::to_kokkos(part), "'whole' is padded", "to_kokkos<weft::LayoutStride>");
  CHECK(&weft::to_kokkos<weft::LayoutStride>(part)(1, 2, 2) == &whole(1, 2, 2));
}

TEST_CASE("a Weft View keeps the Kokkos View that it came from", "[kokkos]") {
  if (!start_kokkos()) return;
  const Kokkos::View<int**, Host> theirs("theirs", 5, 4);
  auto row = weft::subview(weft::from_kokkos(theirs), 1, weft::ALL);
  CHECK(row.label() == "theirs");
  CHECK(theirs.use_count() == 2);
  row = {};
  CHECK(theirs.use_count() == 1);
}

TEST_CASE("Weft can take the threads and the GPU that Kokkos took", "[kokkos]") {
  if (!start_kokkos()) return;
  const weft::InitializationSettings settings = weft::kokkos_settings();
  const Kokkos::DefaultHostExecutionSpace host;
  CHECK(settings.has_num_threads() == (std::string(host.name()) != "Serial"));
  if (settings.has_num_threads()) CHECK(settings.get_num_threads() == host.concurrency());
  CHECK(settings.get_device_id() == weft::device_id());
}

// Namespace Kokkos is associated with Weft's spaces, so an unqualified call finds both runtimes'.
TEST_CASE("Weft's own calls do not find Kokkos's functions", "[kokkos]") {
  const weft::Serial space;
  weft::View<int*, weft::Serial> view("view", 2);
  weft::resize(space, view, 3);
  CHECK(weft::create_mirror(weft::HostSpace(), view).size() == 3);
  CHECK(weft::DualView<int*, weft::Serial>("dual", 2).extent(0) == 2);
  CHECK(weft::UniqueToken<weft::Serial>(2, space).size() == 2);
  const weft::Random_XorShift64_Pool<weft::Serial> pool(1), twin(1);
  CHECK(pool.get_state().urand() == twin.get_state().urand());
}

TEST_CASE("a Weft View may be dropped after Kokkos has ended", "[.ends-kokkos]") {
  if (!start_kokkos()) return;
  auto ours = weft::from_kokkos(Kokkos::View<int*>("theirs", 5));
  Kokkos::finalize();
  CHECK(ours.use_count() == 1);
  ours = {};  // Kokkos would abort, were its View freed now.
}
