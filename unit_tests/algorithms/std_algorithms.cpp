#include <algorithm>
#include <memory>
#include <numeric>
#include <weft/std_algorithms.hpp>

#include "support/test.hpp"

using weft::View;
using Host = weft::DefaultHostExecutionSpace;

namespace {

struct Small {
  WEFT_FUNCTION bool operator()(int x) const { return x < 2; }
};
struct SameParity {
  WEFT_FUNCTION bool operator()(int x, int y) const { return (x - y) % 2 == 0; }
};
struct Above {
  WEFT_FUNCTION bool operator()(int x, int y) const { return x > y; }
};
struct Triple {
  WEFT_FUNCTION int operator()(int x) const { return 3 * x + 1; }
};
struct Raise {
  WEFT_FUNCTION void operator()(int& x) const { x += 10; }
};
struct Seven {
  WEFT_FUNCTION int operator()() const { return 7; }
};
struct Weigh {
  WEFT_FUNCTION int operator()(int x, int y) const { return 5 * x - y; }
};
/// It commutes, and its identity is not 0.
struct Join {
  WEFT_FUNCTION int operator()(int x, int y) const { return x + y + 1; }
};
/// It does not commute.
struct LastNonZero {
  WEFT_FUNCTION int operator()(int x, int y) const { return y != 0 ? y : x; }
};

// CALL(name, (its Views), (the same with iterators)). The Views a, b and c have n
// elements each, p has up to 2, and all lie in one array. a0 and a1 are the ends of a, and so on.
// clang-format off
#define CALLS_OF_EACH_STEP(CALL) \
  CALL(copy_backward, (a0, a1 - k, a), (a0, a1 - k, a1)) \
  CALL(copy_if, (a, c, Small()), (a0, a1, c0, Small())) \
  CALL(count, (a, 1), (a0, a1, 1)) \
  CALL(find, (a, 1), (a0, a1, 1)) \
  CALL(inclusive_scan, (a, c, LastNonZero(), 8), (a0, a1, c0, LastNonZero(), 8)) \
  CALL(minmax_element, (a), (a0, a1)) \
  CALL(reduce, (a, 5, Join()), (a0, a1, 5, Join())) \
  CALL(rotate, (a, k), (a0, a0 + k, a1)) \
  CALL(unique, (a), (a0, a1))
#define OTHER_CALLS(CALL) \
  CALL(adjacent_difference, (a, c), (a0, a1, c0)) \
  CALL(adjacent_difference, (a, a, Weigh()), (a0, a1, a0, Weigh())) \
  CALL(adjacent_find, (a), (a0, a1)) \
  CALL(all_of, (a, Small()), (a0, a1, Small())) \
  CALL(any_of, (a, Small()), (a0, a1, Small())) \
  CALL(copy, (a, c), (a0, a1, c0)) \
  CALL(copy, (a0 + k, a1, a), (a0 + k, a1, a0)) \
  CALL(copy_backward, (p, c), (p0, p1, c1)) \
  CALL(copy_n, (a, k, c), (a0, k, c0)) \
  CALL(count_if, (a, Small()), (a0, a1, Small())) \
  CALL(equal, (a, b), (a0, a1, b0)) \
  CALL(equal, (a0, a1 - k, b0, b1), (a0, a1 - k, b0, b1)) \
  CALL(equal, (a, b, SameParity()), (a0, a1, b0, b1, SameParity())) \
  CALL(exclusive_scan, (a, a, 5), (a0, a1, a0, 5)) \
  CALL(fill, (a, 9), (a0, a1, 9)) \
  CALL(fill_n, (a, k - 1, 9), (a0, k - 1, 9)) \
  CALL(find_end, (a, p), (a0, a1, p0, p1)) \
  CALL(find_first_of, (a, p), (a0, a1, p0, p1)) \
  CALL(find_if, (a, Small()), (a0, a1, Small())) \
  CALL(find_if_not, (a, Small()), (a0, a1, Small())) \
  CALL(for_each, (a, Raise()), (a0, a1, Raise())) \
  CALL(for_each_n, (a, k, Raise()), (a0, k, Raise())) \
  CALL(generate, (a, Seven()), (a0, a1, Seven())) \
  CALL(generate_n, (a, k, Seven()), (a0, k, Seven())) \
  CALL(inclusive_scan, (a, c), (a0, a1, c0)) \
  CALL(is_partitioned, (a, Small()), (a0, a1, Small())) \
  CALL(is_sorted, (a), (a0, a1)) \
  CALL(is_sorted_until, (a, Above()), (a0, a1, Above())) \
  CALL(lexicographical_compare, (a, b), (a0, a1, b0, b1)) \
  CALL(lexicographical_compare, (p, a), (p0, p1, a0, a1)) \
  CALL(max_element, (a), (a0, a1)) \
  CALL(min_element, (a, Above()), (a0, a1, Above())) \
  CALL(mismatch, (a, b), (a0, a1, b0, b1)) \
  CALL(move, (a, c), (a0, a1, c0)) \
  CALL(move_backward, (p, c), (p0, p1, c1)) \
  CALL(none_of, (a, Small()), (a0, a1, Small())) \
  CALL(partition_copy, (a, b, c, Small()), (a0, a1, b0, c0, Small())) \
  CALL(reduce, (a), (a0, a1)) \
  CALL(remove, (a, 1), (a0, a1, 1)) \
  CALL(remove_copy, (a, c, 1), (a0, a1, c0, 1)) \
  CALL(remove_copy_if, (a, c, One{1}), (a0, a1, c0, One{1})) \
  CALL(remove_if, (a, One{1}), (a0, a1, One{1})) \
  CALL(replace, (a, 1, 9), (a0, a1, 1, 9)) \
  CALL(replace_copy, (a, c, 1, 9), (a0, a1, c0, 1, 9)) \
  CALL(replace_copy_if, (a, c, One{1}, 9), (a0, a1, c0, One{1}, 9)) \
  CALL(replace_if, (a, One{1}, 9), (a0, a1, One{1}, 9)) \
  CALL(reverse, (a), (a0, a1)) \
  CALL(reverse_copy, (a, c), (a0, a1, c0)) \
  CALL(rotate_copy, (a, k, c), (a0, a0 + k, a1, c0)) \
  CALL(search, (a, p), (a0, a1, p0, p1)) \
  CALL(search_n, (a, 3, 2, SameParity()), (a0, a1, 3, 2, SameParity())) \
  CALL(shift_left, (a, k + 1), (a0, a1, k + 1)) \
  CALL(shift_right, (a, k), (a0, a1, k)) \
  CALL(swap_ranges, (a, c), (a0, a1, c0)) \
  CALL(transform, (a, c, Triple()), (a0, a1, c0, Triple())) \
  CALL(transform, (a, b, c, Weigh()), (a0, a1, b0, c0, Weigh())) \
  CALL(transform_exclusive_scan, (a, c, 5, Join(), Triple()), (a0, a1, c0, 5, Join(), Triple())) \
  CALL(transform_inclusive_scan, (a, c, Join(), Triple()), (a0, a1, c0, Join(), Triple())) \
  CALL(transform_reduce, (a, b, 5), (a0, a1, b0, 5)) \
  CALL(transform_reduce, (a, 5, Join(), Triple()), (a0, a1, 5, Join(), Triple())) \
  CALL(unique_copy, (a, c, SameParity()), (a0, a1, c0, SameParity()))
#define ALL_CALLS(CALL) CALLS_OF_EACH_STEP(CALL) OTHER_CALLS(CALL)
// clang-format on
/// What the forms that take a value test by, so that those with a test need no more kernels.
using One = weft::detail::standard::Is<int>;

#define NAME(name, views, iterators) #name #views,
const char* const call_names[] = {ALL_CALLS(NAME)};
constexpr int all_calls = std::size(call_names);
constexpr int calls_of_each_step =
    std::initializer_list<const char*>{CALLS_OF_EACH_STEP(NAME)}.size();

/// One GPU kernel with every algorithm in it would take a minute to compile.
template <class Where>
constexpr int calls_in =
    weft::is_team_handle_v<Where>&& weft::detail::runs_on_gpu<Where> ? calls_of_each_step
                                                                     : all_calls;

/// `(call, outcome)` notes what the call gave, if anything, with iterators as offsets from `base`.
template <class It>
struct Outcome {
  It base;
  long value = -1;

