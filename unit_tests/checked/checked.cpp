// Compiled with WEFT_CHECKED, against the same library as all else.
#include <weft/dyn_rank_view.hpp>
#include <weft/dynamic_view.hpp>
#include <weft/offset_view.hpp>

#include "support/test.hpp"

using weft::HostSpace;
using weft::View;

TEST_CASE("an index out of bounds gives the label, the indices, the extents and the kernel") {
  const View<int* [3], HostSpace> grid("grid", 4);
  CHECK_ERROR(grid(4, 0) = 1, "'grid'", "(4, 0)", "4 x 3");
  CHECK_ERROR(grid(0, -1) = 1, "(0, -1)");
  CHECK_ERROR((View<int, HostSpace>()() = 1), "no memory");
  const weft::RangePolicy range(weft::Threads(3), 0, 5);
  CHECK_ERROR(weft::parallel_for("overrun", range, [=](int i) { grid(i, 2) = 1; }), "'grid'",
              "'overrun'", "(4, 2)");
  CHECK_ERROR(weft::parallel_for("cut", range, [=](int i) { weft::subview(grid, i, weft::ALL); }),
              "'grid'", "'cut'", "[4, 5)");
}

TEST_CASE("the other kinds of View check their own indices") {
  const weft::DynRankView<int, HostSpace> dyn("dyn", 4, 3);
  CHECK_ERROR(dyn(1) = 1, "'dyn' has rank 2", "used with rank 1");
  CHECK_ERROR(dyn(3, 2, 1) = 1, "'dyn'", "(3, 2, 1");
  CHECK_ERROR(dyn[12] = 1, "(12) is out of bounds");
  const weft::OffsetView<int*, HostSpace> offset("offset", {-2, 2});
  CHECK_ERROR(offset(3) = 1, "'offset'", "[3, 4) is outside [-2, 3)");
  weft::DynamicView<int*, HostSpace> dynamic("dynamic", 8, 16);
  dynamic.resize_serial(5);
  CHECK_ERROR(dynamic(5) = 1, "'dynamic'", "(5)", "extents 5");
  CHECK(dyn(3, 2, 0) + offset(-2) + dynamic(4) == 0);
}

TEST_ON_ALL_SPACES("a checked kernel that stays in bounds gives its result") {
  const View<int**, Space> grid("grid", 30, 20);
  int sum = 0;
  weft::parallel_reduce(
      weft::MDRangePolicy(space, {0, 0}, {30, 20}),
      WEFT_LAMBDA(int i, int j, int& s) { s += weft::subview(grid, i, weft::ALL)(j) = i; }, sum);
  CHECK(sum == 20 * 435);
}

#ifdef WEFT_GPU_COMPILER
TEST_CASE("the host cannot touch GPU memory") {
  if (!test::has_gpu()) return;
  const View<int*> there("there", 1);
  CHECK_ERROR(there(0) = 1, "'there'", "mirror");
}

// A trap spoils the GPU for its process, so these run one at a time, and ctest reads what they
// print.
template <class V>
struct Poke {
  V view;
  WEFT_FUNCTION void operator()(int i) const { view.access(i, 1) = 1; }
};

TEST_CASE("gpu-bounds", "[.]") {
  if (!test::has_gpu()) return;
  const Poke<View<int**>> poke{View<int**>("short", 305, 2)};
  CHECK_ERROR(weft::parallel_for("overrun", weft::RangePolicy<>(-12, -11), poke),
              "in kernel 'overrun':");
}

TEST_CASE("gpu-space", "[.]") {
  if (!test::has_gpu()) return;
  using Host = View<int*, HostSpace>;
  CHECK_ERROR(weft::parallel_for("stray", 1, Poke<Host>{Host("homely", 3)}), "'stray'");
}
#endif
