#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <weft/functional.hpp>
#include <weft/sort.hpp>

#include "support/default_space.hpp"

namespace {

// Around an insertion sort, a piece of a merge, one thread's share and a core's cache.
constexpr int sizes[] = {0, 1, 2, 8, 9, 32, 33, 257, 2048, 2049, 8193, 32767, 32768, 100003};

template <class T, class Make>
std::vector<T> generate(int count, const Make& make) {
  std::vector<T> result(count);
  for (int i = 0; i < count; ++i) result[i] = static_cast<T>(make(i));
  return result;
}

std::uint64_t wide_noise(int i) { return std::uint64_t{test::noise(i)} << 32 | test::noise(~i); }

template <class Space, class T>
auto upload(const std::vector<T>& items) {
  weft::View<T*, typename Space::memory_space> view("items", items.size());
  weft::deep_copy(view, weft::View<const T*, weft::HostSpace>(items.data(), items.size()));
  return view;
}

/// By bytes, which tell -0.0 from 0.0.
template <class View, class T>
bool holds(const View& view, const std::vector<T>& want) {
  std::vector<T> got(want.size());
  weft::deep_copy(weft::View<T*, weft::HostSpace>(got.data(), got.size()), view);
  return got.empty() || std::memcmp(got.data(), want.data(), got.size() * sizeof(T)) == 0;
}

std::vector<int> stable_order(int count, const std::function<bool(int, int)>& before) {
  auto order = generate<int>(count, [](int i) { return i; });
  std::stable_sort(order.begin(), order.end(), before);
  return order;
}

/// Checks both sorts against std::stable_sort. The host spaces share one copy of this.
template <class Memory, class Key, class Value>
struct Trial {
  weft::View<Key*, Memory> alone, keys;
  weft::View<Value*, Memory> values;

  explicit Trial(const std::vector<Key>& input)
      : alone(upload<Memory>(input)),
        keys(upload<Memory>(input)),
        values(upload<Memory>(generate<Value>(input.size(), [](int i) { return i; }))) {}

  template <class Less = std::less<>>
  void check(const std::vector<Key>& input, Less less = {}) const {
    const int count = static_cast<int>(input.size());
    INFO(count << " keys of " << sizeof(Key) << " bytes");
    const auto order = stable_order(count, [&](int a, int b) { return less(input[a], input[b]); });
    const auto want = generate<Key>(count, [&](int i) { return input[order[i]]; });
    CHECK(holds(alone, want));
    CHECK(holds(keys, want));
    CHECK(holds(values, generate<Value>(count, [&](int i) { return order[i]; })));
  }
};

/// `Less` is one comparator or none.
template <class Value, class Space, class Key, class... Less>
void check_sorts(const Space& space, const std::vector<Key>& input, Less... less) {
  const Trial<typename Space::memory_space, Key, Value> trial(input);
  weft::sort(space, trial.alone, less...);
  weft::sort_by_key(space, trial.keys, trial.values, less...);
  trial.check(input, less...);
}

struct Triple {
  int a = 0, b = 0, c = 0;
  Triple() = default;
  WEFT_FUNCTION explicit Triple(int i) : a(i), b(-i), c(7) {}
  WEFT_FUNCTION bool operator<(const Triple& other) const { return a / 4 < other.a / 4; }
};

struct DescendingTens {
  // Not const, which std::sort allows.
  WEFT_FUNCTION bool operator()(int a, int b) { return a / 10 > b / 10; }
};

template <class Memory>
struct ByWeight {
  weft::View<int*, Memory> weights;
  WEFT_FUNCTION bool operator()(int a, int b) const { return weights(a) < weights(b); }
};

}  // namespace

TEST_ON_ALL_SPACES("sorts agree with std::stable_sort at every size", "[sort]") {
  for (const int count : sizes) {
    check_sorts<int>(space, generate<unsigned>(count, test::noise));
    check_sorts<int>(space, generate<int>(count, [](int i) { return test::noise(i) % 999; }),
                     DescendingTens());
  }
}

