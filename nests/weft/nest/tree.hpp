// A schedule as data: a tree of statements, and what can be said of a tree at compile time.
#pragma once

#include <weft/nest/planes.hpp>
#include <weft/nest/terms.hpp>

namespace weft::nest {

/// Of each launch that a kernel() governs.
struct Options {
  int teams = 0;      ///< How many a GPU starts; 0 is one for each iteration.
  bool wait = false;  ///< Whether to wait for the space after the launch.
};

}  // namespace weft::nest

namespace weft::detail::nests {

/// Who shares out a loop. As the level of a barrier: who waits.
enum class Level { None, Lanes, Threads, Teams };

template <Level Who, bool Direct = false, bool Simd = Who == Level::Lanes>
struct Mapping {
  static constexpr Level level = Who;
  static constexpr bool is_direct = Direct, is_simd = Simd;
};
template <class T>
inline constexpr bool is_mapping = false;
template <Level Who, bool Direct, bool Simd>
inline constexpr bool is_mapping<Mapping<Who, Direct, Simd>> = true;

// A head governs what stands inside it.

/// The last walk is the fastest.
template <class Map, class... Walks>
struct For {
  Pack<Walks...> walks;
};
/// The sequential loop over the planes of a hyperplane.
template <class... Walks>
struct Planes {
  Pack<Walks...> walks;
};
template <class Condition>
struct When {
  Condition condition;
};
/// It has a copy for each iteration that a thread takes of `Loops`, which stand inside it.
template <class V, class... Loops>
struct Local {};
template <class V>
struct Shared {};
template <class Reducer, class V, class Gather>
struct Reduce {
  Gather gather;
};
/// 0 derives the number.
template <int Threads, int Lanes>
struct Kernel {
  static constexpr int threads = Threads, lanes = Lanes;
  nest::Options options;
};

// The statements, with Call.

/// Where `|` puts its right side.
struct Hole : Statement {};
template <class Head, class Inner = Hole>
struct Nest : Statement {
  Head head;
  Inner inner;
};
template <class First, class Second>
struct Then : Statement {
  First first;
  Second second;
};
template <Level Who>
struct Sync : Statement {};
template <class V>
struct Reset : Statement {};

template <class T>
concept IsStatement = std::is_base_of_v<Statement, T>;

template <class Head, class Inner = Hole>
constexpr Nest<Head, Inner> nested(const Head& head, const Inner& inner = {}) {
  return {{}, head, inner};
}
template <class First, class Second>
constexpr Then<First, Second> then(const First& first, const Second& second) {
  return {{}, first, second};
}

/// Puts `inner` inside `outer`.
template <IsStatement Outer, IsStatement Inner>
constexpr auto operator|(const Outer& outer, const Inner& inner) {
  if constexpr (requires { outer.inner; }) {
    return nests::nested(outer.head, outer.inner | inner);
  } else {
    static_assert(std::is_same_v<Outer, Hole>,
                  "nest: nothing can stand inside a call, a sync or steps(); to run one statement "
                  "after another, write steps(a, b)");
    return inner;
  }
}

/// What a statement holds, at any depth.
struct Contents {
  bool launches = false;  ///< A loop over teams, or a kernel().
  bool threads = false, lanes = false, direct = false;
  Level barrier = Level::None;  ///< The widest.

  constexpr Level widest_loop() const {
    return threads ? Level::Threads : lanes ? Level::Lanes : Level::None;
  }
  constexpr Contents operator+(const Contents& other) const {
    return {launches || other.launches, threads || other.threads, lanes || other.lanes,
            direct || other.direct, barrier > other.barrier ? barrier : other.barrier};
  }
};

template <class T>
inline constexpr Contents contents = {};
template <Level Who>
inline constexpr Contents contents<Sync<Who>> = {.barrier = Who};
template <class Map, class... Walks>
inline constexpr Contents contents<For<Map, Walks...>> = {
    Map::level == Level::Teams, Map::level == Level::Threads, Map::level == Level::Lanes,
    Map::level != Level::Teams&& Map::is_direct};
/// Its memory serves again, so the team waits at its end.
template <class V>
inline constexpr Contents contents<Shared<V>> = {.barrier = Level::Threads};
template <int Threads, int Lanes>
inline constexpr Contents contents<Kernel<Threads, Lanes>> = {.launches = true};
template <class Reducer, class V, class Gather>
inline constexpr Contents contents<Reduce<Reducer, V, Gather>> = contents<Gather>;
template <class First, class Second>
inline constexpr Contents contents<Then<First, Second>> = contents<First> + contents<Second>;
template <class Head, class Inner>
inline constexpr Contents contents<Nest<Head, Inner>> = contents<Head> + contents<Inner>;

/// All who worked on a plane wait for each other at its end.
template <class Inner>
inline constexpr Level plane_barrier = contents<Inner>.widest_loop();
template <class... Walks, class Inner>
inline constexpr Contents contents<Nest<Planes<Walks...>, Inner>> =
    contents<Inner> + Contents{.barrier = plane_barrier<Inner>};

template <Level Who, class T>
inline constexpr bool has_loop = Who == Level::Threads ? contents<T>.threads : contents<T>.lanes;

template <class T>
inline constexpr bool is_over_teams = false;
template <bool Direct, class... Walks>
inline constexpr bool is_over_teams<For<Mapping<Level::Teams, Direct>, Walks...>> = true;
template <class Head, class Inner>
inline constexpr bool is_over_teams<Nest<Head, Inner>> = is_over_teams<Head>;

/// Whether the barrier waits for those who share out a loop.
constexpr bool reaches(Level barrier, Level loop) { return loop != Level::None && barrier >= loop; }

}  // namespace weft::detail::nests