  template <class T>
  WEFT_FUNCTION friend Outcome operator,(const T& result, Outcome outcome) {
    if constexpr (std::is_same_v<T, It>)
      outcome.value = result - outcome.base;
    else if constexpr (std::is_arithmetic_v<T>)
      outcome.value = result;
    else if constexpr (!std::is_same_v<T, Raise>)
      outcome.value = (result.first - outcome.base) * 1000000 + (result.second - outcome.base);
    return outcome;
  }
};

#define NAME_ENDS(first)                                                                \
  const int k = n / 3;                                                                  \
  [[maybe_unused]] const auto a0 = (first), a1 = a0 + n, b0 = a1, b1 = b0 + n, c0 = b1, \
                              c1 = c0 + n, p0 = c1, p1 = p0 + (n < 2 ? n : 2);          \
  const Outcome<std::remove_const_t<decltype(a0)>> outcome{a0};                         \
  int number = 0

long call_std(int which, std::vector<int>& all, int n) {
  NAME_ENDS(all.data());
#define CALL_STD(name, views, iterators) \
  if (number++ == which) return (std::name iterators, outcome).value;
  ALL_CALLS(CALL_STD)
  return -2;
}

WEFT_DETAIL_EITHER_SIDE
template <class Where, class V>
WEFT_FUNCTION long call_weft(int which, bool by_views, const Where& where, const V& all, int n) {
  NAME_ENDS(weft::begin(all));
  [[maybe_unused]] const V a(all.data(), n), b(all.data() + n, n), c(all.data() + 2 * n, n);
  [[maybe_unused]] const V p(all.data() + 3 * n, p1 - p0);
#define CALL_WEFT(name, views, iterators)                                          \
  if (number++ == which)                                                           \
    return by_views ? (weft::name(where, WEFT_DETAIL_UNWRAP views), outcome).value \
                    : (weft::name(where, WEFT_DETAIL_UNWRAP iterators), outcome).value;
  CALLS_OF_EACH_STEP(CALL_WEFT)
  if constexpr (calls_in<Where> == all_calls) {
    OTHER_CALLS(CALL_WEFT)
  }
  return -2;
}

/// Random, rising and falling data, and data whose only feature is at the end. b differs from a at
/// one place at most.
std::vector<int> make_data(int kind, int n) {
  std::vector<int> all(3 * n + 2, 6);
  for (int i = 0; i < n; ++i) {
    const int choices[] = {int(test::noise(i + n) % 4), 4 * i / n, 3 - 4 * i / n,
                           i + 2 < n ? 3 : n - i};
    all[i] = all[n + i] = choices[kind];
  }
  if (n > 0 && kind > 0) all[2 * n - 1 - n / 7] += kind == 2 ? -1 : kind;
  all[3 * n] = 2, all[3 * n + 1] = 1;
  return all;
}

template <class Space, class T>
View<T*, Space> to_view(const std::vector<T>& values, const char* label = "values") {
  View<T*, Space> view(label, values.size());
  weft::deep_copy(view, View<const T*, weft::HostSpace>(values.data(), values.size()));
  return view;
}

/// Holds call(which, by_views, all, n) against the standard library.
template <class Where, class Call>
void check_all_calls(std::initializer_list<int> sizes, const Call& call) {
  for (const int n : sizes) {
    for (int kind = 0; kind < 4; ++kind) {
      const std::vector<int> data = make_data(kind, n);
      for (int which = 0; which < calls_in<Where>; ++which) {
        std::vector<int> expected = data;
        const long result = call_std(which, expected, n);
        const bool by_views = (kind + n) % 2 == 0;
        CAPTURE(call_names[which], n, kind, by_views);
        const auto all = to_view<typename Where::execution_space>(data);
        CHECK(call(which, by_views, all, n) == result);
        const auto got = test::on_host(all);
        CHECK(std::equal(expected.begin(), expected.end(), got.data()));
      }
    }
  }
}

template <class Space>
void check_on(const Space& space, std::initializer_list<int> sizes) {
  check_all_calls<Space>(sizes, [&](int which, bool by_views, const auto& all, int n) {
    return call_weft(which, by_views, space, all, n);
  });
}

template <class Space>
struct CallInTeam {
  int which;
  bool by_views;
  View<int*, Space> all;
  int n;
  View<long*, Space> results;
  WEFT_FUNCTION void operator()(const typename weft::TeamPolicy<Space>::member_type& team) const {
    const long result = call_weft(which, by_views, team, all, n);
    results(team.team_rank() * team.lane_count() + team.lane_rank()) = result;
  }
};

template <class Space>
void check_in_team(const Space& space, int threads, int lanes, std::initializer_list<int> sizes) {
  CAPTURE(threads, lanes);
  const View<long*, Space> results("results", threads * lanes);
  check_all_calls<typename weft::TeamPolicy<Space>::member_type>(
      sizes, [&](int which, bool by_views, const auto& all, int n) {
        weft::parallel_for(weft::TeamPolicy<Space>(space, 1, threads, lanes),
                           CallInTeam<Space>{which, by_views, all, n, results});
        const auto seen = test::to_vector(results);
        return std::count(seen.begin(), seen.end(), seen[0]) == threads * lanes ? seen[0] : -3;
      });
}

}  // namespace

