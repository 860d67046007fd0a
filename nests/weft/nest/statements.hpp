// The words that a schedule is written in. `a | b` puts b inside a.
#pragma once

#include <weft/nest/tree.hpp>

namespace weft::detail::nests {

/// Each of those who share the loop takes every n-th iteration, or with `direct`, one at most.
template <Level Who>
struct Strided : Mapping<Who> {
  Mapping<Who, true> direct;
};
template <Level Who>
inline constexpr bool is_mapping<Strided<Who>> = true;

template <class T>
inline constexpr bool is_walk = false;
template <class Name>
inline constexpr bool is_walk<Axis<Name>> = true;
template <class A, int Fixed>
inline constexpr bool is_walk<Tiles<A, Fixed>> = true;

template <class Name>
constexpr Points<Axis<Name>> as_walk(Axis<Name>) {
  return {};
}
template <class A, int Fixed>
constexpr Tiles<A, Fixed> as_walk(Tiles<A, Fixed> tiles) {
  return tiles;
}

template <class Map, class... Walks>
constexpr auto for_each_of(const Walks&... walks) {
  using Plain = Mapping<Map::level, Map::is_direct, Map::is_simd>;
  return nests::nested(For<Plain, Walks...>{nests::pack(walks...)});
}

struct MakeLoop {
  template <class Map, class... Walks>
  static constexpr auto of(const Walks&... walks) {
    static_assert(sizeof...(Walks) > 0, "nest: a loop needs an axis");
    return nests::for_each_of<Map>(walks...);
  }
};

struct MakeHyperplane {
  template <class Map, class First, class... Rest>
  static constexpr auto of(const First& first, const Rest&... rest) {
    return nests::nested(Planes<First, Rest...>{nests::pack(first, rest...)}) |
           nests::for_each_of<Map>(NearPlane<First, Rest>{rest}...,
                                   OnPlane<First, sizeof...(Rest) < 2>{first});
  }
};

/// Calls Make::of<mapping>(walks...), given walks and then perhaps a mapping.
template <class Make, std::size_t Left, class Next, class... Others>
constexpr auto from_arguments(const Next& next, const Others&... others) {
  if constexpr (Left == 0) {
    return Make::template of<Mapping<Level::None>>(next, others...);
  } else if constexpr (Left == 1 && is_mapping<Next>) {
    return Make::template of<Next>(others...);
  } else {
    static_assert(is_walk<Next>, "nest: give a loop its axes or their tiles, and then one mapping");
    return nests::from_arguments<Make, Left - 1>(others..., nests::as_walk(next));
  }
}

}  // namespace weft::detail::nests

namespace weft::nest {

// Mappings. A loop with none is sequential.

/// Host threads, or a GPU's blocks.
inline constexpr detail::nests::Strided<detail::nests::Level::Teams> teams{};
/// The threads of a block. On the host, a plain loop.
inline constexpr detail::nests::Strided<detail::nests::Level::Threads> threads{};
/// The lanes of such a thread, within one warp. On the host, as `vectorized`.
inline constexpr detail::nests::Strided<detail::nests::Level::Lanes> lanes{};
/// One thread's loop, whose iterations are independent, so that a CPU may use SIMD instructions.
inline constexpr detail::nests::Mapping<detail::nests::Level::None, false, true> vectorized{};

/// The slices of an axis, for a loop to run over. The last may be shorter.
template <int Size, class Name>
constexpr auto tiles(detail::nests::Axis<Name>) {
  static_assert(Size > 0, "nest: a tile's size must be at least 1");
  return detail::nests::Tiles<detail::nests::Axis<Name>, Size>();
}
template <class Name>
constexpr auto tiles(detail::nests::Axis<Name>, std::int64_t size) {
  if (size < 1 || size > std::numeric_limits<int>::max())
    detail::nests::throw_bad_tile(Name::text, size);
  return detail::nests::Tiles<detail::nests::Axis<Name>, 0>{static_cast<int>(size)};
}

/// loop(axes or tiles..., mapping): several are shared out as one loop, and the last is the
/// fastest.
template <class... Arguments>
constexpr auto loop(const Arguments&... arguments) {
  return detail::nests::from_arguments<detail::nests::MakeLoop, sizeof...(Arguments)>(arguments...);
}

/// As loop(), but an iteration starts only when all with a smaller sum of offsets are complete.
template <class... Arguments>
constexpr auto hyperplane(const Arguments&... arguments) {
  return detail::nests::from_arguments<detail::nests::MakeHyperplane, sizeof...(Arguments)>(
      arguments...);
}

/// One statement after another.
template <detail::nests::IsStatement First, detail::nests::IsStatement... Rest>
constexpr auto steps(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return first;
  else
    return detail::nests::then(first, nest::steps(rest...));
}

template <detail::nests::Operand Condition>
constexpr auto when(Condition condition) {
  return detail::nests::nested(detail::nests::When<Condition>{condition});
}

/// Inside loops over threads or lanes, each of these parts all of their iterations.
inline constexpr detail::nests::Sync<detail::nests::Level::Threads> sync_team{};
inline constexpr detail::nests::Sync<detail::nests::Level::Lanes> sync_lanes{};

/// Declares variables of one iteration, which start as zeros.
template <class... Names, class... Ts>
constexpr auto local(detail::nests::Variable<Names, Ts>...) {
  using detail::nests::Local, detail::nests::Variable;
  return (detail::nests::nested(Local<Variable<Names, Ts>>()) | ...);
}

/// Declares uninitialised variables of one team. A GPU keeps them in shared memory.
template <class... Names, class... Ts>
constexpr auto shared(detail::nests::Variable<Names, Ts>...) {
  using detail::nests::Shared, detail::nests::Variable;
  return (detail::nests::nested(Shared<Variable<Names, Ts>>()) | ...);
}

/// Runs `gather`, whose bodies add to the variable as in parallel_reduce. What stands inside the
/// statement then reads the result.
template <class Reducer, class Name, class T, detail::nests::IsStatement Gather>
constexpr auto reduce(detail::nests::Variable<Name, T>, const Gather& gather) {
  static_assert(std::is_same_v<typename Reducer::value_type, T>,
                "nest: the variable must have the reducer's value_type");
  return detail::nests::nested(
      detail::nests::Reduce<Reducer, detail::nests::Variable<Name, T>, Gather>{gather});
}
template <template <class...> class Reducer, class Name, class T, detail::nests::IsStatement Gather>
constexpr auto reduce(detail::nests::Variable<Name, T> variable, const Gather& gather) {
  return nest::reduce<Reducer<T>>(variable, gather);
}

/// Sets the threads of a team and the lanes of a thread, for the launches inside it. 0 derives one.
template <int Threads = 0, int Lanes = 0>
constexpr auto kernel(Options options = {}) {
  static_assert(Lanes >= 0 && Lanes <= 64 && (Lanes & (Lanes - 1)) == 0,
                "nest: the lanes of a thread are a power of two, up to 64");
  static_assert(Threads >= 0 && Threads * (Lanes > 0 ? Lanes : 1) <= 1024,
                "nest: a team's threads times their lanes are 1024 at most");
  return detail::nests::nested(detail::nests::Kernel<Threads, Lanes>{options});
}

}  // namespace weft::nest
