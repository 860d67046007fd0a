// Finds the first fault of a schedule at compile time. The rules are those under which a schedule
// gives one result on every back end, whatever the size of its teams.
#pragma once

#include <weft/nest/tree.hpp>

namespace weft::detail::nests {

enum class Fault {
  None,
  Empty,
  NotGiven,
  GivenTwice,
  NoLoop,
  NoTile,
  LoopedTwice,
  Undeclared,
  TeamsNotFirst,
  ThreadsInLanes,
  SharedInThreads,
  LocalOfAnother,
  UnevenBarrier,
  BarrierBesideLoop,
  ReduceInThreads,
  LocalUnbounded
};

/// The first of two.
constexpr Fault operator+(Fault a, Fault b) { return a != Fault::None ? a : b; }
constexpr Fault fault_if(bool wrong, Fault fault) { return wrong ? fault : Fault::None; }

template <class Key>
inline constexpr char identity = 0;

/// Under -fsanitize=undefined, g++ can tell only that an address equals itself.
constexpr bool is_same_key(const char* a, const char* b) {
  return __builtin_constant_p(a == b) != 0 && a == b;
}

/// What the statements around one have done with a name.
struct Known {
  const char* key = nullptr;
  bool in_use = false;  ///< An axis has a loop over its points; a variable is declared.
  bool by_teams = false;
  bool tiled = false, fixed = false, local = false;
  Level uneven =
      Level::None;  ///< The narrowest among whom its tiles, or a condition on it, differ.
  int depth = 0;    ///< Of a local variable's declaration.
};

struct Scope {
  Known names[64] = {};
  int count = 0;
  /// Of the enclosing loops over threads or lanes: how many, the narrowest, and the narrowest whose
  /// count the compiler does not know.
  int depth = 0;
  Level within = Level::None, unbounded = Level::None;

