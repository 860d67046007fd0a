#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <weft/scatter_view.hpp>

#include "support/test.hpp"

using weft::View;

namespace {

WEFT_FUNCTION int bin_of(int i, int bins) { return static_cast<int>(test::noise(i) % bins); }
WEFT_FUNCTION unsigned amount(int i) { return test::noise(i + 99) | 1; }

template <class Scatter>
struct Update {
  Scatter scatter;
  int bins;
  WEFT_FUNCTION void operator()(int i) const {
    scatter.access()(bin_of(i, bins)).update(amount(i));
  }
};

template <class Space, class Scatter>
void update(const Space& space, const Scatter& scatter, int count, int bins) {
  weft::parallel_for(weft::RangePolicy<Space>(space, 0, count), Update<Scatter>{scatter, bins});
  space.fence();
}

/// Two rounds into a target that holds values already; then one that is dropped.
template <class Op, class Duplication = void, class Space>
void check_rounds(const Space& space, int bins, unsigned (*join)(unsigned, unsigned)) {
  constexpr unsigned start = 0x40000001;
  const View<unsigned*, Space> target("target", bins);
  weft::deep_copy(target, start);
  std::vector<unsigned> expected(bins, start);
  const auto scatter = weft::create_scatter_view<Op, Duplication>(target);
  for (const int count : {3000, 1}) {
    update(space, scatter, count, bins);
    CHECK(test::to_vector(target) == expected);
    weft::contribute(space, target, scatter);
    scatter.reset(space);
    for (int i = 0; i < count; ++i) {
      unsigned& cell = expected[bin_of(i, bins)];
      cell = join(cell, amount(i));
    }
    CHECK(test::to_vector(target) == expected);
  }
  update(space, scatter, 100, bins);
  scatter.reset_except(target);
  weft::contribute(target, scatter);
  CHECK(test::to_vector(target) == expected);
}

unsigned add(unsigned a, unsigned b) { return a + b; }

template <class Scatter>
struct AddOnes {
  Scatter scatter;
  int rows;
  WEFT_FUNCTION void operator()(int i) const {
    const auto cell = scatter.access();
    cell(i % rows, 0) += 3, cell(i % rows, 0) -= 2;
    ++cell(i % rows, 1), cell(i % rows, 1)++, --cell(i % rows, 1), cell(i % rows, 1)++;
  }
};

/// Adds 100 to column 0, and 200 to column 1.
template <class Space, class Scatter>
void add_hundreds(const Space& space, const Scatter& scatter, int rows) {
  weft::parallel_for(weft::RangePolicy<Space>(space, 0, 100 * rows),
                     AddOnes<Scatter>{scatter, rows});
}

template <class V>
std::vector<double> by_rows(const V& view) {
  const auto host = test::on_host(view);
  std::vector<double> result;
  for (int i = 0; i < host.extent_int(0); ++i)
    for (int j = 0; j < host.extent_int(1); ++j) result.push_back(host(i, j));
  return result;
}

using Values = std::vector<double>;

}  // namespace

TEST_ON_ALL_SPACES("a ScatterView's sums match a serial loop", "[scatter_view]") {
  for (const int bins : {1, 1023, 1024, 1025, 2500})
    check_rounds<weft::ScatterSum, weft::ScatterDuplicated>(space, bins, add);
  check_rounds<weft::ScatterSum, weft::ScatterNonDuplicated>(space, 33, add);
}

TEST_CASE("a ScatterView's products, minima and maxima match a serial loop", "[scatter_view]") {
  const auto check = []<class Duplication>(const auto& space, Duplication) {
    using U = unsigned;
    check_rounds<weft::ScatterProd, Duplication>(space, 1500, [](U a, U b) { return a * b; });
    check_rounds<weft::ScatterMin, Duplication>(space, 1500,
                                                [](U a, U b) { return a < b ? a : b; });
    check_rounds<weft::ScatterMax, Duplication>(space, 1500,
                                                [](U a, U b) { return a < b ? b : a; });
  };
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) check(weft::DefaultExecutionSpace(), weft::ScatterNonDuplicated());
#else
  check(weft::Threads(3), weft::ScatterNonDuplicated());
  check(weft::Threads(3), weft::ScatterDuplicated());
#endif
}