TEST_ON_ALL_SPACES("keys and values of every kind sort", "[sort]") {
  const auto real = [](int i) { return (test::noise(i) % 20001 - 1e4) / 7; };
  for (const int count : {20, 1000, 50001}) {
    check_sorts<float>(space, generate<signed char>(count, test::noise));
    check_sorts<double>(space, generate<unsigned short>(count, test::noise));
    check_sorts<short>(space, generate<int>(count, test::noise));
    check_sorts<int>(space, generate<long long>(count, wide_noise));
    check_sorts<Triple>(space, generate<float>(count, real));
    check_sorts<long>(space, generate<double>(count, real));
    check_sorts<Triple>(space,
                        generate<Triple>(count, [](int i) { return int(test::noise(i) % 500); }));
  }
}

TEST_ON_ALL_SPACES("skewed keys sort", "[sort]") {
  using Key = std::uint64_t;
  for (const int count : {256, 70001}) {
    check_sorts<int>(space, std::vector<Key>(count));
    check_sorts<int>(space, generate<Key>(count, [](int i) { return -i; }));
    check_sorts<int>(space, generate<Key>(count, [](int i) { return wide_noise(i) >> i % 64; }));
    check_sorts<int>(
        space, generate<Key>(count, [](int i) { return wide_noise(i) & 0x8000000300000F01; }));
  }
}

TEST_ON_ALL_SPACES("zeros of either sign are equal, and NaNs go to the ends", "[sort]") {
  using Limits = std::numeric_limits<double>;
  const double infinity = Limits::infinity(), tiny = Limits::denorm_min();
  const double special[] = {0.0, -0.0, infinity, -infinity, tiny, -tiny, 1, -1};
  for (const int count : {30, 40000}) {
    const auto pick = [&](int i) { return special[test::noise(i) % 8]; };
    check_sorts<long>(space, generate<double>(count, pick));
    check_sorts<Triple>(space, generate<float>(count, pick));
  }
  const double nan = std::copysign(Limits::quiet_NaN(), 1);
  const auto keys = upload<Space>(std::vector{nan, infinity, 2.0, -nan, -infinity});
  weft::sort(space, keys);
  CHECK(holds(keys, std::vector{-nan, -infinity, 2.0, infinity, nan}));
}

TEST_ON_ALL_SPACES("sorts need no instance, and take a range", "[sort]") {
  constexpr long long lowest = std::numeric_limits<long long>::lowest();
  const auto keys = upload<Space>(std::vector<long long>{lowest, 0, 3, 2, 1, 3, 6, 4, 3});
  weft::sort(keys, 2, 4);
  weft::sort(space, keys, 6, 9);
  weft::sort(keys, 9, 9);
  CHECK(holds(keys, std::vector<long long>{lowest, 0, 2, 3, 1, 3, 3, 4, 6}));
  weft::sort(keys);
  CHECK(holds(keys, std::vector<long long>{lowest, 0, 1, 2, 3, 3, 3, 4, 6}));
  weft::sort(weft::View<int*, Space>());

  const auto weights = upload<Space>(std::vector{30, 10, 20});
  const auto items = upload<Space>(std::vector{0, 1, 2});
  weft::sort(items, ByWeight<typename Space::memory_space>{weights});
  CHECK(holds(items, std::vector{1, 2, 0}));
  weft::sort_by_key(items, weights);
  CHECK(holds(weights, std::vector{20, 30, 10}));
}

TEST_ON_ALL_SPACES("each row of a LayoutLeft matrix sorts on its own", "[sort]") {
  const int count = 5001;
  const weft::View<int**, weft::LayoutLeft, typename Space::memory_space> matrix("matrix", 5,
                                                                                 count);
  const auto row = [&](int i) { return weft::subview(matrix, i, weft::ALL); };
  const auto input = generate<int>(count, test::noise);
  for (int i = 0; i < 5; ++i) weft::deep_copy(row(i), upload<Space>(input));
  auto rising = input;
  std::sort(rising.begin(), rising.end());
  const auto order =
      stable_order(count, [&](int a, int b) { return DescendingTens()(input[a], input[b]); });
  const auto falling = generate<int>(count, [&](int i) { return input[order[i]]; });

  weft::sort(space, row(0));
  weft::sort(space, row(1), DescendingTens());
  weft::sort_by_key(space, row(2), row(3));
  CHECK(holds(row(1), falling));
  for (const int i : {0, 2, 3}) CHECK(holds(row(i), rising));
  weft::sort_by_key(space, row(2), row(3), DescendingTens());
  CHECK(holds(row(3), test::to_vector(row(2))));
  CHECK(holds(row(4), input));
}

