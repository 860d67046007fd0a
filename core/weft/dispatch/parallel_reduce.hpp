// parallel_reduce: joins what a body adds for each index.
#pragma once

#include <weft/backend/debug/launch.hpp>
#include <weft/backend/host/reduce.hpp>
#include <weft/backend/host/team.hpp>
#include <weft/dispatch/prepare.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/reduce.hpp>
#include <weft/backend/gpu/team.hpp>
#endif

namespace weft {
namespace detail {

template <class Tag, class Body, class T>
auto reduction_by_body(Destination<T> destination) {
  return ByBody<T, Tag, has_join<Body, Tag, T>>{{destination}};
}

/// One of several results is a sum, unless it is a reducer.
template <class Result>
auto reduction_by_reducer(Result& result) {
  if constexpr (is_reducer_v<std::remove_const_t<Result>>) {
    return ByReducer<std::remove_const_t<Result>>{{destination_of(result)}, result};
  } else {
    const auto destination = destination_of(result);
    using Plain = Sum<std::remove_reference_t<decltype(*destination.data)>>;
    return ByReducer<Plain>{{destination}, Plain(*destination.data)};
  }
}

template <class Tag, class Body, class... Results>
auto make_reduction(Results&... results) {
  if constexpr (sizeof...(Results) == 0) {
    return reduction_by_body<Tag, Body>(Destination<ValueOfBody<Body, Tag, 1>>());
  } else if constexpr (sizeof...(Results) > 1) {
    return Combined<std::index_sequence_for<Results...>,
                    decltype(reduction_by_reducer(results))...>{
        {{reduction_by_reducer(results)}...}};
  } else if constexpr ((is_reducer_v<std::remove_const_t<Results>> && ...)) {
    return reduction_by_reducer(results...);
  } else {
    return reduction_by_body<Tag, Body>(destination_of(results...));
  }
}

/// Whether the caller will see what is written to a result, which was passed as a `Given&&`.
template <class Given, class Result = std::remove_reference_t<Given>>
constexpr bool keeps_result() {
  if constexpr (is_view_v<Result>)
    return !std::is_const_v<typename Result::value_type>;
  else if constexpr (is_reducer_v<std::remove_const_t<Result>>)
    return true;
  else
    return !std::is_const_v<Result> &&
           (std::is_reference_v<Given> || !std::is_trivially_copyable_v<Result>);
}

template <class... Given>
void refuse_results() {
  static_assert((keeps_result<Given>() && ...),
                "a result cannot be const or a temporary: pass a variable, a View or a reducer");
}

/// A functor may have other kernels, whose results are not arrays.
template <class Body, class... Results>
concept ReducesArrays = std::is_array_v<typename Body::value_type> && sizeof...(Results) <= 1 &&
                        ((is_view_v<Results> || std::is_pointer_v<std::decay_t<Results>>)&&...);

template <class Element>
ViewInfo array_result_of(std::size_t) {
  return {};
}

/// A pointer or an array is taken to hold `count` elements in host memory.
template <class Element, class Result>
ViewInfo array_result_of(std::size_t count, Result& result) {
  if constexpr (is_view_v<Result>) {
    static_assert(std::is_same_v<typename Result::value_type, Element>,
                  "parallel_reduce: the result's elements are not those of the body's value_type");
    return array_result(info_of(result), count);
  } else {
    const std::size_t room = std::is_array_v<Result> ? std::extent_v<Result> : count;
    return array_result(info_of(View<Element*, HostSpace>(+result, room < count ? room : count)),
                        count);
  }
}

template <class Policy, class Body, class Reduction>
void dispatch_reduce(const char* label, const Policy& policy, const Body& body,
                     const Reduction& reduction) {
  using Extras = typename Reduction::Arguments;
  if constexpr (!SuitsLoop<Body, Policy, Extras>) {
    refuse_body<Pattern::Reduce, Body, Policy, Extras>();
  } else {
    Preparation<Policy>::template run<Pattern::Reduce, Extras>(
        label, policy, body, [&](const auto& loop, const Body& ready) {
          if constexpr (runs_on_debug_device<Policy>)
            debug_reduce<Policy>(loop, ready, reduction);
          else if constexpr (!runs_on_gpu<Policy>)
            host_reduce<Policy>(loop, ready, reduction);
#ifdef WEFT_GPU_COMPILER
          else
            gpu_reduce<Policy>(loop, ready, reduction);
#endif
        });
  }
}

}  // namespace detail

/// Calls body(index..., value...) for each index. Each result is a variable or a View of one
/// element, for a sum or the body's own init, join and final; or a reducer. What a result held
/// before is ignored, and an empty loop gives the identity. On a GPU the call waits only if a
/// result lies in ordinary host memory.
///
/// A body with `using value_type = T[]` and a member `value_count` takes a pointer to that many
/// values. Its result is a pointer, an array or a View.
template <detail::PolicyOrCount Policy, class Body, class... Results>
void parallel_reduce(detail::Label label, Policy policy_or_count, const Body& body,
                     Results&&... results) {
  const auto& policy = detail::as_policy<Body>(policy_or_count);
  using Tag = typename std::remove_cvref_t<decltype(policy)>::work_tag;
  if constexpr (detail::ReducesArrays<Body, std::remove_reference_t<Results>...>) {
    using Element = std::remove_extent_t<typename Body::value_type>;
    const std::size_t count = detail::checked_value_count(label.text, body.value_count);
    const detail::ViewInfo result = detail::array_result_of<Element>(count, results...);
    detail::dispatch_reduce(label.text, policy, body,
                            detail::ByElements<Element, Tag>{count, &result});
  } else if constexpr (!(detail::keeps_result<Results>() && ...)) {
    detail::refuse_results<Results...>();
  } else {
    detail::dispatch_reduce(label.text, policy, body,
                            detail::make_reduction<Tag, Body>(results...));
  }
}

template <detail::PolicyOrCount Policy, class Body, class... Results>
void parallel_reduce(Policy policy, const Body& body, Results&&... results) {
  weft::parallel_reduce(detail::Label(), policy, body, static_cast<Results&&>(results)...);
}

}  // namespace weft
