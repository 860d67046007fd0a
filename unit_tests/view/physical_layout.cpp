#include <random>
#include <set>
#include <sstream>

#include "copy/layouts.hpp"
#include "support/test.hpp"

using test::left;
using test::right;
using test::strided;
using weft::PhysicalLayout;

namespace {

PhysicalLayout at(std::size_t offset, PhysicalLayout layout) {
  // NOLINTNEXTLINE(*-int-to-ptr): the address is compared, and never read.
  layout.data = reinterpret_cast<const void*>(4096 + offset);
  return layout;
}

PhysicalLayout random_layout(std::mt19937& dice) {
  test::Sizes extents(dice() % 4), strides(extents.size());
  for (std::size_t& extent : extents) extent = dice() % 16 == 0 ? 0 : 1 + dice() % 4;
  for (std::size_t& stride : strides) stride = dice() % (dice() % 2 == 0 ? 5 : 30);
  const std::size_t size = 1 + dice() % 4;
  return at(dice() % 40, strided(size, extents, strides));
}

std::set<std::uintptr_t> bytes_of(const PhysicalLayout& layout) {
  std::set<std::uintptr_t> bytes;
  test::for_each_element(layout, layout, [&](std::size_t offset, std::size_t /*same*/) {
    for (std::size_t b = 0; b < layout.element_size; ++b) {
      bytes.insert(reinterpret_cast<std::uintptr_t>(layout.data) + offset + b);
    }
  });
  return bytes;
}

}  // namespace

TEST_CASE("a PhysicalLayout records a View", "[physical_layout]") {
  const weft::View<double* [5], weft::LayoutLeft, weft::HostSpace> view("view", 4);
  const PhysicalLayout layout(view);
  CHECK(layout.data == view.data());
  CHECK(to_string(layout) == "Left 4 x 5, strides 1, 4, 8-byte elements");
  CHECK(to_string(PhysicalLayout(weft::subview(view, 1, weft::ALL))) ==
        "Stride 5, strides 4, 8-byte elements");
  std::ostringstream text;
  text << PhysicalLayout(weft::subview(view, 1, 2));
  CHECK(text.str() == "Scalar, 8-byte elements");
}

TEST_CASE("span, contiguity and overlap agree with a list of the bytes", "[physical_layout]") {
  std::mt19937 dice(1);
  for (int trial = 0; trial < 10000; ++trial) {
    const PhysicalLayout a = random_layout(dice), b = random_layout(dice);
    const auto in_a = bytes_of(a), in_b = bytes_of(b);
    INFO(a << " at " << a.data << ", and " << b << " at " << b.data);
    const std::size_t span = in_a.empty() ? 0 : *in_a.rbegin() - *in_a.begin() + 1;
    REQUIRE(a.span() * a.element_size == span);
    REQUIRE(a.is_contiguous() == (in_a.size() == span && a.size() * a.element_size == span));
    const bool shared =
        std::any_of(in_a.begin(), in_a.end(), [&](auto byte) { return in_b.count(byte) > 0; });
    REQUIRE(a.overlaps(b) == shared);
  }
}

TEST_CASE("interleaved parts of huge arrays do not overlap", "[physical_layout]") {
  const std::size_t n = 100000;
  const auto column = strided(8, {n * n}, {3});
  CHECK_FALSE(at(0, column).overlaps(at(8, column)));
  CHECK(at(0, column).overlaps(at(24 * n, column)));
  CHECK_FALSE(at(0, strided(8, {n * n}, {4})).overlaps(at(8, strided(8, {n * n}, {6}))));

  const auto half = strided(8, {n / 2, n, n}, {1, n, n * n});
  CHECK_FALSE(at(0, half).overlaps(at(8 * (n / 2), half)));
  CHECK(at(0, half).overlaps(at(8 * (n / 2 - 1), half)));
}

TEST_CASE("axes of one element have no say in the order", "[physical_layout]") {
  CHECK(left(4, {}).fastest_axis() == -1);
  CHECK(left(4, {2, 3, 4}).fastest_axis() == 0);
  CHECK(left(4, {1, 3, 4}).fastest_axis() == 1);
  CHECK(right(4, {2, 3, 4}, 5).fastest_axis() == 2);
  PhysicalLayout single = right(4, {1, 1, 1});
  CHECK(single.fastest_axis() == 0);
  single.layout_type = weft::LayoutType::Right;
  CHECK(single.fastest_axis() == 2);

  CHECK(left(4, {2, 3}).same_order(left(8, {7, 5}, 3)));
  CHECK(left(4, {1, 3}).same_order(right(4, {2, 3})));
  CHECK_FALSE(left(4, {2, 3}).same_order(right(4, {2, 3})));
  CHECK_FALSE(left(4, {2, 3}).same_order(left(4, {2, 3, 1})));
  CHECK_FALSE(left(4, {2, 3, 4}).same_order(strided(4, {2, 3, 4}, {1, 8, 2})));
}