// The algorithms do not tell host spaces apart, and each space costs a hundred kernels. So the host
// compiler takes one of them, and the GPU compiler the GPU.
#ifndef WEFT_GPU_COMPILER
TEST_CASE("each algorithm agrees with the standard library's") {
  for (const int threads : {1, 2, 3, 7}) check_on(Host(threads), {0, 1, 2, 3, 8, 63, 64, 65, 500});
  check_on(Host(2), {65535, 70001});  // Round the first stretch of a search, and of a scan.
}

TEST_CASE("each algorithm agrees with the standard library's in a team") {
  check_in_team(Host(1), 1, 1, {0, 1, 2, 3, 8, 511, 513, 3000});
  if (Host(3).concurrency() == 3) check_in_team(Host(3), 3, 1, {0, 1, 2, 4, 513});
}

TEST_CASE("the standard library takes a View's iterators, and no name clashes") {
  const auto all = to_view<Host>(std::vector{4, 0, 2, 0, 3, 0, 1, 0});
  const View<int*, weft::LayoutStride, Host> even(all.data(), weft::LayoutStride(4, 2));
  static_assert(std::random_access_iterator<decltype(weft::begin(even))>);
  static_assert(std::random_access_iterator<decltype(weft::cbegin(all))>);
  static_assert(!std::is_constructible_v<decltype(weft::begin(all)), decltype(weft::cbegin(all))>);

  using namespace std;
  using namespace weft;
  sort(begin(even), end(even));
  reverse(begin(all), end(all));
  CHECK(test::to_vector(all) == vector{0, 4, 0, 3, 0, 2, 0, 1});
  CHECK(distance(cbegin(even), cend(even)) == 4);
  CHECK(count(begin(all), end(all), 0) == 4);
  vector<int> plain(3);
  CHECK(copy_if(Host(), begin(all), begin(all) + 4, plain.begin(), Small()) == plain.begin() + 2);
}

