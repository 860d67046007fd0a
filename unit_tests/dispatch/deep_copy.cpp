#include <utility>

#include "support/test.hpp"

using weft::ALL;
using weft::HostSpace;
using weft::LayoutLeft;
using weft::LayoutRight;
using weft::subview;
using weft::View;

TEST_ON_ALL_SPACES("different value types convert, across layouts and spaces") {
  const View<double***, LayoutRight, HostSpace> host("host", 5, 70, 3);
  for (std::size_t n = 0; n < host.size(); ++n) host.data()[n] = test::noise(n) % 1000 + 0.75;
  const View<float***, LayoutLeft, Space> there("there", 5, 70, 3);
  const View<weft::complex<double>***, LayoutRight, Space> wide("wide", 5, 70, 3);
  const View<int**, LayoutLeft, HostSpace> back("back", 5, 3);
  weft::deep_copy(there, host);
  weft::deep_copy(space, wide, there);
  weft::deep_copy(back, subview(there, ALL, 69, ALL));
  for (int i = 0; i < 5; ++i)
    for (int k = 0; k < 3; ++k) CHECK(back(i, k) == static_cast<int>(host(i, 69, k)));
  CHECK(test::on_host(wide)(4, 33, 1).real() == host(4, 33, 1));

  const View<long, Space> scalar("scalar");
  weft::deep_copy(scalar, subview(host, 1, 2, 0));
  CHECK(test::on_host(scalar)() == static_cast<long>(host(1, 2, 0)));
  CHECK_ERROR(weft::deep_copy(back, subview(there, ALL, ALL, 0)), "'back'", "'there'", "70");
}

TEST_ON_ALL_SPACES("a converting copy onto its own source reads before it writes") {
  const View<int*, Space> narrow("narrow", 2000);
  weft::parallel_for(
      weft::RangePolicy(space, 0, 2000), WEFT_LAMBDA(int i) { narrow(i) = i; });
  const View<long long*, Space> wide(reinterpret_cast<long long*>(narrow.data()), 1000);
  weft::deep_copy(wide, subview(narrow, std::pair(0, 1000)));
  const auto result = test::to_vector(wide);
  CHECK((result[1] == 1 && result[500] == 500 && result[999] == 999));
}

TEST_ON_ALL_SPACES("a copy between parts of one View reads before it writes") {
  const View<int*, Space> line("line", 6);
  int numbers[] = {1, 2, 3, 4, 5, 6};
  weft::deep_copy(line, View<int*, HostSpace>(numbers, 6));
  const auto front = subview(line, std::pair(0, 4)), back = subview(line, std::pair(2, 6));
  weft::deep_copy(space, back, front);
  weft::deep_copy(line, line);
  CHECK(test::to_vector(line) == std::vector{1, 2, 1, 2, 3, 4});
  weft::deep_copy(space, front, back);
  CHECK(test::to_vector(line) == std::vector{1, 2, 3, 4, 3, 4});
}

TEST_ON_ALL_SPACES("unequal extents are refused, and nothing is written") {
  const View<int*, Space> ten("ten", 10), five("five", 5);
  weft::deep_copy(ten, 1);
  CHECK_ERROR(weft::deep_copy(five, ten), "deep_copy", "'five'", "'ten'", "10", "5");
  CHECK(test::to_vector(five) == std::vector<int>(5, 0));
  CHECK_NOTHROW(weft::deep_copy(View<float[3], Space>("some"), View<double[3], Space>()));
  CHECK_NOTHROW(weft::deep_copy(View<int**, Space>("a", 0, 3), View<int**, HostSpace>("b", 0, 3)));
}

TEST_ON_ALL_SPACES("a scalar goes into a View of rank 0 and back") {
  const View<double, Space> scalar("scalar");
  double value = 0;
  weft::deep_copy(space, scalar, 2.5);
  weft::deep_copy(space, value, scalar);
  space.fence();
  CHECK(value == 2.5);
}

