// Rewrites a checked schedule into the form that runs: it marks the launches, and moves each loop
// over threads or lanes below the barriers that it holds. Then no barrier depends on who has work,
// and one host thread can stand for a whole team.
#pragma once

#include <weft/nest/tree.hpp>

namespace weft::detail::nests {

/// Whether the condition reads an axis of the loop.
template <class Condition, class Loop>
inline constexpr bool depends_on = false;
template <class Condition, class Map, class... Walks>
inline constexpr bool depends_on<When<Condition>, For<Map, Walks...>> =
    (reads<Condition, typename Walks::axis> || ...);
/// A condition that moves must still guard those inside it.
template <class Inner, class Outer>
inline constexpr bool depends_on<When<Inner>, When<Outer>> = true;

template <Level Who, class Head, class Node>
constexpr auto sink(const Head& head, const Node& node);

/// `head | other | inner`, where `other` is the same for all who wait, unless it depends on `head`.
template <Level Who, class Head, class Other, class Inner>
constexpr auto sink_past(const Head& head, const Other& other, const Inner& inner) {
  if constexpr (depends_on<Other, Head>)
    return nests::sink<Who>(head, nests::sink<Who>(other, inner));
  else
    return nests::nested(other, nests::sink<Who>(head, inner));
}

/// The variable then outlives the loop, so each iteration needs its own.
template <Level Who, class Map, class... Walks, class V, class... Loops, class Inner>
constexpr auto sink_past(const For<Map, Walks...>& loop, const Local<V, Loops...>&,
                         const Inner& inner) {
  return nests::nested(Local<V, For<Map, Walks...>, Loops...>(), nests::sink<Who>(loop, inner));
}

/// `head | node`, with a copy of the head in each part of the node that holds no barrier for Who.
template <Level Who, class Head, class Node>
constexpr auto sink(const Head& head, const Node& node) {
  if constexpr (!reaches(contents<Node>.barrier, Who))
    return nests::nested(head, node);
  else if constexpr (requires { node.second; })
    return nests::then(nests::sink<Who>(head, node.first), nests::sink<Who>(head, node.second));
  else if constexpr (requires { node.inner; })
    return nests::sink_past<Who>(head, node.head, node.inner);
  else
    return node;
}

template <class Node>
constexpr Node free_barriers(const Node& node) {
  return node;
}
template <class First, class Second>
constexpr auto free_barriers(const Then<First, Second>& node) {
  return nests::then(free_barriers(node.first), free_barriers(node.second));
}
template <class Head, class Inner>
constexpr auto free_barriers(const Nest<Head, Inner>& node) {
  return nests::nested(node.head, free_barriers(node.inner));
}
template <class Map, class... Walks, class Inner>
constexpr auto free_barriers(const Nest<For<Map, Walks...>, Inner>& node) {
  return nests::sink<Map::level>(node.head, free_barriers(node.inner));
}
template <class V, class Inner>
constexpr auto free_barriers(const Nest<Local<V>, Inner>& node) {
  return nests::nested(node.head, nests::then(Reset<V>(), free_barriers(node.inner)));
}
template <class V, class Inner>
constexpr auto free_barriers(const Nest<Shared<V>, Inner>& node) {
  return nests::nested(node.head, nests::then(free_barriers(node.inner), Sync<Level::Threads>()));
}
template <class Reducer, class V, class Gather, class Inner>
constexpr auto free_barriers(const Nest<Reduce<Reducer, V, Gather>, Inner>& node) {
  const auto gather = free_barriers(node.head.gather);
  return nests::nested(Reduce<Reducer, V, std::remove_const_t<decltype(gather)>>{gather},
                       free_barriers(node.inner));
}

/// A shared variable that lasts as long as a team's work needs no barrier at its end.
template <class Node>
constexpr auto lower_team(const Node& node) {
  return free_barriers(node);
}
template <class V, class Inner>
constexpr auto lower_team(const Nest<Shared<V>, Inner>& node) {
  return nests::nested(node.head, lower_team(node.inner));
}

/// One launch: the teams share out `walks`, and each runs `inner`.
template <class K, bool Direct, class Inner, class... Walks>
struct Launch : Statement {
  K kernel;
  Pack<Walks...> walks;
  Inner inner;
};

template <class... Before, class... After>
constexpr auto joined(const Pack<Before...>& before, const Pack<After...>& after) {
  if constexpr (sizeof...(Before) == 0)
    return after;
  else
    return Pack<Before..., After...>{before.first, nests::joined(before.rest, after)};
}

/// Takes the leading loops over teams as one, which is direct if any of them is.
template <bool Direct, class K, class... Walks, class Node>
constexpr auto as_launch(const K& kernel, const Pack<Walks...>& walks, const Node& node) {
  const auto inner = lower_team(node);
  return Launch<K, Direct, std::remove_const_t<decltype(inner)>, Walks...>{
      {}, kernel, walks, inner};
}
template <bool Direct, class K, class... Walks, bool Own, class... More, class Inner>
constexpr auto as_launch(const K& kernel, const Pack<Walks...>& walks,
                         const Nest<For<Mapping<Level::Teams, Own>, More...>, Inner>& node) {
  return as_launch<(Direct || Own)>(kernel, nests::joined(walks, node.head.walks), node.inner);
}

/// What stands around a loop over teams stays on the host, so that its order holds for all teams.
template <class K, class Node>
constexpr auto lower(const K& kernel, const Node& node) {
  if constexpr (!contents<Node>.launches || is_over_teams<Node>)
    return as_launch<false>(kernel, Pack<>(), node);
  else if constexpr (requires { node.second; })
    return nests::then(nests::lower(kernel, node.first), nests::lower(kernel, node.second));
  else if constexpr (requires { node.head.options; })
    return nests::lower(node.head, node.inner);
  else
    return nests::nested(node.head, nests::lower(kernel, node.inner));
}

}  // namespace weft::detail::nests
