#include "support/test.hpp"

using weft::Iterate;
using weft::LayoutLeft;
using weft::LayoutRight;
using weft::MDRangePolicy;
using weft::Rank;
using weft::View;

/// Tells the order of a loop over `rows` by `columns` from the points that one thread, or the first
/// two GPU threads, take first.
template <class Space, class... Captured>
struct Probe {
  View<int[2], Space> state;  // Host: the visits so far. Then whether point (1, 0) came second.
  weft::detail::Bundle<Captured...> captured;

  WEFT_FUNCTION void operator()(int i, int j) const {
    if (i + j > 1) return;
    WEFT_IF_ON_DEVICE((if (i == 1) state(1) = threadIdx.x == 1;))
    WEFT_IF_ON_HOST((if (i == 1) state(1) = state(0) == 1; ++state(0);))
  }
};

template <class Pattern = Rank<2>, class Space, class... Captured>
bool walks_left(const Space& space, int rows, int columns, const Captured&... captured) {
  const Probe<Space, Captured...> probe{View<int[2], Space>("state"), {captured...}};
  weft::parallel_for(MDRangePolicy<Space, Pattern>(space, {0, 0}, {rows, columns}), probe);
  return test::to_vector(probe.state)[1] == 1;
}

TEST_ON_ALL_SPACES("a box with no stated order follows the Views that it captured") {
  if (weft::detail::runs_on_debug_device<Space>) return;  // It shuffles.
  using Left = View<int**, LayoutLeft, Space>;
  using Right = View<int**, LayoutRight, Space>;
  constexpr bool usual = std::is_same_v<typename Space::array_layout, LayoutLeft>;
  constexpr bool may_move = !std::is_same_v<Space, weft::Serial>;
  const Left left("left", 66, 82);
  const Right right("right", 66, 82);

  CHECK(walks_left(space, 64, 80) == usual);
  CHECK(walks_left(space, 64, 80, left) == may_move);
  CHECK(walks_left(space, 64, 80, right) == false);
  CHECK(walks_left(space, 64, 80, left, View<int*, LayoutRight, Space>("low rank", 9)) == may_move);
  CHECK(walks_left(space, 64, 80, View<int** [3], LayoutLeft, Space>("deep", 64, 80)) == may_move);
  CHECK(walks_left(space, 64, 80, View<int**, weft::LayoutStride, Space>(left)) == may_move);
  CHECK(walks_left(space, 64, 80, View<int**, LayoutLeft, Space, weft::MemoryUnmanaged>(left)) ==
        may_move);

  // The Views disagree; their extents cannot tell, or show a body that indexes in reverse; the
  // order is stated.
  CHECK(walks_left(space, 64, 80, left, right) == usual);
  CHECK(walks_left(space, 64, 64, Left("square", 64, 64)) == usual);
  CHECK(walks_left(space, 64, 64, Right("square", 64, 64)) == usual);
  CHECK(walks_left(space, 80, 64, left) == usual);
  CHECK(walks_left(space, 80, 64, right) == usual);
  CHECK_FALSE(walks_left<Rank<2, Iterate::Right, Iterate::Right>>(space, 64, 80, left));
  CHECK(walks_left<Rank<2, Iterate::Left, Iterate::Left>>(space, 64, 80, right));
}

TEST_CASE("where extents cannot tell, a trial runs each order and keeps the faster") {
  using namespace weft::detail;
  // Views that lie the other way and fit both ways; or the default way, and fit in reverse.
  const Capture capture = GENERATE(Capture{.left = 1}, Capture{.right = 1, .forward_misfit = 9});
  const auto launch = [&](OrderTrial* trial) {
    Loop loop =
        loop_of(MDRangePolicy<weft::Threads, Rank<2>>(weft::Threads(2), {0, 0}, {1000, 1000}));
    OrderChoice(loop, capture, trial).finish();
    return loop.left;
  };
  OrderTrial trial{};
  CHECK_FALSE(launch(&trial));
  CHECK(launch(&trial));
  CHECK_FALSE(launch(&trial));
  trial.seconds_in_default_order = 1;
  trial.seconds_in_other_order = 0.9;
  CHECK_FALSE(launch(&trial));
  trial.seconds_in_other_order = 0.2;
  CHECK(launch(&trial));
  CHECK_FALSE(launch(nullptr));
}

TEST_CASE("over a cube that lies the default way, only a slow loop tries the other order") {
  using namespace weft::detail;
  const bool slow = GENERATE(false, true);
  const Capture capture{.right = 1, .bytes = slow ? 1e-9 : 1e15};
  OrderTrial trial{};
  std::vector<bool> orders;
  while (!trial.decided && orders.size() < 9) {
    Loop loop =
        loop_of(MDRangePolicy<weft::Threads, Rank<2>>(weft::Threads(2), {0, 0}, {1000, 1000}));
    OrderChoice(loop, capture, &trial).finish();
    orders.push_back(loop.left);
  }
  CHECK(orders == (slow ? std::vector{false, false, true, false} : std::vector{false}));
}

TEST_ON_ALL_SPACES("a reduction over a cube that may be indexed either way covers it once") {
  const View<int***, LayoutLeft, Space> cube("cube", 67, 9, 67);
  const MDRangePolicy<Space, Rank<3>> box(space, {0, 0, 0}, {67, 9, 67});
  weft::parallel_for(
      box, WEFT_LAMBDA(int i, int j, int k) { cube(i, j, k) = 1 + i + 67 * (j + 9 * k); });
  double sum = 0;
  weft::parallel_reduce(
      box, WEFT_LAMBDA(int i, int j, int k, double& s) { s += cube(k, j, i); }, sum);
  CHECK(sum == 40'401 * 40'402.0 / 2);
}