TEST_ON_ALL_SPACES("a mirror has the shape and layout of its source") {
  const View<int*, Space> source("source", 100);
  weft::deep_copy(source, 255);
  const View<const int*, Space> reader = source;
  CHECK(weft::create_mirror_view_and_copy(HostSpace(), reader)(99) == 255);
  const auto writable = weft::create_mirror(reader);
  writable(0) = 1;
  CHECK((writable.label() == "source_mirror" && writable(1) == 0 && writable.size() == 100));

  constexpr bool shared =
      weft::SpaceAccessibility<HostSpace, typename Space::memory_space>::accessible;
  CHECK((weft::create_mirror_view(source).data() == source.data()) == shared);
  CHECK((weft::create_mirror_view(weft::WithoutInitializing, HostSpace(), source).data() ==
         source.data()) == shared);
  const auto there = weft::create_mirror_view_and_copy(space, writable);
  CHECK(test::to_vector(there)[0] == 1);
}

namespace app {
struct Particle {
  int id;
};
template <class To, class From>
void deep_copy(To&, const From&) = delete;
}  // namespace app

TEST_ON_ALL_SPACES("a mirror is not copied by the program's own deep_copy") {
  const View<app::Particle*, Space> particles("particles", 3);
  weft::deep_copy(particles, app::Particle{7});
  CHECK(test::on_host(particles)(2).id == 7);
}

TEST_ON_ALL_SPACES("a slab goes to its mirror and back, and the rest stays") {
  const View<int***, Space> cube("cube", 8, 8, 8);
  weft::parallel_for(
      weft::RangePolicy(space, 0, 512), WEFT_LAMBDA(int n) { cube.data()[n] = n; });
  const auto slab = subview(cube, std::pair(1, 2), ALL, std::pair(2, 7));
  const auto mirror = weft::create_mirror(slab);
  CHECK(mirror.span_is_contiguous());
  weft::deep_copy(mirror, slab);
  for (std::size_t n = 0; n < mirror.span(); ++n) mirror.data()[n] += 1000;
  weft::deep_copy(slab, mirror);

  const auto host = test::on_host(cube);
  int wrong = 0;
  for (int i = 0; i < 8; ++i)
    for (int j = 0; j < 8; ++j)
      for (int k = 0; k < 8; ++k)
        wrong += host(i, j, k) != &host(i, j, k) - host.data() + (i == 1 && k >= 2 && k < 7) * 1000;
  CHECK(wrong == 0);
}

TEST_ON_ALL_SPACES("managed and pinned memory serve the host and kernels alike") {
  if (!weft::SpaceAccessibility<weft::DefaultExecutionSpace, HostSpace>::accessible &&
      !test::has_gpu())
    return;
  const View<int*, weft::SharedSpace> managed("managed", 100);
  const View<int*, weft::SharedHostPinnedSpace> pinned("pinned", 100);
  managed(99) = 3;
  const auto add = WEFT_LAMBDA(int i) { pinned(i) += managed(i) + i; };
  weft::parallel_for(weft::RangePolicy(space, 0, 100), add);
  space.fence();
  CHECK((pinned(99) == 102 && pinned(98) == 98));
  weft::parallel_for(weft::RangePolicy(space, 0, 100), add);
  weft::deep_copy(pinned, pinned);  // It copies nothing, and still waits.
  CHECK(pinned(99) == 204);
  CHECK(weft::create_mirror_view(managed).data() == managed.data());
}

TEST_ON_ALL_SPACES("each instance copies a slice that lies across 2^32 elements", "[.][big]") {
  using Cube = View<char***, LayoutLeft, Space>;
  const Cube whole(weft::view_alloc("whole", weft::WithoutInitializing), 4096, 33, 32768),
      slice("slice", 4096, 1, 32768);
  const auto last = subview(whole, ALL, std::pair(32, 33), ALL);
  const weft::RangePolicy columns(space, 0, 32768);
  weft::parallel_for(
      columns, WEFT_LAMBDA(int k) {
        for (int i = 0; i < 4096; ++i) whole(i, 32, k) = static_cast<char>(1 + (i + k) % 100);
      });
  weft::deep_copy(space, slice, last);
  int wrong = -1;
  weft::parallel_reduce(
      columns,
      WEFT_LAMBDA(int k, int& sum) {
        for (int i = 0; i < 4096; ++i) sum += slice(i, 0, k) != 1 + (i + k) % 100;
      },
      wrong);
  CHECK(wrong == 0);
}