TEST_CASE("algorithms report ranges that do not fit") {
  const Host host(2);
  const auto a = to_view<Host>(std::vector{1, 0, 3, 1, 0}, "a");
  const auto b = to_view<Host>(std::vector{8, 8, 8}, "b");
  CHECK_ERROR(weft::copy(host, a, b), "weft::copy: 'b' has 3 elements, but 5 are needed");
  CHECK_ERROR(weft::copy_backward(host, a, b), "copy_backward", "'b' has 3");
  CHECK_ERROR(weft::rotate_copy(host, a, 4, b), "rotate_copy", "'b' has 3");
  CHECK_ERROR(weft::copy_n(host, b, 4, a), "'b' has 3", "4 are needed");
  CHECK_ERROR(weft::rotate(host, a, 6), "6 is no position in 'a'", "5 elements");
  CHECK_ERROR(weft::shift_left(host, a, -1), "cannot shift 'a' by -1");
  CHECK_ERROR(weft::reverse(host, weft::end(a), weft::begin(a)), "5 elements before");
  CHECK(test::to_vector(a) == std::vector{1, 0, 3, 1, 0});
  CHECK(test::to_vector(b) == std::vector{8, 8, 8});
  CHECK(!weft::equal(host, a, weft::subview(a, weft::pair(0, 4))));

  const auto two = weft::subview(b, weft::pair(0, 2));
  CHECK_ERROR(weft::copy_if(host, a, two, Small()), "'b' has 2 elements, but 4 are needed");
  CHECK(test::to_vector(b) == std::vector{1, 0, 8});
}
#else
TEST_CASE("each algorithm agrees with the standard library's on a GPU") {
  if (!test::has_gpu()) return;
  const weft::DefaultExecutionSpace gpu;
  check_on(gpu, {0, 1, 2, 3, 33, 2817, 70001});
  check_in_team(gpu, 1, 1, {0, 1, 5});
  check_in_team(gpu, 33, 1, {0, 1, 2, 33, 34, 8193});
  check_in_team(gpu, 7, 8, {0, 1, 56, 57, 300});
}
#endif

