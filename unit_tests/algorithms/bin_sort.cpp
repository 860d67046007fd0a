#include <algorithm>
#include <cmath>
#include <numeric>
#include <weft/bin_sort.hpp>
#include <weft/dynamic_view.hpp>
#include <weft/nested_sort.hpp>

#include "support/test.hpp"

using weft::BinOp1D;
using weft::BinOp3D;
using weft::BinSort;
using weft::View;
using Host = weft::DefaultHostExecutionSpace;

namespace {

/// Sets the element at each offset i to formula(i).
template <class V, class Formula>
V filled(const V& view, const Formula& formula) {
  const auto host = weft::create_mirror_view(view);
  for (std::size_t i = 0; i < view.span(); ++i) host.data()[i] = formula(i);
  weft::deep_copy(view, host);
  return view;
}

/// Takes each key for its bin. Its members are written as applications write them.
struct OwnBins {
  int bins;
  int max_bins() const { return bins; }
  template <class V>
  WEFT_FUNCTION int bin(V& keys, const int& i) const {
    return keys(i);
  }
  template <class V, class I, class J>
  WEFT_FUNCTION bool operator()(V&, I& i, J& j) const {
    return i > j;
  }
};

struct Descending {
  WEFT_FUNCTION bool operator()(int a, int b) const { return a > b; }
};

/// Row r has r keys.
template <class Space>
struct SortRows {
  View<int**, Space> keys, values, alone;
  bool by_team;

  WEFT_FUNCTION void operator()(const typename weft::TeamPolicy<Space>::member_type& team) const {
    const auto row = [&](const View<int**, Space>& view, int r) {
      return weft::subview(view, r, weft::pair<int, int>(0, r));
    };
    for (int r = team.league_rank(); by_team && r < keys.extent_int(0); r += team.league_size()) {
      weft::sort_by_key_team(team, row(keys, r), row(values, r));
      weft::sort_team(team, row(alone, r), Descending());
    }
    weft::parallel_for(weft::TeamThreadRange(team, by_team ? 0 : keys.extent_int(0)), [&](int r) {
      if (r % team.league_size() != team.league_rank()) return;
      weft::sort_by_key_thread(team, row(keys, r), row(values, r));
      weft::sort_thread(team, row(alone, r), Descending());
    });
  }
};

}  // namespace

TEST_CASE("a BinSort and its operator can be made first, and assigned later") {
  using Keys = View<int*, Host>;
  CHECK((BinOp1D<Keys>().max_bins() == 1 && BinOp3D<View<float* [3]>>().max_bins() == 1));
  BinSort<Keys, BinOp1D<Keys>> sorter;
  sorter.create_permute_vector();
  CHECK(sorter.get_permute_vector().size() == 0);

  const Keys keys = filled(Keys("keys", 3), [](std::size_t i) { return 2 - static_cast<int>(i); });
  CHECK_ERROR(sorter.sort(keys, 0, 3), "BinSort", "0 keys", "'keys'");
  sorter = {keys, BinOp1D<Keys>(3, 0, 2)};
  sorter.create_permute_vector();
  CHECK(test::to_vector(sorter.get_permute_vector()) == std::vector<std::size_t>{2, 1, 0});
}

TEST_ON_ALL_SPACES("BinSort gives the permutation of a stable sort") {
  using Keys = View<int*, Space>;
  for (const int n : {0, 1, 2, 11, 100, 40000}) {
    for (const int bins : {1, 8, 1024}) {
      for (const bool within : {false, true}) {
        CAPTURE(n, bins, within);
        const int begin = n / 10, end = n - n / 20, width = 4096 / bins;
        const Keys keys = filled(Keys("keys", n), [](int i) { return test::noise(i) % 4097; });
        const auto before = test::to_vector(keys);
        std::vector<std::size_t> order(end - begin), offsets(bins + 1);
        std::vector<int> counts(bins + 1);
        std::iota(order.begin(), order.end(), begin);
        const int unit = within ? 1 : width;
        std::stable_sort(order.begin(), order.end(),
                         [&](auto i, auto j) { return before[i] / unit < before[j] / unit; });
        for (const auto i : order) ++counts[before[i] / width];
        std::exclusive_scan(counts.begin(), counts.end(), offsets.begin(), std::size_t{0});

        BinSort<Keys, BinOp1D<Keys>> sorter(space, keys, begin, end, {bins, 0, 4096}, within);
        sorter.create_permute_vector(space);
        sorter.create_permute_vector(space);  // Nothing is left of the first time.
        CHECK(test::to_vector(sorter.get_permute_vector()) == order);
        CHECK(test::to_vector(sorter.get_bin_offsets()) == offsets);
        CHECK(test::to_vector(sorter.get_bin_count()) == counts);

        sorter.sort(space, keys);
        auto sorted = before;
        for (int i = begin; i < end; ++i) sorted[i] = before[order[i - begin]];
        CHECK(test::to_vector(keys) == sorted);
      }
    }
  }
}