TEST_ON_ALL_SPACES("a ScatterView changes its shape, and joins any layout", "[scatter_view]") {
  const View<double**, weft::LayoutRight, Space> whole("whole", 3, 3);
  const auto padded = weft::subview(whole, weft::ALL, std::pair(0, 2));
  weft::ScatterView<double**, weft::LayoutRight, Space> scatter;
  weft::contribute(whole, scatter);
  scatter = weft::create_scatter_view(padded);
  add_hundreds(space, scatter, 3);
  weft::contribute(padded, scatter);
  CHECK_ERROR(weft::contribute(whole, scatter), "contribute", "'whole'", "axis 1");
  CHECK_ERROR(scatter.resize(-2, 2), "resize", "'whole'", "-2");
  CHECK(by_rows(whole) == Values{100, 200, 0, 100, 200, 0, 100, 200, 0});

  add_hundreds(space, scatter, 1);
  weft::resize(scatter, 2, 3);
  const View<double**, weft::LayoutLeft, Space> left("left", 2, 3);
  weft::contribute(left, scatter);
  CHECK(by_rows(left) == Values{200, 400, 0, 100, 200, 0});

  weft::realloc(scatter, 2, 2);
  const auto totals = scatter.subview();
  for (int round = 0; round < 2; ++round) {
    add_hundreds(space, scatter, 2);
    weft::contribute(totals, scatter);
    scatter.reset_except(totals);
  }
  CHECK(by_rows(totals) == Values{200, 400, 200, 400});
  scatter.realloc(2, 2);
  CHECK(by_rows(totals) == Values(4));

  const auto in_place = weft::create_scatter_view<weft::ScatterSum, weft::ScatterInPlace>(padded);
  add_hundreds(space, in_place, 1);
  weft::contribute(padded, in_place);
  in_place.reset_except(padded);
  CHECK(by_rows(whole) == Values{200, 400, 0, 100, 200, 0, 100, 200, 0});
}

#ifndef WEFT_GPU_COMPILER  // The rest uses the host alone.

TEST_CASE("a ScatterView serves an instance with very many threads", "[scatter_view]") {
  check_rounds<weft::ScatterSum, weft::ScatterDuplicated>(weft::Threads(260), 5, add);
}

TEST_CASE("a ScatterView fills buffers that together overflow the cache", "[scatter_view]") {
  const int bins = (8 << 20) / weft::DefaultHostExecutionSpace().concurrency() + 77;
  check_rounds<weft::ScatterMin, weft::ScatterDuplicated>(
      weft::Threads(2), bins, [](unsigned a, unsigned b) { return a < b ? a : b; });
}

TEST_CASE("a ScatterView may have rank 0, or no elements", "[scatter_view]") {
  const View<double, weft::Threads> product("product");
  product() = 3;
  const auto scatter = weft::create_scatter_view(weft::ScatterProd(), product);
  weft::parallel_for(weft::RangePolicy(weft::Threads(3), 0, 10), [=](int) {
    scatter.access()() *= 4;
    scatter.access()() /= 2;
  });
  weft::contribute(product, scatter);
  CHECK(product() == 3 * 1024);

  const View<unsigned*, weft::Threads> none("none", 0);
  const auto empty = weft::create_scatter_view(none);
  weft::contribute(none, empty);
  empty.reset();
  CHECK(empty.subview().size() == 0);
}

TEST_CASE("no timing reorders a square loop that tallies", "[scatter_view]") {
  constexpr int edge = 256;
  const View<double**, weft::LayoutLeft, weft::Threads> weight("weight", edge, edge);
  for (int n = 0; n < edge * edge; ++n) weight.data()[n] = 1.0 / amount(n);
  const View<double, weft::Threads> total("total");
  const auto scatter = weft::create_scatter_view(total);
  std::vector<double> totals;
  for (int launch = 0; launch < 4; ++launch) {
    total() = 0;
    scatter.reset();
    weft::parallel_for(
        weft::MDRangePolicy<weft::Threads, weft::Rank<2>>(weft::Threads(2), {0, 0}, {edge, edge}),
        [=](int i, int j) { scatter.access()() += weight(i, j); });
    weft::contribute(total, scatter);
    totals.push_back(total());
  }
  CHECK(totals == std::vector(4, totals[0]));
}

// These sanitizers cannot live under a limit on mappings, and qemu ignores one.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(WEFT_TESTS_EMULATED)
TEST_CASE("contribute reports a copy that could not be allocated", "[scatter_view]") {
  const weft::RangePolicy two(weft::Threads(2), 0, 2);
  const View<double*, weft::Threads> tally("tally", 1 << 24);
  const auto scatter = weft::create_scatter_view(tally);
  const auto add_ones = [=](int i) { scatter.access()(i) += 1; };
  weft::parallel_for(two, [](int) {});  // Starts the threads.
  CHECK(scatter.subview().size() == tally.size());

  weft::release_cached_memory();
  rlimit before{};
  REQUIRE(getrlimit(RLIMIT_AS, &before) == 0);
  rlim_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit no_more{pages * sysconf(_SC_PAGESIZE) + (20 << 20), before.rlim_max};
  REQUIRE(setrlimit(RLIMIT_AS, &no_more) == 0);
  weft::parallel_for(two, add_ones);
  REQUIRE(setrlimit(RLIMIT_AS, &before) == 0);
  CHECK_ERROR(weft::contribute(tally, scatter), "cannot allocate", "tally");

  scatter.reset();
  weft::parallel_for(two, add_ones);
  weft::contribute(tally, scatter);
  CHECK((tally(0) == 1 && tally(1) == 1));
}
#endif

#endif