TEST_CASE("the host sorts strings, and values that can only move", "[sort]") {
  const int count = 3000;
  const weft::View<std::string*, weft::HostSpace> names("names", count);
  const weft::View<std::unique_ptr<int>*, weft::HostSpace> numbers("numbers", count);
  const auto name_of = [](int i) { return std::string(20, 'x') + std::to_string(i); };
  for (int i = 0; i < count; ++i) names(i) = name_of(i), numbers(i) = std::make_unique<int>(i);

  weft::sort_by_key(names, numbers);
  CHECK(std::is_sorted(names.data(), names.data() + count));
  weft::sort_by_key(numbers, names, [](const auto& a, const auto& b) { return *a > *b; });
  int misplaced = 0;
  for (int i = 0; i < count; ++i) misplaced += names(i) != name_of(count - 1 - i);
  CHECK(misplaced == 0);
}

TEST_ON_ALL_SPACES("sorts report bad arguments", "[sort]") {
  const weft::View<int*, Space> keys("cells", 5), values("particles", 4);
  CHECK_ERROR(weft::sort_by_key(space, keys, values), "5 keys in 'cells'",
              "4 values in 'particles'");
  CHECK_ERROR(weft::sort_by_key(keys, keys), "'cells'", "overlap");
  CHECK_ERROR(weft::sort(keys, 2, 6), "[2, 6)", "'cells'", "5");
  CHECK_ERROR(weft::sort(space, keys, 3, 2), "[3, 2)");
}

TEST_CASE("a DynamicView is sorted across its chunks", "[sort]") {
  if (!test::has_default_space()) return;
  weft::DynamicView<int*> keys("keys", 16, 1000);
  weft::sort(keys);
  for (const int count : {40, 41, 999}) keys.resize_serial(count);
  auto want = generate<int>(999, test::noise);
  const auto plain = upload<weft::DefaultExecutionSpace>(want);
  weft::deep_copy(keys, plain);

  weft::sort(keys, 5, 900);
  std::sort(want.begin() + 5, want.begin() + 900);
  weft::deep_copy(plain, keys);
  CHECK(holds(plain, want));

  weft::sort(keys, weft::greater<int>());
  std::sort(want.rbegin(), want.rend());
  weft::deep_copy(plain, keys);
  CHECK(holds(plain, want));
  CHECK_ERROR(weft::sort(keys, 5, 1000), "[5, 1000)", "'keys'", "999");
}

namespace {

template <class Space>
void check_big_sort(const Space& space) {
  const std::int64_t count = (std::int64_t{1} << 31) + 5;
  const weft::View<std::uint8_t*, Space> keys("keys", count);
  const weft::RangePolicy<Space, weft::IndexType<std::int64_t>> all(space, 0, count);
  weft::parallel_for(
      all, WEFT_LAMBDA(std::int64_t i) { keys(i) = (count - 1 - i) / 10000000; });
  weft::sort(space, keys);
  std::int64_t misplaced = -1;
  weft::parallel_reduce(
      all, WEFT_LAMBDA(std::int64_t i, std::int64_t & sum) { sum += keys(i) != i / 10000000; },
      misplaced);
  CHECK(misplaced == 0);
}

}  // namespace

TEST_CASE("a sort runs past 2^31", "[.][big]") {
  check_big_sort(weft::DefaultHostExecutionSpace());
  if (test::has_gpu()) check_big_sort(weft::DefaultExecutionSpace());
}