TEST_ON_ALL_SPACES("BinSort sorts within a crowded last bin") {
  using Keys = View<int*, Space>;
  const Keys keys = filled(Keys("keys", 50), [](int i) { return 140 - i; });
  BinSort<Keys, BinOp1D<Keys>> sorter(space, keys, 0, 50, {4, 0, 100}, true);
  sorter.create_permute_vector(space);
  CHECK(test::to_vector(sorter.get_bin_count()).back() == 41);
  sorter.sort(space, keys);
  std::vector<int> sorted(50);
  std::iota(sorted.begin(), sorted.end(), 91);
  CHECK(test::to_vector(keys) == sorted);
}

TEST_CASE("BinSort orders points by cell, and the rows of other Views with them") {
#ifdef WEFT_GPU_COMPILER
  if (!test::has_gpu()) return;
#endif
  using Points = View<double* [3]>;
  const int n = 500, bins[] = {2, 3, 4};
  const double min[] = {0, 0, 0}, max[] = {8, 6, 4};
  const Points points = filled(Points("points", n), [](int i) { return test::noise(i) % 8; });
  const auto rows =
      filled(View<int***, weft::LayoutLeft>("rows", n + 3, 2, 3), [](int i) { return i; });
  const auto x = test::on_host(points);
  const auto rank = [&](int i) {
    const int cell =
        (int(x(i, 0) / 4) * 3 + std::min(int(x(i, 1) / 2), 2)) * 4 + std::min(int(x(i, 2)), 3);
    return std::tuple(cell, -x(i, 0), -x(i, 1), -x(i, 2));
  };
  std::vector<int> order(n);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return rank(i) < rank(j); });

  BinSort<Points, BinOp3D<Points>, Points::device_type, unsigned> sorter(points, {bins, min, max},
                                                                         true);
  sorter.create_permute_vector();
  sorter.sort(rows, 2, n + 2);
  const auto got = test::on_host(rows);
  int wrong = 0;
  for (int part = 0; part < 6; ++part)
    for (int i = 0; i < n + 3; ++i)
      wrong += got(i, part % 2, part / 2) !=
               part * (n + 3) + (i < 2 || i >= n + 2 ? i : order[i - 2] + 2);
  CHECK(wrong == 0);
}

TEST_CASE("BinSort moves the elements of a DynamicView") {
  using Keys = weft::View<int*, weft::HostSpace>;
  const Keys keys("keys", 100);
  weft::DynamicView<int*, weft::HostSpace> values("values", 16, 200);
  values.resize_serial(100);
  for (int i = 0; i < 100; ++i) keys(i) = values(i) = i * 37 % 100;
  weft::BinSort<Keys, weft::BinOp1D<Keys>> bins(keys, weft::BinOp1D<Keys>(100, 0, 99));
  bins.create_permute_vector();
  bins.sort(values);
  for (int i = 0; i < 100; ++i) REQUIRE(values(i) == i);
}

TEST_CASE("BinOp1D gives close integers a bin each, and stray keys the nearest") {
  int three = 3;
  CHECK(BinOp1D<View<int*>>(10, 0, 5).max_bins() == 11);
  CHECK(BinOp1D<View<int*>>(10, 0, 5).bin(View<int*, Host>(&three, 1), 0) == 3);
  double keys[] = {3, -1e300, 1e300, NAN};
  const View<double*, Host> view(keys, 4);
  const BinOp1D<View<double*>> op(10, 0, 5);
  CHECK(std::vector{op.bin(view, 0), op.bin(view, 1), op.bin(view, 2), op.bin(view, 3)} ==
        std::vector{6, 0, 10, 0});
  CHECK(BinOp1D<View<double*>>(10, 3, 3).bin(view, 0) == 0);
}

