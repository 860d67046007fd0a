// What a running statement can see: the run's bindings, and what the statements around it set.
// Nothing here changes once it is made, so all of it dissolves into registers.
#pragma once

#include <weft/nest/names.hpp>

namespace weft::detail::nests {

template <class... Bindings>
struct Inputs : Bindings... {};

template <class Key, class Value>
WEFT_FORCEINLINE_FUNCTION const Value& given(const Binding<Key, Value>& binding) {
  return binding.value;
}

/// A context is a chain of frames, each with a key of its own.
template <class Key, class Value, class Outer>
struct Frame {
  Value value;
  Outer outer;
};

/// The end of the chain.
struct Root {};

/// A copy that lacks the frame of that key. It is made frame by frame, since g++ would keep a large
/// struct in memory if it were ever copied whole.
template <class Key>
WEFT_FORCEINLINE_FUNCTION Root without(Root) {
  return {};
}
template <class Key, class Own, class Value, class Outer>
WEFT_FORCEINLINE_FUNCTION auto without(const Frame<Own, Value, Outer>& at) {
  using Rest = decltype(without<Key>(at.outer));
  if constexpr (std::is_same_v<Key, Own>)
    return without<Key>(at.outer);
  else
    return Frame<Own, Value, Rest>{at.value, without<Key>(at.outer)};
}

template <class Key, class Value, class Context>
WEFT_FORCEINLINE_FUNCTION auto with(const Context& at, const Value& value) {
  return Frame<Key, Value, decltype(without<Key>(at))>{value, without<Key>(at)};
}

template <class Key, class Context>
inline constexpr bool holds = false;
template <class Key, class Own, class Value, class Outer>
inline constexpr bool holds<Key, Frame<Own, Value, Outer>> =
    std::is_same_v<Key, Own> || holds<Key, Outer>;

template <class Key, class Own, class Value, class Outer>
WEFT_FORCEINLINE_FUNCTION auto find(const Frame<Own, Value, Outer>& at) {
  if constexpr (std::is_same_v<Key, Own>)
    return at.value;
  else
    return nests::find<Key>(at.outer);
}

/// The part of an axis's segment that the enclosing tiles leave, and the place in it.
template <class Index, int Most>
struct Cursor {
  using index_type = Index;
  static constexpr int most = Most;  ///< A limit of `length` that the compiler knows, or 0.
  Index first, length;
  Index bound;  ///< A limit of `length` that is the same throughout a launch. At least 1.
  Index offset = 0, tile = 0;
};

template <class A, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto cursor_of(const In& in, const Context& at) {
  if constexpr (holds<A, Context>) {
    return nests::find<A>(at);
  } else {
    const auto length = nests::given<A>(in).length;
    return Cursor<std::remove_const_t<decltype(length)>, 0>{0, length, length > 0 ? length : 1};
  }
}

/// The key of the frame that begins a launch.
struct InLaunch {};

/// The key of the team member. Only a GPU launch has one: on the host, a team is one thread.
struct OnGpu {};

/// A variable with a copy for each iteration that a thread takes of the loops inside its frame.
template <class T>
struct Copies {
  T* first;
  unsigned trip = 0;  ///< Tells those iterations apart.
};

template <class Value>
WEFT_FORCEINLINE_FUNCTION Value counted(const Value& value, int, unsigned) {
  return value;
}
template <class T>
WEFT_FORCEINLINE_FUNCTION Copies<T> counted(const Copies<T>& copies, int most, unsigned n) {
  return {copies.first, copies.trip * most + n};
}

/// The context of the n-th iteration that a thread takes of a loop, of `most` at most.
WEFT_FORCEINLINE_FUNCTION Root in_trip(Root, int, std::int64_t) { return {}; }
template <class Key, class Value, class Outer>
WEFT_FORCEINLINE_FUNCTION Frame<Key, Value, Outer> in_trip(const Frame<Key, Value, Outer>& at,
                                                           int most, std::int64_t n) {
  return {nests::counted(at.value, most, static_cast<unsigned>(n)), in_trip(at.outer, most, n)};
}

}  // namespace weft::detail::nests
