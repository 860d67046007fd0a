// The type that a body accumulates, for calls in which no result shows it.
#pragma once

#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft::detail {

template <int N, class First, class... Rest>
struct NthArgument : NthArgument<N - 1, Rest...> {};
template <class First, class... Rest>
struct NthArgument<0, First, Rest...> : std::remove_cvref<First> {};

/// A body that is not const, or has too few arguments, gets a type too: its loop says what is
/// wrong.
template <class Call, int FromEnd>
struct ArgumentOf;
template <class Result, class Class, class... Arguments, bool Quiet, int FromEnd>
struct ArgumentOf<Result (Class::*)(Arguments...) const noexcept(Quiet), FromEnd>
    : NthArgument<sizeof...(Arguments) + 2 - FromEnd, int, int, Arguments...> {};
template <class Result, class Class, class... Arguments, bool Quiet, int FromEnd>
struct ArgumentOf<Result (Class::*)(Arguments...) noexcept(Quiet), FromEnd>
    : ArgumentOf<Result (Class::*)(Arguments...) const, FromEnd> {};

// Each picks one of several call operators: the one that takes the tag, or with no tag, the one of
// a reduction (1) or a scan (2) over a range.
template <class Tag, int FromEnd, class Class, class... Rest>
auto pick_call(void (Class::*call)(Tag, Rest...) const) -> decltype(call);
template <class Tag, int FromEnd, class Class, class... Rest>
auto pick_call(void (Class::*call)(const Tag&, Rest...) const) -> decltype(call);
template <class Tag, int FromEnd, class Class, class Index, class T>
auto pick_call(void (Class::*call)(Index, T&) const)
    -> std::enable_if_t<std::is_void_v<Tag> && FromEnd == 1, decltype(call)>;
template <class Tag, int FromEnd, class Class, class Index, class T>
auto pick_call(void (Class::*call)(Index, T&, bool) const)
    -> std::enable_if_t<std::is_void_v<Tag> && FromEnd == 2, decltype(call)>;

template <class Body, class Tag, int FromEnd>
WEFT_FUNCTION auto find_value() {
  if constexpr (requires { pick_call<Tag, FromEnd>(&Body::operator()); }) {
    return ArgumentOf<decltype(pick_call<Tag, FromEnd>(&Body::operator())), FromEnd>();
  } else if constexpr (requires { typename Body::value_type; }) {
    return std::type_identity<typename Body::value_type>();
  } else {
    static_assert(
        requires { &Body::operator(); },
        "cannot tell what this body accumulates: pass a result, or give it a value_type");
    return ArgumentOf<decltype(&Body::operator()), FromEnd>();
  }
}

/// The type of the body's argument `FromEnd` places from the end, or else its value_type.
template <class Body, class Tag, int FromEnd>
using ValueOfBody = typename decltype(find_value<Body, Tag, FromEnd>())::type;

}  // namespace weft::detail
