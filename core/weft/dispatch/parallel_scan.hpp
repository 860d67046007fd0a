// parallel_scan: gives each index the join of what all lower indices add.
#pragma once

#include <weft/backend/debug/scan.hpp>
#include <weft/backend/host/scan.hpp>
#include <weft/dispatch/parallel_reduce.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/scan.hpp>
#endif

namespace weft {
namespace detail {

template <class Policy, class Body, class... Total>
void dispatch_scan(const char* label, const Policy& policy, const Body& body, Total&... total) {
  using Tag = typename Policy::work_tag;
  const auto reduction = [&] {
    if constexpr (sizeof...(Total) == 0)
      return reduction_by_body<Tag, Body>(Destination<ValueOfBody<Body, Tag, 2>>());
    else
      return make_reduction<Tag, Body>(total...);
  }();
  using Extras = TypeList<typename decltype(reduction)::value_type&, bool>;
  if constexpr (!SuitsLoop<Body, Policy, Extras>) {
    refuse_body<Pattern::Scan, Body, Policy, Extras>();
  } else {
    Preparation<Policy>::template run<Pattern::Scan, Extras>(
        label, policy, body, [&](const Loop& loop, const Body& ready) {
          if constexpr (runs_on_debug_device<Policy>)
            debug_scan<Policy>(loop, ready, reduction);
          else if constexpr (!runs_on_gpu<Policy>)
            host_scan<Policy>(loop, ready, reduction);
#ifdef WEFT_GPU_COMPILER
          else
            gpu_scan<Policy>(loop, ready, reduction);
#endif
        });
  }
}

}  // namespace detail

/// Calls body(i, value, final), which adds index i's part to `value`. For each index exactly one
/// call is final, and in it `value` arrives as the join of all lower indices; other calls may come
/// before it, and must change nothing else. The join need not commute. The optional total is as a
/// result of parallel_reduce.
template <detail::PolicyOrCount Policy, class Body, class... Total>
void parallel_scan(detail::Label label, Policy policy, const Body& body, Total&&... total) {
  using Range = std::remove_cvref_t<decltype(detail::as_policy<Body>(policy))>;
  constexpr bool scans = Range::iteration_pattern::rank == 1 && !detail::is_team_policy<Range> &&
                         sizeof...(Total) <= 1;
  static_assert(scans, "parallel_scan takes a count or a RangePolicy, and one total at most");
  if constexpr (!(detail::keeps_result<Total>() && ...))
    detail::refuse_results<Total...>();
  else if constexpr (scans)
    detail::dispatch_scan(label.text, detail::as_policy<Body>(policy), body, total...);
}

template <detail::PolicyOrCount Policy, class Body, class... Total>
void parallel_scan(Policy policy, const Body& body, Total&&... total) {
  weft::parallel_scan(detail::Label(), policy, body, static_cast<Total&&>(total)...);
}

}  // namespace weft
