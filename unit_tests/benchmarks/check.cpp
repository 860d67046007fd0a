// The check must pass a right kernel and fail a broken one.
#include <cmath>
#include <limits>

#include "device.hpp"
#include "kernels/gather.hpp"
#include "support/catch.hpp"

using namespace bench;
using weft::Serial;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// Runs one gather on the inputs of another, whose result it should give.
template <class T>
void run_in_place_of(const Gather& run, const Gather& intended) {
  const auto arrays = make_gather_arrays<T>(Serial(), intended);
  launch_gather(Serial(), arrays, run);
  check_result<T>(Serial(), arrays.c, oracle_of(intended));
}

template <class T>
void check_that_broken_gathers_fail(Index scalar) {
  const Gather right{scalar, 100, 5, 20, 1, 3, 50};
  CHECK_NOTHROW(run_in_place_of<T>(right, right));
  for (const auto field : {&Gather::entities, &Gather::gathers, &Gather::unroll, &Gather::rounds}) {
    Gather one_short = right;
    one_short.*field -= 1;
    INFO(one_short.text());
    CHECK_THROWS(run_in_place_of<T>(one_short, right));
  }

  auto arrays = make_gather_arrays<T>(Serial(), right);
  int& n = arrays.neighbours(37, 2);
  n = (n + 1) % right.entities;
  launch_gather(Serial(), arrays, right);
  CHECK_THROWS(check_result<T>(Serial(), arrays.c, oracle_of(right)));
}

Array<double, Serial> right_result(const Oracle& oracle) {
  Array<double, Serial> result("result", oracle.count);
  for (Index i = 0; i < oracle.count; ++i) result(i) = oracle.expected(i).real();
  return result;
}

}  // namespace

TEST_CASE("every gather kernel passes its check on every device", "[bench]") {
  for (const Device& device : find_devices()) {
    INFO(device.id);
    const auto runner = device.start();
    for (const Index scalar : {1, 2, 4}) {
      std::vector<Gather> gathers = {{scalar, 1, 1, 1, 1, 1, 1},
                                     {scalar, 33, 2, 33, 1, 2, 5000},
                                     {scalar, 3, 50'000, 3, 1, 1, 1}};
      for (Index u = 1; u <= max_unroll; ++u) gathers.push_back({scalar, 1501, 3, 64, 2, u, 3});
      for (const Gather& gather : gathers) {
        CHECK(runner->run(gather, Runner::no_limit).done.text() == gather.text());
      }
    }
    CHECK(runner->run(Gather{2, 10, 1, 1, 1000, 1, 1}, 0).done.repeats == 1);
  }
}

TEST_CASE("every stride and sweep kernel passes its check on every device", "[bench]") {
  for (const Device& device : find_devices()) {
    INFO(device.id);
    const auto runner = device.start();
    for (const Index elements : {1, 10'007}) {
      for (const Access access : accesses) {
        for (const Index stride : {Index{1}, Index{7}, std::numeric_limits<Index>::max()}) {
          CHECK(runner->run(Stride{access, elements, stride}) > 0);
        }
      }
      for (const Layout layout : {Layout::Left, Layout::Right}) {
        for (const Order order : {Order::Left, Order::Right, Order::Automatic}) {
          CHECK(runner->run(Sweep(layout, order, elements)) > 0);
        }
      }
    }
  }
}

TEST_CASE("a gather that skips an entity, neighbour, chain or round fails", "[bench]") {
  check_that_broken_gathers_fail<float>(1);
  check_that_broken_gathers_fail<double>(2);
  check_that_broken_gathers_fail<weft::complex<double>>(4);
}

TEST_CASE("one wrong element fails the check, be it a NaN or an infinity", "[bench]") {
  for (const Oracle& oracle :
       {oracle_of(Gather{2, 70, 2, 9, 1, 2, 2}), oracle_of(Stride{Access::Read, 70, 3}),
        oracle_of(Stride{Access::Write, 70, 3}), oracle_of(Stride{Access::Copy, 70, 3}),
        oracle_of(Sweep(Layout::Left, Order::Left, 70))}) {
    const auto result = right_result(oracle);
    CHECK_NOTHROW(check_result<double>(Serial(), result, oracle));
    for (Index i = 0; i < oracle.count; ++i) {
      const double right = result(i);
      for (const double wrong : {right + 1e-9, not_a_number, infinity, -infinity}) {
        INFO(oracle.kernel << ": element " << i << " set to " << wrong);
        CHECK_THROWS(check_element(oracle, i, wrong));
        result(i) = wrong;
        CHECK_THROWS(check_result<double>(Serial(), result, oracle));
      }
      result(i) = right;
    }
  }
}

TEST_CASE("an expected value that is not finite passes nothing", "[bench]") {
  for (const double expected : {infinity, not_a_number}) {
    const Oracle oracle{"kernel", 1, [=](Index) { return Value(expected); }, 1, 1e-6};
    CHECK_THROWS(check_element(oracle, 0, 1.0));
    CHECK_THROWS(check_element(oracle, 0, expected));
  }
}

TEST_CASE("a sampled check still finds any element that was never written", "[bench]") {
  Oracle oracle = oracle_of(Sweep(Layout::Left, Order::Left, 100));
  oracle.cost = check_budget;
  const auto result = right_result(oracle);
  result(40) += 1;
  CHECK_NOTHROW(check_result<double>(Serial(), result, oracle));
  result(40) = not_a_number;
  CHECK_THROWS(check_result<double>(Serial(), result, oracle));
}

TEST_CASE("stretches hold both ends, and all that the budget allows", "[bench]") {
  for (const Index count :
       {Index{1}, Index{2}, Index{63}, Index{65}, Index{1000}, Index{1} << 40}) {
    for (const double cost : {1.0, check_budget / 999, check_budget / 3, 1e30}) {
      INFO(count << " elements at " << cost);
      const std::vector<Stretch> stretches = stretches_to_check(count, cost);
      Index covered = 0, previous_end = 0;
      for (const auto& [begin, end] : stretches) {
        CHECK((previous_end <= begin && begin < end));
        covered += end - begin;
        previous_end = end;
      }
      CHECK(stretches.front().begin == 0);
      CHECK(stretches.back().end == count);
      const double affordable = std::max(2.0, check_budget / cost);
      CHECK(covered <= affordable);
      CHECK(covered >= (count <= affordable ? count : affordable / 2));
    }
  }
}
