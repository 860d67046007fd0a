// parallel_scan on DebugDevice, in rounds. In each, every index gives its part, and then gets its
// final call, both in a shuffled order.
#pragma once

#include <weft/backend/debug/launch.hpp>
#include <weft/backend/host/scan.hpp>

namespace weft::detail {

template <class Policy, class Body, class Reduction>
void shuffled_scan(const Loop& loop, const Body& body, const Reduction& reduction) {
  using T = typename Reduction::value_type;
  constexpr std::int64_t largest_round = 1 << 14;
  const Slots<T> values(loop.size() < largest_round ? loop.size() : largest_round);
  T carry, total;
  reduction.init(body, carry);
  reduction.init(body, total);
  for (Loop round = loop; round.begin[0] < loop.end[0]; round.begin[0] = round.end[0]) {
    const std::int64_t first = round.begin[0], left = loop.end[0] - first;
    const std::int64_t count = left < largest_round ? left : largest_round;
    round.end[0] = first + count;
    const auto call_each = [&](auto final) {
      visit_parts(round, count, [&](std::int64_t n, const std::int64_t*, const std::int64_t*) {
        scan_block<Policy, final.value>(body, values[n], first + n, first + n + 1);
      });
    };
    for (std::int64_t n = 0; n < count; ++n) reduction.init(body, values[n]);
    call_each(std::false_type());
    for (std::int64_t n = 0; n < count; ++n) {
      const T part = values[n];
      values[n] = carry;
      reduction.join(body, carry, part);
    }
    call_each(std::true_type());
    total = values[count - 1];
  }
  reduction.deliver(total, Side::Host);
}

template <class Policy, class Body, class Reduction>
void debug_scan(const Loop& loop, const Body& body, const Reduction& reduction) {
  launch_late(loop, body, reduction, [](const Loop& late, const Body& own, const Reduction& how) {
    shuffled_scan<Policy>(late, own, how);
  });
}

}  // namespace weft::detail
