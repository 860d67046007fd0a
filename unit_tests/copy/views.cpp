// The copy engine as deep_copy's users meet it.
#include <algorithm>

#include "support/test.hpp"

using weft::ALL;
using weft::LayoutLeft;
using weft::LayoutRight;
using weft::View;

namespace {

/// Gives the elements of a contiguous View the values 1, 2, 3... in the order of memory.
template <class Array>
void number(const Array& view) {
  const auto host = weft::create_mirror(view);
  for (std::size_t i = 0; i < host.size(); ++i) host.data()[i] = static_cast<int>(i) + 1;
  weft::deep_copy(view, host);
}

template <class Array>
std::size_t count_of(const Array& view, typename Array::value_type value) {
  const auto host = test::on_host(view);
  return std::count(host.data(), host.data() + host.span(), value);
}

}  // namespace

TEST_ON_ALL_SPACES("copying no rows of a matrix touches nothing", "[copy]") {
  const View<int**, LayoutLeft, Space> a("a", 5, 4), b("b", 5, 4);
  number(b);
  const auto none = weft::subview(a, std::pair{5, 5}, ALL);
  CHECK(weft::PhysicalLayout(none).size() == 0);
  CHECK(weft::PhysicalLayout(none).span() == 0);
  weft::deep_copy(space, none, weft::subview(b, std::pair{2, 2}, ALL));
  weft::deep_copy(none, 7);
  weft::deep_copy(View<int**, Space>("c", 0, 3), View<int**, weft::HostSpace>("d", 0, 3));
  CHECK(count_of(a, 0) == 20);
}

TEST_ON_ALL_SPACES("a slab goes to the host and back, and the rest stays", "[copy]") {
  const View<int***, LayoutLeft, Space> cube("cube", 8, 8, 8);
  number(cube);
  const auto slab = weft::subview(cube, std::pair{1, 2}, ALL, ALL);
  const View<int***, LayoutRight, weft::HostSpace> turned("turned", 1, 8, 8);
  weft::deep_copy(turned, slab);
  for (int n = 0; n < 64; ++n) turned(0, n % 8, n / 8) *= -1;
  weft::deep_copy(slab, turned);

  const auto mirror = weft::create_mirror(slab);
  weft::deep_copy(mirror, slab);
  weft::deep_copy(slab, mirror);
  const auto result = test::on_host(cube);
  for (int n = 0; n < 512; ++n) REQUIRE(result.data()[n] == (n % 8 == 1 ? -n - 1 : n + 1));
}

TEST_ON_ALL_SPACES("a vector copies between spaces whatever its layout is called", "[copy]") {
  const View<int*, LayoutLeft, Space> there("there", 10);
  const View<int*, LayoutRight, weft::HostSpace> here("here", 10), back("back", 10);
  number(here);
  weft::deep_copy(there, here);
  weft::deep_copy(back, there);
  CHECK(test::to_vector(back) == std::vector{1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
}

TEST_ON_ALL_SPACES("a fill changes exactly the elements of its View", "[copy]") {
  const View<int*******, Space> whole("whole", 3, 4, 2, 5, 3, 2, 6);
  const auto part = weft::subview(whole, std::pair{1, 3}, ALL, ALL, std::pair{1, 4}, ALL,
                                  std::pair{1, 2}, std::pair{0, 5});
  weft::deep_copy(part, 9);
  const auto host = test::on_host(whole);
  const auto host_part = weft::subview(host, std::pair{1, 3}, ALL, ALL, std::pair{1, 4}, ALL,
                                       std::pair{1, 2}, std::pair{0, 5});
  CHECK(host_part(0, 0, 0, 0, 0, 0, 0) == 9);
  CHECK(host_part(1, 3, 1, 2, 2, 0, 4) == 9);
  CHECK(count_of(whole, 9) == part.size());
  CHECK(count_of(whole, 0) == whole.size() - part.size());

  const View<int*, Space> three("three", 3);
  weft::deep_copy(space, weft::subview(three, 1), 5);
  CHECK(test::to_vector(three) == std::vector{0, 5, 0});
}

TEST_ON_ALL_SPACES("unequal extents are an error, and nothing is written", "[copy]") {
  const View<int*, Space> ten("ten", 10), target("target", 10);
  number(ten);
  const auto five = weft::subview(target, std::pair{0, 5});
  CHECK_ERROR(weft::deep_copy(five, ten), "deep_copy", "axis 0", "'target' has 5", "'ten' has 10");
  CHECK(count_of(target, 0) == 10);
}

TEST_CASE("copies and fills reach elements beyond 2^32", "[.][big]") {
  const View<char***, LayoutLeft> whole("whole", 4096, 33, 32768);
  const auto last = weft::subview(whole, ALL, std::pair{32, 33}, ALL);
  weft::deep_copy(last, char{1});
  weft::deep_copy(weft::subview(whole, 4095, 32, 32767), char{2});

  const View<char***, LayoutLeft> slice("slice", 4096, 1, 32768);
  const View<char***, LayoutRight> turned("turned", 4096, 1, 32768);
  const View<char***, LayoutRight, weft::HostSpace> host("host", 4096, 1, 32768);
  const auto check = [&](const auto& copy) {
    weft::deep_copy(copy, last);
    CHECK(count_of(copy, 1) == copy.size() - 1);
    CHECK(test::on_host(copy)(4095, 0, 32767) == 2);
  };
  check(slice);
  check(turned);
  check(host);

  // The two ends of a row of this View lie more than 2^32 bytes apart.
  const std::size_t far = whole.size() - 4096;
  const View<char**, weft::LayoutStride> ends(whole.data(), weft::LayoutStride(4096, 1, 2, far));
  const View<char**, LayoutRight> pairs("pairs", 4096, 2);
  weft::deep_copy(pairs, ends);
  CHECK(count_of(pairs, 1) == 4095);
  CHECK(test::on_host(pairs)(4095, 1) == 2);
}
