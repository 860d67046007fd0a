// Whether a loop can call its body, and the one message that says why not.
#pragma once

#include <weft/dispatch/watch.hpp>
#include <weft/policy/loop.hpp>
#include <weft/policy/policy_traits.hpp>

namespace weft::detail {

template <class Policy>
inline constexpr bool is_team_policy = !std::is_integral_v<typename Policy::member_type>;

/// Whether this pass of the compiler sees the body as its kernel will. A GPU compiler's host side
/// cannot call a __device__ function, and nvcc puts a stand-in for such a lambda.
template <class Policy, class Body>
inline constexpr bool sees_body =
#if defined(__NVCC__) && defined(WEFT_ON_DEVICE) && defined(__CUDACC_EXTENDED_LAMBDA__)
    !__nv_is_extended_device_lambda_closure_type(Body);
#else
    !runs_on_gpu<Policy>;
#endif

template <class Body, class Tag, class... Arguments>
concept CallableWith = (std::is_void_v<Tag> &&
                        requires(Body & body, Arguments&&... arguments) {
                          body(static_cast<Arguments&&>(arguments)...);
                        }) ||
                       requires(Body& body, Arguments&&... arguments) {
  body(Tag(), static_cast<Arguments&&>(arguments)...);
};

template <class T, std::size_t>
using Each = T;

/// It tries first what the back ends pass, so that a generic body is compiled for nothing else.
template <class Body, class Policy, class... Extra, std::size_t... D>
constexpr bool takes_arguments(TypeList<Extra...>, std::index_sequence<D...>) {
  using Tag = typename Policy::work_tag;
  if constexpr (is_team_policy<Policy>) {
    return CallableWith<Body, Tag, typename Policy::member_type&, Extra&...>;
  } else {
    using Index = LoopIndex<Policy, std::remove_const_t<Body>, TypeList<Extra...>>;
    if constexpr (CallableWith<Body, Tag, Each<Index&, D>..., Extra&...>)
      return true;
    else
      return CallableWith<Body, Tag, Each<Index, D>..., Extra...>;
  }
}

template <class Body, class Policy, class Extras>
concept Takes = takes_arguments<Body, Policy>(
    Extras(), std::make_index_sequence<Policy::iteration_pattern::rank>());

/// False only if the loop cannot compile. `Extras` lists the body's arguments after its indices.
template <class Body, class Policy, class Extras>
concept SuitsLoop = !sees_body<Policy, Body> || Takes<const Body, Policy, Extras>;

template <Pattern Kind, class Body, class Policy, class Extras>
void refuse_body() {
  constexpr bool suits = SuitsLoop<Body, Policy, Extras>;
  if constexpr (Takes<Body, Policy, Extras>) {
    static_assert(suits,
                  "a loop calls its body as const: drop 'mutable' from the lambda, or add 'const' "
                  "to operator()");
  } else if constexpr (!std::is_void_v<typename Policy::work_tag>) {
    static_assert(suits,
                  "the policy has a work tag: give the body a const operator() that takes the tag, "
                  "and then the loop's usual arguments");
  } else if constexpr (Kind == Pattern::Scan) {
    static_assert(suits,
                  "parallel_scan: the body must take (index, T& value, bool final), where T is the "
                  "type of the total");
  } else if constexpr (Kind == Pattern::Reduce) {
    static_assert(suits,
                  "parallel_reduce: the body must take its indices or its team, and then a T& for "
                  "each result, where T is exactly that result's type");
  } else if constexpr (is_team_policy<Policy>) {
    static_assert(suits,
                  "parallel_for: over a TeamPolicy, the body must take a const reference to that "
                  "policy's member_type");
  } else if constexpr (Policy::iteration_pattern::rank > 1) {
    static_assert(suits, "parallel_for: over a box of Rank<n>, the body must take n indices");
  } else {
    static_assert(suits,
                  "parallel_for: over a range, the body must take one index; for more, use "
                  "MDRangePolicy, and for a result, parallel_reduce");
  }
}

}  // namespace weft::detail
