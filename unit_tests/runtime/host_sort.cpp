// The host's radix sort round the sizes, and on the spreads of keys, at which it changes method.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <weft/sort/radix.hpp>

#include "copy/layouts.hpp"
#include "support/test.hpp"

namespace {

using namespace weft::detail;

constexpr int guard = 16;

std::uint64_t wide_noise(int i) { return std::uint64_t{test::noise(i)} << 32 | test::noise(~i); }

template <class T>
ViewInfo between_guards(std::vector<T>& items) {
  ViewInfo info{test::left(sizeof(T), {items.size() - 2 * guard})};
  info.layout.data = items.data() + guard;
  return info;
}

template <class Key, class Make>
void check_sort(int count, const Make& make) {
  std::vector<Key> input(count + 2 * guard), want(input.size());
  std::vector<int> places(input.size());
  std::iota(places.begin(), places.end(), 0);
  for (const int i : places) input[i] = static_cast<Key>(make(i));
  std::vector<int> order = places;
  std::stable_sort(order.begin() + guard, order.end() - guard,
                   [&](int a, int b) { return input[a] < input[b]; });
  for (const int i : places) want[i] = input[order[i]];

  for (const int threads : {1, 3}) {
    INFO(count << " keys of " << sizeof(Key) << " bytes on " << threads << " threads");
    const Executor executor{Backend::Threads, threads};
    std::vector<Key> alone = input, keys = input;
    std::vector<int> values = places;
    sorting::radix_sort(executor, sorting::kind_of<Key>, between_guards(alone));
    sorting::radix_sort(executor, sorting::kind_of<Key>, between_guards(keys),
                        between_guards(values));
    // By bytes, which tell -0.0 from 0.0.
    for (const auto* got : {&alone, &keys})
      REQUIRE(std::memcmp(got->data(), want.data(), want.size() * sizeof(Key)) == 0);
    REQUIRE((values == order));
  }
}

}  // namespace

TEST_CASE("the host sorts round each size at which its method changes", "[sort]") {
  for (const int edge : {24, 511, 1023, 32767, 65536, 3 * 32768 - 1, 131072}) {
    for (const int count : {edge, edge + 1}) {
      check_sort<int>(count, test::noise);
      check_sort<double>(count, [](int i) { return test::noise(i) / 7.0 - 1e8; });
    }
  }
}

TEST_CASE("the host sorts keys of each width, across zero", "[sort]") {
  for (const int width : {1, 7, 8, 9, 11, 12, 15, 16, 17, 22, 23, 32, 33, 63}) {
    for (const int count : {100, 3000, 100000})
      check_sort<std::int64_t>(count, [=](int i) { return (wide_noise(i) >> (64 - width)) - 50; });
  }
  check_sort<short>(100000, test::noise);
  check_sort<signed char>(100000, test::noise);
}

TEST_CASE("the host sorts keys that crowd, tie in their high bits or escape a sample", "[sort]") {
  for (const int count : {60, 3000, 140000}) {
    const auto one_in = [](int i, unsigned n) { return test::noise(~i) % n == 0; };
    check_sort<std::uint64_t>(count, [&](int i) { return one_in(i, 5000) ? wide_noise(i) : 77; });
    check_sort<std::int64_t>(count, [&](int i) { return one_in(i, 50) ? wide_noise(i) : -i; });
    check_sort<unsigned>(count, [](int i) { return test::noise(i / 25) << 8 | (255 - i % 25); });
    check_sort<float>(count, [&](int i) {
      return std::ldexp(one_in(i, 2) ? -1.0 : 1.0, int(test::noise(i) % 300) - 180) * (i % 9);
    });
  }
}
