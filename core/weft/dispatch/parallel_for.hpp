// parallel_for: calls a body once for each index, in any order.
#pragma once

#include <weft/backend/debug/launch.hpp>
#include <weft/backend/host/for.hpp>
#include <weft/backend/host/team.hpp>
#include <weft/dispatch/prepare.hpp>
#include <weft/view/elements.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/for.hpp>
#include <weft/backend/gpu/team.hpp>
#endif

namespace weft {
namespace detail {

template <class Policy, class Body>
void dispatch_for(const char* label, const Policy& policy, const Body& body) {
  if constexpr (!SuitsLoop<Body, Policy, TypeList<>>) {
    refuse_body<Pattern::For, Body, Policy, TypeList<>>();
  } else {
    Preparation<Policy>::template run<Pattern::For, TypeList<>>(
        label, policy, body, [](const auto& loop, const Body& ready) {
          if constexpr (runs_on_debug_device<Policy>)
            debug_for<Policy>(loop, ready);
          else if constexpr (!runs_on_gpu<Policy>)
            host_for<Policy>(loop, ready);
#ifdef WEFT_GPU_COMPILER
          else
            gpu_for<Policy>(loop, ready);
#endif
        });
  }
}

template <class Space, class Body>
void for_each_element(const char* label, const Space& space, std::size_t count, const Body& body) {
  dispatch_for(label, RangePolicy<Space>(space, 0, count), body);
}

}  // namespace detail

/// `policy` is a policy, or a count for the range from 0. On the host it returns when the loop is
/// done; on a GPU, when it is queued.
template <detail::PolicyOrCount Policy, class Body>
void parallel_for(detail::Label label, Policy policy, const Body& body) {
  detail::dispatch_for(label.text, detail::as_policy<Body>(policy), body);
}

template <detail::PolicyOrCount Policy, class Body>
void parallel_for(Policy policy, const Body& body) {
  weft::parallel_for(detail::Label(), policy, body);
}

}  // namespace weft
