// Terms: the arguments of bodies, and the conditions of when().
#pragma once

#include <weft/nest/context.hpp>

namespace weft::detail::nests {

enum class Part { Offset, TileNumber, Length };

template <Part Which, class A>
struct PartOf : Term {};

template <class Operator, class Left, class Right>
struct Binary : Term {
  Left left;
  Right right;
};

/// Whether the term's value depends on that axis or variable.
template <class T, class Key>
inline constexpr bool reads = std::is_same_v<T, Key>;
template <Part Which, class A, class Key>
inline constexpr bool reads<PartOf<Which, A>, Key> = std::is_same_v<A, Key>;
template <class Operator, class Left, class Right, class Key>
inline constexpr bool reads<Binary<Operator, Left, Right>, Key> =
    reads<Left, Key> || reads<Right, Key>;

template <class T, class In, class Context>
WEFT_FORCEINLINE_FUNCTION T evaluate(T constant, const In&, const Context&) {
  return constant;
}

template <class Name, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto evaluate(Axis<Name>, const In& in, const Context& at) {
  const auto& segment = nests::given<Axis<Name>>(in);
  static_assert(
      holds<InLaunch, Context> || is_readable_in<std::remove_cvref_t<decltype(segment)>, Serial>,
      "nest: a condition outside the loops over teams runs on the host, which cannot read this "
      "list of indices; move it inside them");
  const auto cursor = nests::find<Axis<Name>>(at);
  return segment[cursor.first + cursor.offset];
}

template <Part Which, class A, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto evaluate(PartOf<Which, A>, const In& in, const Context& at) {
  const auto cursor = nests::cursor_of<A>(in, at);
  return Which == Part::Offset   ? cursor.offset
         : Which == Part::Length ? cursor.length
                                 : cursor.tile;
}

template <class Name, class In, class Context>
WEFT_FORCEINLINE_FUNCTION const auto& evaluate(Param<Name>, const In& in, const Context&) {
  return nests::given<Param<Name>>(in);
}

template <class Name, class T, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto& evaluate(Variable<Name, T>, const In&, const Context& at) {
  const auto storage = nests::find<Variable<Name, T>>(at);
  if constexpr (std::is_pointer_v<decltype(storage)>)
    return *storage;
  else
    return storage.first[storage.trip];
}

#define WEFT_DETAIL_OPERATOR(Name, symbol)                                                     \
  struct Name {};                                                                              \
  template <Operand Left, Operand Right>                                                       \
  requires(IsTerm<Left> || IsTerm<Right>) constexpr Binary<Name, Left, Right> operator symbol( \
      Left left, Right right) {                                                                \
    return {{}, left, right};                                                                  \
  }                                                                                            \
  template <class Left, class Right, class In, class Context>                                  \
  WEFT_FORCEINLINE_FUNCTION auto evaluate(const Binary<Name, Left, Right>& term, const In& in, \
                                          const Context& at) {                                 \
    return evaluate(term.left, in, at) symbol evaluate(term.right, in, at);                    \
  }

WEFT_DETAIL_OPERATOR(Equal, ==)
WEFT_DETAIL_OPERATOR(Unequal, !=)
WEFT_DETAIL_OPERATOR(Below, <)
WEFT_DETAIL_OPERATOR(AtMost, <=)
WEFT_DETAIL_OPERATOR(Above, >)
WEFT_DETAIL_OPERATOR(AtLeast, >=)
WEFT_DETAIL_OPERATOR(And, &&)
WEFT_DETAIL_OPERATOR(Or, ||)
WEFT_DETAIL_OPERATOR(Plus, +)
WEFT_DETAIL_OPERATOR(Minus, -)
WEFT_DETAIL_OPERATOR(Times, *)
WEFT_DETAIL_OPERATOR(Over, /)
WEFT_DETAIL_OPERATOR(Modulo, %)

#undef WEFT_DETAIL_OPERATOR

template <IsTerm T>
constexpr auto operator!(T term) {
  return term == false;
}

}  // namespace weft::detail::nests

namespace weft::nest {

/// The place in the innermost tile of the axis, or else in its segment. It counts from 0.
template <class Name>
constexpr auto offset(detail::nests::Axis<Name>) {
  return detail::nests::PartOf<detail::nests::Part::Offset, detail::nests::Axis<Name>>();
}

/// Which of its loop's tiles the innermost tile of the axis is. It counts from 0.
template <class Name>
constexpr auto tile_number(detail::nests::Axis<Name>) {
  return detail::nests::PartOf<detail::nests::Part::TileNumber, detail::nests::Axis<Name>>();
}

/// Of the innermost tile of the axis, or else of its segment.
template <class Name>
constexpr auto length(detail::nests::Axis<Name>) {
  return detail::nests::PartOf<detail::nests::Part::Length, detail::nests::Axis<Name>>();
}

}  // namespace weft::nest
