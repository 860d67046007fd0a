// parallel_for on host threads.
#pragma once

#include <weft/backend/host/walk.hpp>

namespace weft::detail {

template <class Policy, bool Left, class Body>
WEFT_DETAIL_HOT_LOOP void run_box(const Body& WEFT_RESTRICT body, const std::int64_t* lower,
                                  const std::int64_t* upper) {
  for_each_point<Policy::iteration_pattern::rank, Left, LoopIndex<Policy, Body, TypeList<>>>(
      lower, upper,
      [&](auto... index) { call_on_host<typename Policy::work_tag>(body, index...); });
}

template <class Policy, class Body>
void host_for(const Loop& loop, const Body& body) {
  visit_parts(loop, count_parts(loop, false),
              [&](std::int64_t, const std::int64_t* lower, const std::int64_t* upper) {
                with_order<Policy>(
                    loop, [&](auto left) { run_box<Policy, left.value>(body, lower, upper); });
              });
}

}  // namespace weft::detail
