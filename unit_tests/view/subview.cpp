#include <utility>

#include "support/test.hpp"

using weft::ALL;
using weft::HostSpace;
using weft::LayoutLeft;
using weft::LayoutRight;
using weft::LayoutStride;
using weft::subview;
using weft::View;

namespace {

using All = weft::ALL_t;
using Range = std::pair<int, int>;

template <class Layout, class Source, class... Slices>
constexpr bool gives =
    std::is_same_v<typename weft::Subview<Source, Slices...>::array_layout, Layout>;

using Left = View<int***, LayoutLeft>;
using Right = View<int***, LayoutRight>;
static_assert(gives<LayoutLeft, Left, Range, All, Range> && gives<LayoutLeft, Left, All, int, All>);
static_assert(gives<LayoutLeft, Left, Range, int, int> && gives<LayoutLeft, Left, int, int, int>);
static_assert(gives<LayoutStride, Left, int, All, All> &&
              gives<LayoutStride, Left, All, Range, All>);
static_assert(gives<LayoutRight, Right, int, Range, Range> &&
              gives<LayoutRight, Right, All, int, All>);
static_assert(gives<LayoutStride, Right, All, All, int>);
static_assert(std::is_same_v<
              weft::Subview<View<int* [3][4], LayoutRight>, int, All, All>::data_type, int[3][4]>);

template <class Slice>
Slice slice(int axis) {
  if constexpr (std::is_same_v<Slice, int>)
    return axis % 2 + 1;
  else if constexpr (std::is_same_v<Slice, Range>)
    return {1, 3};
  else
    return ALL;
}

/// The subview's layout must be the source's, less the dropped axes, from the first element on.
template <class... Slices, class Source, int... D>
void check_slices(const Source& source, std::integer_sequence<int, D...>) {
  const weft::PhysicalLayout whole(source), part(subview(source, slice<Slices>(D)...));
  const bool kept[] = {!std::is_same_v<Slices, int>...}, cut[] = {std::is_same_v<Slices, Range>...};
  const int* first = source.data();
  int n = 0;
  bool right = true;
  for (int d = 0; d < whole.rank; ++d) {
    first += (cut[d] ? 1 : kept[d] ? 0 : slice<int>(d)) * whole.stride[d];
    if (!kept[d]) continue;
    right &= part.extent[n] == (cut[d] ? 2 : whole.extent[d]) && part.stride[n] == whole.stride[d];
    ++n;
  }
  INFO(whole << " gave " << part);
  CHECK((right && part.rank == n && part.data == first));
}

template <class... Slices, class Source>
void check_all_slices(const Source& source) {
  if constexpr (sizeof...(Slices) == Source::rank) {
    check_slices<Slices...>(source, std::make_integer_sequence<int, sizeof...(Slices)>());
  } else {
    check_all_slices<Slices..., int>(source);
    check_all_slices<Slices..., Range>(source);
    check_all_slices<Slices..., All>(source);
  }
}

}  // namespace

#ifndef WEFT_GPU_COMPILER  // The same arithmetic, and slow for nvcc to compile.
TEST_CASE("every kind of slice of every kind of layout refers to the right elements") {
  check_all_slices(
      View<int***, LayoutLeft, HostSpace>(weft::view_alloc(weft::AllowPadding), 131, 4, 5));
  check_all_slices(View<int* [4][5], LayoutRight, HostSpace>("partly static", 3));
  check_all_slices(View<int[3][4][5], LayoutLeft, HostSpace>("static"));
  check_all_slices(View<int**, LayoutStride, HostSpace>("strided", LayoutStride(3, 2, 4, 7)));
}
#endif

TEST_CASE("a subview can be rebuilt from its data and layout") {
  const View<int**, LayoutLeft, HostSpace> left("left", 20, 30);
  const auto block = subview(left, Range(5, 15), weft::make_pair(5, 25));
  const View<int**, LayoutLeft, HostSpace> rebuilt(block.data(), block.layout());
  CHECK((&rebuilt(9, 19) == &left(14, 24) && block.label() == "left" && left.use_count() == 2));

  const View<int**, LayoutRight, HostSpace> right("right", 10, 10);
  const View<int**, LayoutRight, HostSpace> columns(right, ALL(), Range(3, 7));
  CHECK((columns.extent(0) == 10 && columns.extent(1) == 4));
  CHECK((columns.stride(0) == 10 && columns.stride(1) == 1));
  CHECK(&subview(right, ALL, Range(0, 1))(1, 0) == &right(1, 0));

  const View<int****, LayoutRight, HostSpace> deep("deep", 3, 4, 5, 6);
  check_slices<Range, All, int, Range>(deep, std::make_integer_sequence<int, 4>());
  check_slices<All, int, All, All>(deep, std::make_integer_sequence<int, 4>());
}

TEST_CASE("a slice out of bounds is refused, unless the result is empty") {
  const View<int**, LayoutLeft, HostSpace> left("left", 5, 4);
  CHECK_ERROR(subview(left, 5, ALL), "'left'", "[5, 6)", "axis 0", "extent 5");
  CHECK_ERROR(subview(left, 0, Range(-1, 2)), "'left'", "[-1, 2)", "axis 1");
  CHECK_ERROR(subview(left, Range(3, 2), 0), "'left'", "reversed");

  const auto none = subview(left, Range(5, 5), ALL);
  CHECK((none.size() == 0 && none.span() == 0 && none.extent(1) == 4));
  CHECK(subview(View<int**, HostSpace>("empty", 0, 0), 0, ALL).size() == 0);
}

TEST_ON_ALL_SPACES("a kernel takes subviews") {
  const View<int**, Space> grid("grid", 40, 6);
  weft::parallel_for(
      weft::RangePolicy(space, 0, 40), WEFT_LAMBDA(int i) {
        const auto middle = subview(subview(grid, i, ALL), weft::make_pair(2, 5));
        for (int j = 0; j < middle.extent_int(0); ++j) middle(j) = i + j;
      });
  CHECK(test::to_vector(subview(grid, 37, ALL)) == std::vector{0, 0, 37, 38, 39, 0});
}

TEST_ON_ALL_SPACES("a kernel writes a block through a View rebuilt from its data and layout") {
  using Matrix = View<int**, LayoutLeft, Space>;
  const Matrix whole("whole", 20, 30);
  const auto block = subview(whole, Range(5, 15), Range(5, 25));
  weft::parallel_for(
      weft::RangePolicy(space, 0, 200),
      WEFT_LAMBDA(int n) { Matrix(block.data(), block.layout())(n % 10, n / 10) = n + 1; });
  std::vector<int> want(600);
  for (int n = 0; n < 200; ++n) want[5 + n % 10 + 20 * (5 + n / 10)] = n + 1;
  CHECK(test::to_vector(View<int*, Space>(whole.data(), 600)) == want);
}
