// parallel_reduce: joins what a body adds for each index.
#pragma once

#include <weft/backend/host/reduce.hpp>
#include <weft/dispatch/prepare.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/reduce.hpp>
#endif

namespace weft {
namespace detail {

template <int FromEnd, class Result, class Class, class... Arguments>
auto argument_of(Result (Class::*)(Arguments...) const) {
  return []<std::size_t... N>(std::index_sequence<N...>) {
    using All = Bundle<Member<N, std::type_identity<std::remove_cvref_t<Arguments>>>...>;
    return std::remove_cvref_t<decltype(member<sizeof...(N) - FromEnd>(std::declval<All&>()))>();
  }
  (std::index_sequence_for<Arguments...>());
}

/// The type that a body accumulates, where no result shows it: its value_type, or else that of its
/// argument `FromEnd` places from the end.
template <class Body, int FromEnd>
auto find_value_type() {
  if constexpr (requires { typename Body::value_type; }) {
    return std::type_identity<typename Body::value_type>();
  } else {
    static_assert(
        requires { &Body::operator(); },
        "cannot tell what this body accumulates: pass a result, or give it a value_type");
    return argument_of<FromEnd>(&Body::operator());
  }
}
template <class Body, int FromEnd>
using ValueOfBody = typename decltype(find_value_type<Body, FromEnd>())::type;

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
    return reduction_by_body<Tag, Body>(Destination<ValueOfBody<Body, 1>>());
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

template <class Policy, class Body, class Reduction>
void dispatch_reduce(const char* label, const Policy& policy, const Body& body,
                     const Reduction& reduction) {
  prepare<Pattern::Reduce, typename Reduction::Arguments>(
      label, policy, body, [&](const Loop& loop, const Body& ready) {
        if constexpr (!runs_on_gpu<Policy>)
          host_reduce<Policy>(loop, ready, reduction);
#ifdef WEFT_GPU_COMPILER
        else
          gpu_reduce<Policy>(loop, ready, reduction);
#endif
      });
}

}  // namespace detail

/// Calls body(index..., value...) for each index. Each result is a variable or a View of one
/// element, for a sum or the body's own init, join and final; or a reducer. What a result held
/// before is ignored, and an empty loop gives the identity. On a GPU the call waits only if a
/// result lies in ordinary host memory.
template <detail::PolicyOrCount Policy, class Body, class... Results>
void parallel_reduce(detail::Label label, const Policy& policy_or_count, const Body& body,
                     Results&&... results) {
  const auto& policy = detail::as_policy<Body>(policy_or_count);
  using Tag = typename std::remove_cvref_t<decltype(policy)>::work_tag;
  detail::dispatch_reduce(label.text, policy, body, detail::make_reduction<Tag, Body>(results...));
}

template <detail::PolicyOrCount Policy, class Body, class... Results>
void parallel_reduce(const Policy& policy, const Body& body, Results&&... results) {
  weft::parallel_reduce(detail::Label(), policy, body, results...);
}

}  // namespace weft
