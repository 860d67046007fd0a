#include <weft/mdspan.hpp>

#include "support/test.hpp"

namespace {

namespace md = weft::md;
using weft::HostSpace;

template <class V, class M>
void check_same_elements(const V& view, const M& span) {
  REQUIRE((span.extent(0) == view.extent(0) && span.extent(1) == view.extent(1)));
  const auto back = weft::from_mdspan(span);
  for (std::size_t i = 0; i < view.extent(0); ++i)
    for (std::size_t j = 0; j < view.extent(1); ++j)
      CHECK(
          (span.data_handle() + span.mapping()(i, j) == &view(i, j) && &back(i, j) == &view(i, j)));
}

/// Writes through an mdspan of each row, and through a View of that.
template <class V>
struct NumberRows {
  V view;
  WEFT_FUNCTION void operator()(int i) const {
    const auto span = weft::to_mdspan(weft::subview(view, i, weft::ALL));
    const auto row = weft::from_mdspan<typename V::memory_space>(span);
    for (int j = 0; j < row.extent_int(0); ++j) span[j] = 10 * i, row(j) += j;
  }
};

}  // namespace

TEST_CASE("an mdspan has the View's elements, layout and fixed extents", "[mdspan]") {
  const weft::View<const int* [3], weft::LayoutRight, HostSpace> right =
      weft::View<int**, HostSpace>("right", 4, 3);
  const md::mdspan<const int, md::extents<std::size_t, md::dynamic_extent, 3>> span =
      weft::to_mdspan(right);
  static_assert(std::is_same_v<decltype(right), const decltype(weft::from_mdspan(span))>);
  check_same_elements(right, span);

  const weft::View<int**, weft::LayoutLeft, HostSpace> left("left", 4, 3);
  static_assert(std::is_same_v<decltype(weft::to_mdspan(left))::layout_type, md::layout_left>);
  check_same_elements(left, weft::to_mdspan(left));
  for (const int rows : {0, 1, 3}) {
    const auto stepped = weft::subview(left, weft::Slice{0, rows, 2}, weft::ALL);
    check_same_elements(stepped, weft::to_mdspan(stepped));
  }
  const auto one = weft::subview(left, 1, 2);
  CHECK(&weft::from_mdspan(weft::to_mdspan(one))() == &left(1, 2));

  // A View cannot fix its first extent and leave its second.
  const md::mdspan<int, md::extents<unsigned, 4, md::dynamic_extent>, md::layout_left> tall(
      left.data(), 3);
  static_assert(std::is_same_v<decltype(weft::from_mdspan(tall))::data_type, int**>);
  check_same_elements(left, tall);
}

TEST_CASE("to_mdspan refuses what the mdspan would misplace", "[mdspan]") {
  const weft::View<int**, HostSpace> whole("whole", 4, 6);
  const auto block = weft::subview(whole, weft::ALL, std::pair(1, 4));
  CHECK_ERROR(weft::to_mdspan(block), "'whole' is padded", "to_mdspan<weft::LayoutStride>");
  check_same_elements(block, weft::to_mdspan<weft::LayoutStride>(block));
  const weft::View<int*, weft::LayoutStride, HostSpace> repeated(whole.data(),
                                                                 weft::LayoutStride(3, 0));
  CHECK_ERROR(weft::to_mdspan(repeated), "stride of 0");
}

TEST_ON_ALL_SPACES("both conversions work in kernels", "[mdspan]") {
  const weft::View<int**, weft::LayoutLeft, Space> view("view", 5, 3);
  weft::parallel_for(weft::RangePolicy<Space>(space, 0, 5), NumberRows<decltype(view)>{view});
  const auto host = test::on_host(view);
  for (int i = 0; i < 5; ++i)
    for (int j = 0; j < 3; ++j) CHECK(host(i, j) == 10 * i + j);
}
