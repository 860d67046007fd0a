// The habits of Kokkos programs that a plain renaming of Weft would not serve.
#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>

#include "support/test.hpp"

#if !KOKKOS_VERSION_EQUAL(4, 6, 2) || KOKKOS_VERSION_MINOR != 6 || KOKKOS_VERSION_LESS(4, 0, 0)
#error "the version macros must work in the preprocessor"
#endif

namespace application {

/// Its default value is not the identity of its sum.
struct Tally {
  int count = 100;
  KOKKOS_FUNCTION void operator+=(const Tally& other) { count += other.count; }
};

template <class T>
struct Box {
  T value;
  KOKKOS_FUNCTION bool operator>(const Box& other) const { return value > other.value; }
};

template <class V>
std::size_t twice_the_length(const V& view) {
  return 2 * length_of(view);
}

template <class T>
struct Properties;
template <class D, class... P>
struct Properties<Kokkos::View<D, P...>> : std::integral_constant<int, sizeof...(P)> {};

struct Field : Kokkos::View<double**, Kokkos::HostSpace> {
  using View::View;
};

struct Counter {
  int swaps;
  KOKKOS_FUNCTION friend void kokkos_swap(Counter& a, Counter& b) { ++a.swaps, ++b.swaps; }
};

struct BySize {
  KOKKOS_FUNCTION bool operator()(long a, long b) const { return a * a < b * b; }
};

template <class T>
using MirrorOf = typename T::HostMirror;

}  // namespace application

namespace Kokkos {

template <>
struct reduction_identity<application::Tally> {
  KOKKOS_FORCEINLINE_FUNCTION static application::Tally sum() { return {0}; }
};
template <class T>
struct reduction_identity<application::Box<T>> : reduction_identity<T> {
  KOKKOS_FUNCTION static application::Box<T> max() { return {reduction_identity<T>::max()}; }
};

template <class D, class... P>
std::size_t length_of(const View<D, P...>& view) {
  return view.extent(0);
}
inline std::size_t length_of(const pair<int, int>& range) { return range.second - range.first; }
inline std::size_t length_of(const complex<float>& /*z*/) { return 2; }
inline std::size_t length_of(const Serial& /*space*/) { return 1; }
inline std::size_t length_of(const HostSpace& /*space*/) { return 2; }

inline void deep_copy(std::vector<int>& to, const View<int*, HostSpace>& from) {
  to.assign(from.data(), from.data() + from.size());
}

}  // namespace Kokkos

TEST_ON_ALL_SPACES("reducers consult Kokkos::reduction_identity", "[compat]") {
  using application::Box, application::Tally;
  Tally tally;
  Box<int> top{};
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(space, 1, 51),
      KOKKOS_LAMBDA(int i, Tally& sum, Box<int>& most) {
        sum.count += 1;
        most.value = Kokkos::max(most.value, -i);
      },
      Kokkos::Sum<Tally>(tally), Kokkos::Max<Box<int>>(top));
  CHECK((tally.count == 50 && top.value == -1));
}

TEST_CASE("argument-dependent lookup finds what a program adds to Kokkos") {
  const Kokkos::View<int*, Kokkos::HostSpace> view("view", 3);
  CHECK(application::twice_the_length(view) == 6);
  CHECK(application::twice_the_length(Kokkos::Serial()) == 2);
  CHECK(application::twice_the_length(Kokkos::HostSpace()) == 4);
  CHECK(application::twice_the_length(Kokkos::make_pair(1, 6)) == 10);
  CHECK(application::twice_the_length(Kokkos::complex<float>()) == 4);
  std::vector<int> copy;
  deep_copy(create_mirror_view(view), 7);
  deep_copy(copy, view);
  CHECK(copy == std::vector{7, 7, 7});
  static_assert(sizeof(view) == 3 * sizeof(void*));
}

TEST_CASE("a View can be matched, derived from, and spelt as in Kokkos 4") {
  using Matrix = Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace>;
  static_assert(application::Properties<Matrix>::value == 2);
  static_assert(std::is_same_v<Matrix::HostMirror, Matrix::host_mirror_type>);
  static_assert(std::is_same_v<Matrix::scalar_array_type, int**> && Matrix::Rank == 2);
  static_assert(Kokkos::is_detected_v<application::MirrorOf, Matrix> &&
                !Kokkos::is_detected_v<application::MirrorOf, int>);

  const Matrix matrix(Kokkos::ViewAllocateWithoutInitializing{"bare"}, 2, 3);
  CHECK((matrix.label() == "bare" && matrix.stride_1() == 2 && Kokkos::rank(matrix) == 2));
  const application::Field field("field", 2, 3);
  Kokkos::deep_copy(field, 1.5);
  CHECK(Kokkos::subview(field, 1, Kokkos::ALL())(2) == 1.5);
  CHECK(Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), field) == field);
}