TEST_CASE("BinSort reports bad bins and ranges") {
  using Keys = View<int*, Host>;
  using Sorter = BinSort<Keys, OwnBins>;
  const Keys keys = filled(Keys("keys", 5), [](int i) { return i % 4; }), few("few", 3);
  CHECK_ERROR(BinOp1D<Keys>(0, 0, 1), "BinOp1D", "has 0");
  CHECK_ERROR(BinOp1D<Keys>(4, 2, 1), "[2, 1]");
  const int many[] = {2000, 2000, 2000};
  CHECK_ERROR(BinOp3D<Keys>(many, many, many), "BinOp3D", "8e+09 bins");
  CHECK_ERROR(Sorter(keys, 2, 6, {4}), "[2, 6)", "'keys'", "extent is 5");
  CHECK_ERROR(Sorter(keys, OwnBins{0}), "has 0 bins");
  CHECK_ERROR((BinSort<Keys, OwnBins, Host, signed char>(Keys("long", 200), {4})), "127", "200");
  CHECK_ERROR(Sorter(keys, OwnBins{3}).create_permute_vector(), "key 3 of 'keys' into bin 3");

  Sorter sorter(keys, OwnBins{4}, true);
  sorter.sort(Keys());
  CHECK_ERROR(sorter.sort(keys), "create_permute_vector", "'keys'");
  sorter.create_permute_vector();
  CHECK(test::to_vector(sorter.get_permute_vector()) == std::vector<std::size_t>{4, 0, 1, 2, 3});
  CHECK_ERROR(sorter.sort(few), "[0, 5)", "'few'");
  CHECK_ERROR(sorter.sort(keys, 1, 4), "5 keys", "3 values");
  CHECK(test::to_vector(keys) == std::vector{0, 1, 2, 3, 0});
}

TEST_ON_ALL_SPACES("teams and threads sort rows of every length") {
  using Rows = View<int**, Space>;
  const int n = 70;
  const auto key = [](int i) { return int(test::noise(i) % 40); };
  for (const auto& [threads, lanes] : {std::pair{1, 1}, {3, 4}, {33, 2}, {2, 32}}) {
    for (const bool by_team : {false, true}) {
      const SortRows<Space> body{filled(Rows("keys", n, n), key),
                                 filled(Rows("values", n, n), [](int i) { return i; }),
                                 filled(Rows("alone", n, n), key), by_team};
      const weft::TeamPolicy<Space> policy(space, 4, threads, lanes);
      if (threads > policy.team_size_max(body, weft::ParallelForTag())) continue;
      weft::parallel_for(policy, body);
      const auto keys = test::on_host(body.keys), values = test::on_host(body.values),
                 alone = test::on_host(body.alone);
      int wrong = 0;
      for (int r = 0; r < n; ++r) {
        std::vector<int> origins(n), carried(n), sorted(n);
        for (int j = 0; j < n; ++j) {
          origins[j] = &keys(r, j) - keys.data();
          sorted[j] = key(origins[j]), carried[j] = values(r, j);
        }
        std::sort(sorted.begin(), sorted.begin() + r);
        wrong += !std::is_permutation(carried.begin(), carried.end(), origins.begin());
        for (int j = 0; j < n; ++j)
          wrong += keys(r, j) != sorted[j] || key(carried[j]) != sorted[j] ||
                   alone(r, j) != sorted[j < r ? r - 1 - j : j];
      }
      CAPTURE(threads, lanes, by_team);
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("a team's sort reports keys and values that differ in extent") {
  const View<int*, Host> keys("keys", 5), values("values", 4);
  const auto body = [=](const auto& team) { weft::sort_by_key_team(team, keys, values); };
  CHECK_ERROR(weft::parallel_for(weft::TeamPolicy<Host>(1, 1), body), "5 keys in 'keys'",
              "4 values");
}
