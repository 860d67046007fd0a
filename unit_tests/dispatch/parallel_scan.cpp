#include "support/test.hpp"

using weft::parallel_scan;
using weft::RangePolicy;
using weft::View;

TEST_ON_ALL_SPACES("a scan equals the serial one, with one final call for each index") {
  for (const int n : {0, 1, 3, 33, 5887, 5888, 5889, 188'417, 2'000'003}) {
    const View<int*, Space> before("before", n), finals("finals", n);
    int total = 42;
    parallel_scan(
        RangePolicy(space, -2, n - 2),
        WEFT_LAMBDA(int i, int& sum, bool final) {
          if (final) before(i + 2) = sum, ++finals(i + 2);
          sum += test::noise(i) % 10;
        },
        total);
    std::vector<int> want(n);
    int sum = 0;
    for (int i = 0; i < n; ++i) want[i] = sum, sum += static_cast<int>(test::noise(i - 2) % 10);
    CAPTURE(n);
    CHECK((test::to_vector(before) == want && total == sum));
    CHECK((test::to_vector(finals) == std::vector<int>(n, 1)));
  }
}

/// The map x -> a x + b. Composing them does not commute.
struct Affine {
  unsigned a, b, count;
};

template <class Space>
struct Compose {
  using value_type = Affine;
  View<unsigned*, Space> out;
  WEFT_FUNCTION static Affine step(int i) { return {test::noise(i) | 1, test::noise(-i), 1}; }
  WEFT_FUNCTION void init(Affine& f) const { f = {1, 0, 0}; }
  WEFT_FUNCTION void join(Affine& f, const Affine& g) const {
    f = {g.a * f.a, g.a * f.b + g.b, f.count + g.count};
  }
  WEFT_FUNCTION void operator()(int i, Affine& f, bool final) const {
    join(f, step(i));
    if (final) out(i) = f.b + f.count;
  }
};

TEST_ON_ALL_SPACES("a scan keeps the order of a join that does not commute") {
  const int n = 400'001;
  const Compose<Space> body{View<unsigned*, Space>("out", n)};
  parallel_scan("compose", RangePolicy(space, 0, n), body);
  std::vector<unsigned> want(n);
  Affine f{1, 0, 0};
  for (int i = 0; i < n; ++i) body.join(f, body.step(i)), want[i] = f.b + f.count;
  CHECK((test::to_vector(body.out) == want));

  const View<Affine, Space> total("total");
  parallel_scan(RangePolicy(space, 0, n), body, total);
  CHECK(test::on_host(total)().b == f.b);
}

TEST_ON_ALL_SPACES("a floating-point scan in place repeats its bits") {
  const int n = 3'000'000;
  const View<double*, Space> values("values", n);
  const auto reset = WEFT_LAMBDA(int i) { values(i) = 1.0 / (1 + test::noise(i) % 1000); };
  const auto body = WEFT_LAMBDA(int i, double& sum, bool final) {
    sum += values(i);
    if (final) values(i) = sum;
  };
  std::vector<double> first;
  for (int round = 0; round < 3; ++round) {
    weft::parallel_for(RangePolicy(space, 0, n), reset);
    parallel_scan(RangePolicy(space, 0, n), body);
    if (round == 0) first = test::to_vector(values);
    CHECK((test::to_vector(values) == first));
  }
  double plain = 0;
  for (int i = 0; i < n; ++i) plain += 1.0 / (1 + test::noise(i) % 1000);
  CHECK(weft::abs(first.back() - plain) < 1e-10 * plain);
}

TEST_ON_ALL_SPACES("a scan runs past 2^32", "[.][big]") {
  const std::int64_t n = (std::int64_t{1} << 32) + 7;
  const View<int, Space> wrong("wrong");
  std::int64_t total = 0;
  parallel_scan(
      RangePolicy(space, 0, n),
      WEFT_LAMBDA(std::int64_t i, std::int64_t & sum, bool final) {
        if (final && sum != i / 2) wrong() = 1;
        sum += i % 2;
      },
      total);
  CHECK((total == n / 2 && test::on_host(wrong)() == 0));
}
