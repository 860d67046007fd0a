// Calls with next to no work, and the pointer chase.
#pragma once

#include "kernels/stride.hpp"

namespace bench {

template <class Space>
struct IncrementKernel {
  Array<double, Space> array;
  WEFT_FUNCTION void operator()(Index i) const { array(i) += 1; }
};

template <class Space>
double sum_of(const Space& space, const Array<double, Space>& array) {
  double sum = 0;
  const Strided<Space> from(array.data(), weft::LayoutStride(array.size(), 1));
  weft::parallel_reduce("sum", range(space, array.size()), ReadKernel<Space>{from}, sum);
  return sum;
}

/// Times a call that is made of launch(), reduce() and the clock's fence, and counts the launches.
template <class Launch, class Reduce>
Timing time_call(Clock& clock, StopRule rule, const Call& call, Index& launches,
                 const Launch& launch, const Reduce& reduce) {
  rule.wall = true;  // Events would miss what the host pays.
  return clock.time(rule, [&] {
    if (call.kernel == Call::Reduce) return reduce();
    if (call.kernel != Call::Fence) {
      launch();
      ++launches;
    }
    if (call.kernel != Call::Launch) clock.fence();
  });
}

template <class Space>
Timing run_call(const Space& space, Clock& clock, const StopRule& rule, const Call& call) {
  const auto array = make_input<double>(space, call.items);
  const IncrementKernel<Space> kernel{array};
  const auto policy = range(space, call.items);
  Index launches = 0;
  double sum = 0;
  Timing timing = time_call(
      clock, rule, call, launches, [&] { weft::parallel_for("increment", policy, kernel); },
      [&] { sum = sum_of(space, array); });
  if (call.kernel == Call::Reduce) {
    check_element(oracle_of(call, launches), 0, sum);
  } else {
    check_result<double>(space, array, oracle_of(call, launches));
  }
  return timing;
}

template <class Space>
struct ChaseArrays {
  Array<Index, Space> links;  ///< The first word of each node holds the place of the next one.
  Array<Index, Space> state;  ///< The place that the last pass ended at, and its sum of places.
};

template <class Space>
struct FillChase : ChaseArrays<Space> {
  Chase chase;
  WEFT_FUNCTION void operator()(Index k) const {
    const Index place = place_in_cycle(chase, k);
    this->links(place) = place_in_cycle(chase, k + 1);
    if (k == 0) this->state(0) = place;
  }
};

template <class Space>
ChaseArrays<Space> make_chase_arrays(const Space& space, const Chase& chase) {
  using Words = Array<Index, Space>;
  ChaseArrays<Space> arrays{
      Words(weft::view_alloc(space, "links"), chase.nodes * Chase::node_words),
      Words(weft::view_alloc(space, "state"), 2)};
  weft::parallel_for("fill", range(space, chase.nodes), FillChase<Space>{arrays, chase});
  return arrays;
}

template <class Space>
struct ChaseKernel : ChaseArrays<Space> {
  Index steps;
  WEFT_FUNCTION void operator()(Index) const {
    Index place = this->state(0), sum = 0;
    for (Index step = 0; step < steps; ++step) sum += place = this->links(place);
    this->state(0) = place;
    this->state(1) = sum;
  }
};

/// Times launch(), and checks what last_sum() then gives.
template <class Launch, class LastSum>
Timing time_chase(Clock& clock, const StopRule& rule, const Chase& chase, const Launch& launch,
                  const LastSum& last_sum) {
  Index passes = 0;
  const Pass pass = [&] {
    launch();
    ++passes;
  };
  while (passes < chase.warming_passes()) pass();
  Timing timing = clock.time(rule, pass);
  check_element(oracle_of(chase, passes), 0, static_cast<double>(last_sum()));
  return timing;
}

template <class Space>
Timing run_chase(const Space& space, Clock& clock, const StopRule& rule, const Chase& chase) {
  const ChaseKernel<Space> kernel{make_chase_arrays(space, chase), chase.steps};
  return time_chase(
      clock, rule, chase, [&] { weft::parallel_for("chase", range(space, 1), kernel); },
      [&] { return weft::create_mirror_view_and_copy(weft::HostSpace(), kernel.state)(1); });
}

}  // namespace bench
