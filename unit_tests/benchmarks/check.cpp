// The check must pass a right kernel and fail a broken one.
#include <cmath>
#include <limits>

#include "framework/device.hpp"
#include "kernels/gather.hpp"
#include "kernels/stream.hpp"
#include "workloads.hpp"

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

TEST_CASE("every kernel passes its check on every device", "[bench]") {
  std::vector<Workload> workloads = small_workloads({4, 8});
  for (const Index scalar : {1, 2, 4}) {
    workloads.insert(workloads.end(),
                     {Gather{scalar, 1, 1, 1, 1, 1, 1}, Gather{scalar, 33, 2, 33, 1, 2, 5000},
                      Gather{scalar, 3, 50'000, 3, 1, 1, 1}});
    for (Index u = 1; u <= max_unroll; ++u)
      workloads.emplace_back(Gather{scalar, 1501, 3, 64, 2, u, 3, u});
  }
  for (const Index elements : {1, 10'007}) {
    for (const Layout layout : {Layout::Left, Layout::Right}) {
      for (const Order order : {Order::Left, Order::Right, Order::Automatic})
        workloads.emplace_back(Sweep(layout, order, elements));
    }
  }
  for (const Device& device : find_devices()) {
    INFO(device.id);
    const auto runner = device.start();
    check_runs(*runner, workloads);
    check_runs(*runner, {Stream{Stream::Triad, 8, 1000}}, /*cold=*/true);
  }
}

TEST_CASE("a stream kernel that is broken fails, however often it runs", "[bench]") {
  const auto substitute = [](const Stream& run, const Stream& intended) {
    const auto arrays =
        make_stream_arrays<float>(Serial(), Stream{Stream::Add, 4, intended.elements});
    float sum = 0;
    for (int pass = 0; pass < 300; ++pass) launch_stream(Serial(), arrays, run, sum);
    check_stream(Serial(), arrays, intended, sum);
  };
  const auto kernels = {Stream::Copy, Stream::Mul, Stream::Add, Stream::Triad, Stream::Dot};
  for (const auto kernel : kernels) {
    const Stream right{kernel, 4, 100};
    INFO(Stream::names[kernel]);
    CHECK_NOTHROW(substitute(right, right));
    CHECK_THROWS(substitute({kernel, 4, 99}, right));
    for (const auto other : kernels) {
      if (other != kernel) CHECK_THROWS(substitute({other, 4, 100}, right));
    }
  }
}

TEST_CASE("a right dot product of floats passes, even with one accumulator", "[bench]") {
  // Terms of one sign would stop changing the sum long before the end.
  const Stream dot{Stream::Dot, 4, 1 << 25};
  float sum = 0;
  for (Index i = 0; i < dot.elements; ++i)
    sum += static_cast<float>(input_value(Input::X, i) * input_value(Input::Y, i));
  CHECK_NOTHROW(check_element(oracle_of(dot), 0, sum));
}

TEST_CASE("a chase that is a pass short, and a transposition that only copies, fail", "[bench]") {
  const Chase chase{1000, 64};
  CHECK_THROWS(check_element(oracle_of(chase, 3), 0, oracle_of(chase, 2).expected(0)));
  const auto copied = right_result(oracle_of(Transpose{Transpose::Copy, 8, 9, 9}));
  CHECK_THROWS(
      check_result<double>(Serial(), copied, oracle_of(Transpose{Transpose::Loop, 8, 9, 9})));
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

TEST_CASE("a check that threads share finds a wrong element at each end of a share", "[bench]") {
  Oracle oracle = oracle_of(Stride{Access::Copy, 70, 1});
  oracle.cost = 1e6;
  for (Index wrong = 0; wrong < oracle.count; ++wrong) {
    const auto found = [&](Index i) { return oracle.expected(i) + (i == wrong ? 1.0 : 0.0); };
    if (wrong < 3) {
      CHECK_NOTHROW(check_stretch(oracle, {3, oracle.count}, found));
    } else {
      CHECK_THROWS(check_stretch(oracle, {3, oracle.count}, found));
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