  constexpr int place_of(const char* key) const {
    int n = 0;
    while (n < count && !is_same_key(names[n].key, key)) ++n;
    return n;
  }
  template <class Key>
  constexpr bool has() const {
    return place_of(&identity<Key>) < count;
  }
  template <class Key>
  constexpr Known& of() {
    const int n = place_of(&identity<Key>);
    if (n == count) names[count++].key = &identity<Key>;
    return names[n];
  }
};

// Terms. `barrier` and `shared_out` tell of what a condition governs.

struct Use {
  Level barrier = Level::None;
  bool shared_out = false;
};

template <class T>
constexpr Fault check_term(const T&, Scope&, Use) {
  return Fault::None;
}
template <class A>
constexpr Fault check_axis(Scope& scope, Use use, bool needs_loop, bool needs_tile) {
  if (!scope.has<A>()) return Fault::NotGiven;
  Known& axis = scope.of<A>();
  if (reaches(use.barrier, scope.within)) axis.uneven = scope.within;
  return fault_if(needs_loop && !axis.in_use, Fault::NoLoop) +
         fault_if(needs_tile && !axis.tiled, Fault::NoTile);
}
template <class Name>
constexpr Fault check_term(const Axis<Name>&, Scope& scope, Use use) {
  return check_axis<Axis<Name>>(scope, use, true, false);
}
template <Part Which, class A>
constexpr Fault check_term(const PartOf<Which, A>&, Scope& scope, Use use) {
  return check_axis<A>(scope, use, Which == Part::Offset, Which == Part::TileNumber);
}
template <class Name>
constexpr Fault check_term(const Param<Name>&, Scope& scope, Use) {
  return fault_if(!scope.has<Param<Name>>(), Fault::NotGiven);
}
template <class Name, class T>
constexpr Fault check_term(const Variable<Name, T>&, Scope& scope, Use use) {
  const Known& variable = scope.of<Variable<Name, T>>();
  return fault_if(!variable.in_use, Fault::Undeclared) +
         fault_if(variable.local && (variable.depth != scope.depth || use.shared_out ||
                                     use.barrier != Level::None),
                  Fault::LocalOfAnother) +
         fault_if(reaches(use.barrier, scope.within), Fault::UnevenBarrier);
}
template <class Operator, class Left, class Right>
constexpr Fault check_term(const Binary<Operator, Left, Right>&, Scope& scope, Use use) {
  const Fault left = check_term(Left(), scope, use);
  return left + check_term(Right(), scope, use);
}

// Heads. Each changes the scope for what stands inside it.

template <class Walk>
inline constexpr int tile_size = -1;  // Of points.
template <class A, int Fixed>
inline constexpr int tile_size<Tiles<A, Fixed>> = Fixed;
template <class First, class Walk>
inline constexpr int tile_size<NearPlane<First, Walk>> = tile_size<Walk>;
template <class First, bool Always>
inline constexpr int tile_size<OnPlane<First, Always>> = tile_size<First>;

template <class Walk>
constexpr Fault check_walk(Scope& scope, Level level, const Contents& inner) {
  if (!scope.has<typename Walk::axis>()) return Fault::NotGiven;
  Known& axis = scope.of<typename Walk::axis>();
  if (axis.in_use || (axis.by_teams && level == Level::Teams)) return Fault::LoopedTwice;
  axis.by_teams = axis.by_teams || level == Level::Teams;
  if (level == Level::None && reaches(inner.barrier, axis.uneven)) return Fault::UnevenBarrier;
  if (level == Level::Threads || level == Level::Lanes) {
    axis.uneven = level;
    if (!axis.fixed && !follows_others<Walk>) scope.unbounded = level;
  }
  (tile_size<Walk> < 0 ? axis.in_use : axis.tiled) = true;
  axis.fixed = axis.fixed || tile_size<Walk> > 0;
  return Fault::None;
}

template <class Walk, class... Walks>
inline constexpr int on_axis_of = (0 + ... +
                                   std::is_same_v<typename Walk::axis, typename Walks::axis>);

template <class Map, class... Walks>
constexpr Fault check_head(const For<Map, Walks...>&, Scope& scope, const Contents& inner) {
  Fault fault = fault_if(((on_axis_of<Walks, Walks...> > 1) || ...), Fault::LoopedTwice);
  ((fault = fault + check_walk<Walks>(scope, Map::level, inner)), ...);
  if (Map::level == Level::None || Map::level == Level::Teams) return fault;
  ++scope.depth;
  scope.within = Map::level;
  return fault + fault_if(inner.launches, Fault::TeamsNotFirst) +
         fault_if(Map::level == Level::Lanes && inner.threads, Fault::ThreadsInLanes);
}

template <class... Walks>
constexpr Fault check_head(const Planes<Walks...>&, Scope& scope, const Contents& inner) {
  const Level barrier = (inner + Contents{.barrier = inner.widest_loop()}).barrier;
  if (!(scope.has<typename Walks::axis>() && ...)) return Fault::NotGiven;
  return fault_if((reaches(barrier, scope.of<typename Walks::axis>().uneven) || ...),
                  Fault::UnevenBarrier);
}

template <class Condition>
constexpr Fault check_head(const When<Condition>&, Scope& scope, const Contents& inner) {
  return check_term(Condition(), scope, {inner.barrier, inner.widest_loop() != Level::None});
}

template <class V>
constexpr Fault declare(Scope& scope, const Contents& inner, bool local) {
  Known& variable = scope.of<V>();
  variable.in_use = true;
  variable.local = local;
  variable.depth = scope.depth;
  return fault_if(inner.launches, Fault::TeamsNotFirst);
}

template <class V>
constexpr Fault check_head(const Local<V>&, Scope& scope, const Contents& inner) {
  return declare<V>(scope, inner, true) +
         fault_if(reaches(inner.barrier, scope.unbounded), Fault::LocalUnbounded);
}

template <class V>
constexpr Fault check_head(const Shared<V>&, Scope& scope, const Contents& inner) {
  return declare<V>(scope, inner, false) + fault_if(scope.depth > 0, Fault::SharedInThreads);
}

template <class Reducer, class V, class Gather>
constexpr Fault check_head(const Reduce<Reducer, V, Gather>&, Scope& scope, const Contents& inner) {
  const Contents all = contents<Gather> + inner;
  const Fault fault = declare<V>(scope, all, false);
  return fault +
         fault_if(reaches(all.barrier, scope.within) || reaches(all.widest_loop(), scope.within),
                  Fault::ReduceInThreads) +
         check(Gather(), scope);
}

template <int Threads, int Lanes>
constexpr Fault check_head(const Kernel<Threads, Lanes>&, Scope&, const Contents&) {
  return Fault::None;
}

// Statements.

constexpr Fault check(const Hole&, const Scope&) { return Fault::Empty; }

template <Level Who>
constexpr Fault check(const Sync<Who>&, const Scope&) {
  return Fault::None;
}

template <class Key, class... Arguments>
constexpr Fault check(const Call<Key, Arguments...>&, Scope scope) {
  Fault fault = fault_if(!scope.has<Key>(), Fault::NotGiven);
  ((fault = fault + check_term(Arguments(), scope, {})), ...);
  return fault;
}

template <class First, class Second>
constexpr Fault check(const Then<First, Second>&, const Scope& scope) {
  constexpr Contents both = contents<Then<First, Second>>;
  return fault_if(reaches(both.barrier, scope.within) && reaches(both.widest_loop(), scope.within),
                  Fault::BarrierBesideLoop) +
         check(First(), scope) + check(Second(), scope);
}

template <class Head, class Inner>
constexpr Fault check(const Nest<Head, Inner>&, Scope scope) {
  if (is_over_teams<Head> && !is_over_teams<Inner> && contents<Inner>.launches)
    return Fault::TeamsNotFirst;
  const Fault fault = check_head(Head(), scope, contents<Inner>);
  return fault + check(Inner(), scope);
}

template <class Schedule, class... Keys>
constexpr Fault first_fault() {
  Scope scope;
  (scope.of<Keys>(), ...);
  return fault_if(scope.count != sizeof...(Keys), Fault::GivenTwice) + check(Schedule(), scope);
}

/// Returns whether there is no fault.
template <Fault Found>
constexpr bool report() {
  static_assert(Found != Fault::Empty, "nest: a statement has nothing inside it; add | body(...)");
  static_assert(Found != Fault::NotGiven,
                "nest: pass `name = value` to run() for each axis, parameter and body");
  static_assert(Found != Fault::GivenTwice, "nest: run() was given one name twice");
  static_assert(Found != Fault::NoLoop,
                "nest: an axis is read outside any loop over its points; add loop(axis)");
  static_assert(Found != Fault::NoTile,
                "nest: tile_number(axis) is read outside any loop over the axis's tiles");
  static_assert(Found != Fault::LoopedTwice,
                "nest: an axis stands twice in one loop or among the loops over teams, or again "
                "inside the loop over its points");
  static_assert(Found != Fault::Undeclared,
                "nest: a variable is used outside its local(), shared() or reduce()");
  static_assert(Found != Fault::TeamsNotFirst,
                "nest: kernel() and the loops over teams come before threads, lanes and variables, "
                "with nothing between two such loops");
  static_assert(Found != Fault::ThreadsInLanes,
                "nest: a loop over threads stands inside one over lanes; swap them");
  static_assert(
      Found != Fault::SharedInThreads,
      "nest: shared() belongs to a team; move it out of the loops over threads and lanes");
  static_assert(
      Found != Fault::LocalOfAnother,
      "nest: a local() variable belongs to one thread, so the loops over threads or lanes "
      "inside it cannot use it, nor can they or a sync depend on it; use shared() or "
      "reduce()");
  static_assert(
      Found != Fault::UnevenBarrier,
      "nest: a sync stands in a sequential loop, or under a condition on a variable, that "
      "may differ among those who wait; move it out of their loop");
  static_assert(Found != Fault::BarrierBesideLoop,
                "nest: a sync inside a loop over threads or lanes stands beside another such loop; "
                "put it inside both, or outside both");
  static_assert(Found != Fault::ReduceInThreads,
                "nest: reduce() joins all of a team's threads or of a thread's lanes, so inside a "
                "loop over them it can hold neither another such loop nor their sync");
  static_assert(
      Found != Fault::LocalUnbounded,
      "nest: a local() variable that lasts across a sync needs the loops over threads and "
      "lanes around it to run within tiles of a fixed size");
  return Found == Fault::None;
}

}  // namespace weft::detail::nests
