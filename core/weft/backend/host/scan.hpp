// parallel_scan on host threads, in rounds. In each, every thread sums one block and then passes
// over it again with its prefix, while the block is still in its cache.
#pragma once

#include <weft/backend/host/reduce.hpp>
#include <weft/backend/host/threads.hpp>

namespace weft::detail {

template <class Policy, bool Final, class Body, class T>
WEFT_DETAIL_HOT_LOOP void scan_block(const Body& WEFT_RESTRICT body, T& running, std::int64_t begin,
                                     std::int64_t end) {
  T value = running;
  for_each_point<1, false, LoopIndex<Policy, Body, TypeList<T&, bool>>>(&begin, &end, [&](auto i) {
    call_on_host<typename Policy::work_tag>(body, i, value, Final);
  });
  running = value;
}

template <class Policy, class Body, class Reduction>
void host_scan(const Loop& loop, const Body& body, const Reduction& reduction) {
  using T = typename Reduction::value_type;
  constexpr std::int64_t largest_block = 1 << 15;
  const std::int64_t size = loop.size();
  const int threads = size > 1 ? available_threads(loop.executor) : 1;
  // Rounds alternate between two sets of sums, so that each needs one barrier only.
  const Slots<T> sums(2 * std::int64_t{threads});
  T total;
  reduction.init(body, total);

  const InstanceTurn turn(loop.executor);
  on_threads(threads > 1 ? loop.executor : Executor{}, [&](const Worker& me) {
    const RunningKernel running(loop.label);
    if (me.size == 1) return scan_block<Policy, true>(body, total, loop.begin[0], loop.end[0]);
    T carry;
    reduction.init(body, carry);
    for (std::int64_t done = 0, set = 0; done < size; set = threads - set) {
      const std::int64_t most = largest_block * me.size;
      const std::int64_t round = size - done < most ? size - done : most;
      const Share mine = me.share(round);
      const std::int64_t begin = loop.begin[0] + done + mine.begin;
      const std::int64_t end = loop.begin[0] + done + mine.end;
      reduction.init(body, sums[set + me.rank]);
      scan_block<Policy, false>(body, sums[set + me.rank], begin, end);
      me.barrier();

      for (int t = 0; t < me.rank; ++t) reduction.join(body, carry, sums[set + t]);
      T prefix = carry;
      scan_block<Policy, true>(body, prefix, begin, end);
      for (int t = me.rank; t < me.size; ++t) reduction.join(body, carry, sums[set + t]);
      done += round;
      if (done == size && mine.end == round && begin < end) total = prefix;
    }
  });
  reduction.deliver(total, Side::Host);
}

}  // namespace weft::detail