TEST_ON_ALL_SPACES("the old and the experimental spellings work in a kernel", "[compat]") {
  namespace Experimental = Kokkos::Experimental;
  using Memory = typename Space::memory_space;
  auto* const raw = static_cast<int*>(Kokkos::kokkos_malloc<Memory>("raw", 4 * sizeof(int)));
  const Kokkos::View<int*, Space, Kokkos::MemoryUnmanaged> cells(raw, 4);
  Kokkos::deep_copy(cells, 0);
  using Hinted = Kokkos::RangePolicy<Space, Experimental::WorkItemProperty::None_t>;
  static_assert(std::is_void_v<typename Hinted::work_tag>);
  Kokkos::parallel_for(
      Experimental::require(Kokkos::RangePolicy<Space>(space, 0, 8),
                            Experimental::WorkItemProperty::HintLightWeight),
      KOKKOS_LAMBDA(int i) {
        KOKKOS_ASSERT(i < 8)
        int low = 0, high = 1;
        Kokkos::kokkos_swap(low, high);
        Kokkos::atomic_increment(&cells(0));
        if (Kokkos::atomic_compare_exchange_strong(&cells(1), 0, 5 * low))
          Kokkos::atomic_decrement(&cells(2));
        Kokkos::atomic_add(&cells(3), Experimental::popcount_builtin(static_cast<unsigned>(i)));
      });
  Kokkos::sort(cells);
  CHECK(test::to_vector(cells) == std::vector{-1, 5, 8, 12});
  Kokkos::kokkos_free<Memory>(raw);
  static_assert(Experimental::epsilon_v<float> == Kokkos::epsilon<float>::value);
}

static_assert(std::is_same_v<
              Kokkos::SpaceAccessibility<Kokkos::Serial, Kokkos::SharedSpace>::space::memory_space,
              Kokkos::SharedSpace>);
static_assert(
    std::is_same_v<Kokkos::SpaceAccessibility<Kokkos::Serial,
                                              Kokkos::DefaultExecutionSpace::memory_space>::space,
                   Kokkos::Serial>);

TEST_CASE("using namespace Kokkos beside std makes no call ambiguous") {
  using namespace Kokkos;
  using namespace std;
  CHECK((sqrt(4) == 2 && pow(2.0F, 3) == 8 && min(1, 2) == 1 && abs(-1.5) == 1.5));
  CHECK(abs(Kokkos::complex<double>(3, 4)) == 5);
}

TEST_CASE("kokkos_swap of arrays uses the elements' own") {
  Kokkos::Array<application::Counter[2], 2> a{}, b{};
  Kokkos::kokkos_swap(a, b);
  CHECK((a[0][0].swaps == 1 && b[1][1].swaps == 1));
}

TEST_CASE("a comparator ranks the values of a reducer, but not its identity") {
  using Reducer = Kokkos::MinMaxFirstLastLocCustomComparator<int, int, application::BySize>;
  Reducer::value_type found{};
  const Reducer reducer(found, {});
  reducer.init(found);
  for (int i = 0; i < 5; ++i) reducer.join(found, {i % 4 - 2, i % 4 - 2, i, i});
  CHECK((found.min_val == 0 && found.min_loc == 2 && found.max_val == -2 && found.max_loc == 4));
}

TEST_CASE("hints and common_view_alloc_prop are taken") {
  namespace KE = Kokkos::Experimental;
  using Batched = Kokkos::RangePolicy<Kokkos::Serial, KE::StaticBatchSize<4>>;
  static_assert(std::is_void_v<Batched::work_tag>);
  CHECK(KE::prefer(Batched(0, 3), KE::DesiredOccupancy(50)).end() == 3);
  using Box = decltype(Kokkos::MDRangePolicy(Kokkos::DefaultExecutionSpace(), {0, 0}, {1, 1}));
  static_assert(std::is_same_v<Box, Kokkos::MDRangePolicy<Kokkos::Rank<2>>>);

  const auto common = Kokkos::common_view_alloc_prop(Kokkos::View<int*>(), Kokkos::View<char>());
  const Kokkos::View<decltype(common)::value_type*, Kokkos::HostSpace> both(
      Kokkos::view_alloc("both", common), 3);
  CHECK((both.label() == "both" && sizeof(both(0)) == sizeof(int)));
}
