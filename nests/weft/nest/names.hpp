// The names in a schedule: axes, parameters, variables and bodies. Each is an empty type.
#pragma once

#include <utility>
#include <weft/nest/segments.hpp>

namespace weft::detail::nests {

template <std::size_t Size>
struct Literal {
  char letters[Size] = {};
  constexpr Literal(const char (&text)[Size]) {
    for (std::size_t n = 0; n < Size; ++n) letters[n] = text[n];
  }
};

/// A kernel's name cannot hold a template argument of class type under nvcc, but can hold letters.
template <char... Letters>
struct Name {
  static constexpr char text[] = {Letters...};
};
template <Literal Text, std::size_t... N>
Name<Text.letters[N]...> spell(std::index_sequence<N...>);
template <Literal Text>
using NameOf = decltype(spell<Text>(std::make_index_sequence<sizeof(Text.letters)>()));

template <class... Ts>
struct Pack {};
template <class First, class... Rest>
struct Pack<First, Rest...> {
  First first;
  Pack<Rest...> rest;
};

constexpr Pack<> pack() { return {}; }
template <class First, class... Rest>
constexpr Pack<First, Rest...> pack(const First& first, const Rest&... rest) {
  return {first, nests::pack(rest...)};
}

/// What `name = value` gives to nest::run.
template <class Key, class Value>
struct Binding {
  Value value;
};

/// The base of all that can be a body's argument, or a part of a condition.
struct Term {};
template <class T>
concept IsTerm = std::is_base_of_v<Term, T>;
template <class T>
concept Operand = IsTerm<T> || std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// The base of all that can stand in a schedule.
struct Statement {};

template <class Key, class... Arguments>
struct Call : Statement {
  Pack<Arguments...> arguments;
};

template <class Name>
struct Axis : Term {
  using name = Name;
  template <class Segment>
  auto operator=(const Segment& segment) const {
    return Binding<Axis, decltype(nests::as_segment(segment))>{nests::as_segment(segment)};
  }
};

template <class Name>
struct Param : Term {
  template <class T>
  Binding<Param, T> operator=(const T& value) const {
    return {value};
  }
};

template <class Name>
struct Body {
  template <class Function>
  Binding<Body, Function> operator=(const Function& function) const {
    return {function};
  }
  /// The statement that calls the body, once, with these arguments.
  template <Operand... Arguments>
  constexpr Call<Body, Arguments...> operator()(Arguments... arguments) const {
    return {{}, nests::pack(arguments...)};
  }
};

template <class Name, class T>
struct Variable : Term {
  static_assert(std::is_trivially_copyable_v<T>, "nest: a Variable must be trivially copyable");
  using type = T;
};

}  // namespace weft::detail::nests

namespace weft::nest {

/// As a term, the index that the loop over it has reached.
template <detail::nests::Literal Name>
using Axis = detail::nests::Axis<detail::nests::NameOf<Name>>;

/// A constant that each run gives.
template <detail::nests::Literal Name>
using Param = detail::nests::Param<detail::nests::NameOf<Name>>;

/// Storage that local(), shared() or reduce() declares. T may be an array.
template <detail::nests::Literal Name, class T>
using Variable = detail::nests::Variable<detail::nests::NameOf<Name>, T>;

template <detail::nests::Literal Name>
using Body = detail::nests::Body<detail::nests::NameOf<Name>>;

}  // namespace weft::nest