TEST_ON_ALL_SPACES("algorithms take strided, constant and atomic Views, and a label") {
  const auto all = to_view<Space>(std::vector{0, 9, 1, 9, 0, 9, 5, 9, 7, 9});
  const View<int*, weft::LayoutStride, Space> even(all.data(), weft::LayoutStride(5, 2));
  const View<int*, weft::LayoutStride, Space, weft::MemoryTraits<weft::Atomic>> odd(
      all.data() + 1, weft::LayoutStride(5, 2));

  const auto point =
      weft::partition_point("point", space, weft::cbegin(even), weft::cend(even), Small());
  CHECK(point == weft::begin(even) + 3);
  CHECK(weft::swap_ranges(std::string("swap"), space, even, odd) == weft::end(odd));
  weft::iter_swap(weft::begin(all), weft::end(all) - 1);
  CHECK(test::to_vector(all) == std::vector{7, 0, 9, 1, 9, 0, 9, 5, 9, 9});

  const View<int*, weft::LayoutStride, Space> same(all.data(), weft::LayoutStride(4, 0));
  CHECK(weft::distance(weft::begin(same), weft::end(same)) == 4);
}

TEST_CASE("algorithms move elements that cannot be copied") {
  using Owner = std::unique_ptr<int>;
  const View<Owner*, Host> owners("owners", 9);
  for (int i = 0; i < 9; ++i) owners(i) = std::make_unique<int>(i / 2);
  const auto same = [](const Owner& x, const Owner& y) { return *x == *y; };
  CHECK(weft::unique(Host(3), owners, same) == weft::begin(owners) + 5);
  weft::shift_right(Host(3), owners, 2);
  weft::rotate(Host(3), owners, 2);
  for (int i = 0; i < 5; ++i) CHECK(*owners(i) == i);
}

namespace {

template <class Space>
void check_big(const Space& space) {
  const std::int64_t n = (std::int64_t{1} << 31) + 9;
  const View<char*, Space> a("a", n);
  weft::fill(space, weft::end(a) - 3, weft::end(a), 5);
  CHECK(weft::count(space, a, 0) == n - 3);
  CHECK(weft::find(space, a, 5) - weft::begin(a) == n - 3);
  const View<char*, Space> b("b", n);
  CHECK(weft::copy_if(space, a, b, Small()) - weft::begin(b) == n - 3);
}

}  // namespace

TEST_CASE("algorithms run past 2^31", "[.][big]") {
#ifdef WEFT_GPU_COMPILER
  if (test::has_gpu()) check_big(weft::DefaultExecutionSpace());
#else
  check_big(Host());
#endif
}
