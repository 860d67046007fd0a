#include "support/test.hpp"

using weft::parallel_reduce;
using weft::View;

template <class Space>
struct ColumnSums {
  using value_type = double[];
  int value_count;

  WEFT_FUNCTION static double entry(int row, int column) {
    return test::noise(row * 5000 + column) % 9;
  }
  WEFT_FUNCTION void operator()(int row, value_type sums) const {
    for (int column = 0; column < value_count; ++column) sums[column] += entry(row, column);
  }
  WEFT_FUNCTION void operator()(int i, int j, value_type sums) const { (*this)(25 * i + j, sums); }
  WEFT_FUNCTION void operator()(const typename weft::TeamPolicy<Space>::member_type& team,
                                value_type sums) const {
    if (team.team_rank() == 0) (*this)(team.league_rank(), sums);
  }
};

TEST_ON_ALL_SPACES("an array reduction of any length goes to a pointer or any View") {
  CHECK_ERROR(parallel_reduce("sums", weft::RangePolicy(space, 0, 9), ColumnSums<Space>{-1}),
              "'sums'", "value_count of -1");
  for (const int columns : {1, 32, 33, 180, 181, 2374}) {
    const ColumnSums<Space> body{columns};
    std::vector<double> want(columns), got(columns, 42);
    for (int row = 0; row < 1000; ++row) body(row, want.data());
    CAPTURE(columns);
    parallel_reduce(weft::RangePolicy(space, 0, 1000), body, got.data());
    CHECK((got == want));

    const View<double*, weft::LayoutStride, Space> strided("strided",
                                                           weft::LayoutStride(columns, 3));
    parallel_reduce(weft::MDRangePolicy(space, {0, 0}, {40, 25}), body, strided);
    CHECK((test::to_vector(strided) == want));

    const View<double*, weft::HostSpace> host("host", columns);
    parallel_reduce(weft::TeamPolicy(space, 1000, weft::AUTO, 2), body, host);
    CHECK((test::to_vector(host) == want));
  }
}

/// The least and the greatest index, and then their sum.
struct Bounds {
  using value_type = int[];
  const unsigned value_count = 3;
  WEFT_FUNCTION void operator()(int i, value_type b) const {
    b[0] = weft::min(b[0], i), b[1] = weft::max(b[1], i);
  }
  WEFT_FUNCTION void init(value_type b) const { b[0] = 1000, b[1] = -1000, b[2] = -1; }
  WEFT_FUNCTION void join(value_type a, const value_type b) const {
    a[0] = weft::min(a[0], b[0]), a[1] = weft::max(a[1], b[1]);
  }
  WEFT_FUNCTION void final(value_type b) const { b[2] = b[0] + b[1]; }
};

TEST_ON_ALL_SPACES("an array reduction uses the body's init, join and final") {
  int bounds[3] = {}, too_few[2] = {};
  parallel_reduce(weft::RangePolicy(space, -7, 900), Bounds(), bounds);
  CHECK((bounds[0] == -7 && bounds[1] == 899 && bounds[2] == 892));
  parallel_reduce(weft::RangePolicy(space, 0, 0), Bounds(), bounds);
  CHECK((bounds[0] == 1000 && bounds[2] == 0));
  CHECK_NOTHROW(parallel_reduce(weft::RangePolicy(space, 0, 9), Bounds()));
  CHECK_ERROR(parallel_reduce(weft::RangePolicy(space, 0, 1), Bounds(), too_few), "3 values",
              "holds 2");
}
