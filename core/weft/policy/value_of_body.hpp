// The type that a body accumulates, for calls in which no result shows it.
#pragma once

#include <type_traits>

namespace weft::detail {

template <int N, class First, class... Rest>
struct NthArgument : NthArgument<N - 1, Rest...> {};
template <class First, class... Rest>
struct NthArgument<0, First, Rest...> : std::remove_cvref<First> {};

template <class Call, int FromEnd>
struct ArgumentOf;
template <class Result, class Class, class... Arguments, bool Quiet, int FromEnd>
struct ArgumentOf<Result (Class::*)(Arguments...) const noexcept(Quiet), FromEnd>
    : NthArgument<sizeof...(Arguments) - FromEnd, Arguments...> {};

template <class Body>
concept HasOneCall = requires {
  &Body::operator();
};

template <class Body, int FromEnd>
struct FindValue {
  static_assert(HasOneCall<Body>,
                "cannot tell what this body accumulates: pass a result, or give it a value_type");
  using type = typename ArgumentOf<decltype(&Body::operator()), FromEnd>::type;
};
template <class Body, int FromEnd>
requires requires { typename Body::value_type; }
struct FindValue<Body, FromEnd> {
  using type = typename Body::value_type;
};

/// The body's value_type, or else the type of its argument `FromEnd` places from the end.
template <class Body, int FromEnd>
using ValueOfBody = typename FindValue<Body, FromEnd>::type;

}  // namespace weft::detail
