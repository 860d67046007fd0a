// How many threads and lanes a launch needs. The kernel works this out again, since with tiles of a
// fixed size the compiler can then count its loops.
#pragma once

#include <weft/nest/tree.hpp>

namespace weft::detail::nests {

/// The threads, or the lanes, that are at one iteration of the loops around a statement. The type
/// is also its frame's key.
template <Level Who>
struct Group {
  unsigned rank, size;
};

/// The threads, or the lanes, that a statement could keep busy, and that its direct loops need.
struct Demand {
  std::int64_t wanted = 1, needed = 1;
  const char* axis = nullptr;  ///< Of the outermost of those loops; on the host only.
};

WEFT_FORCEINLINE_FUNCTION Demand either(const Demand& a, const Demand& b) {
  return {greater(a.wanted, b.wanted), greater(a.needed, b.needed),
          a.needed >= b.needed ? a.axis : b.axis};
}

template <Level Who, class Node, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_of(const Node& node, const In& in, const Context& at);

template <Level Who, class Head, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_under(const Head&, const Inner& inner, const In& in,
                                              const Context& at) {
  return nests::demand_of<Who>(inner, in, at);
}

template <Level Who, class Reducer, class V, class Gather, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_under(const Reduce<Reducer, V, Gather>& head,
                                              const Inner& inner, const In& in, const Context& at) {
  return either(nests::demand_of<Who>(head.gather, in, at), nests::demand_of<Who>(inner, in, at));
}

template <Level Who, class First, class... Rest, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_under(const Planes<First, Rest...>& head,
                                              const Inner& inner, const In& in, const Context& at) {
  return nests::demand_of<Who>(
      inner, in, nests::with<PlaneOf<First>>(at, nests::first_plane(head.walks, in, at)));
}

template <Level Who, class Map, class First, class... Rest, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_under(const For<Map, First, Rest...>& head,
                                              const Inner& inner, const In& in, const Context& at) {
  Demand demand = nests::demand_of<Who>(inner, in, nests::at_start(head.walks, in, at));
  if constexpr (Map::level == Who) {
    const std::int64_t bound = nests::volume<false>(head.walks, in, at);
    demand.wanted *= bound;
    if constexpr (Map::is_direct) {
      demand.needed *= bound;
      WEFT_IF_ON_HOST((demand.axis = First::axis::name::text;))
    }
  }
  return demand;
}

template <Level Who, class Node, class In, class Context>
WEFT_FORCEINLINE_FUNCTION Demand demand_of([[maybe_unused]] const Node& node,
                                           [[maybe_unused]] const In& in,
                                           [[maybe_unused]] const Context& at) {
  if constexpr (!has_loop<Who, Node>)
    return {};
  else if constexpr (requires { node.second; })
    return either(nests::demand_of<Who>(node.first, in, at),
                  nests::demand_of<Who>(node.second, in, at));
  else
    return nests::demand_under<Who>(node.head, node.inner, in, at);
}

// The limits are the same on every back end, so that a schedule that runs on one runs on all.
inline constexpr int most_in_block = 1024, usual_in_block = 256, most_lanes = 32;

struct TeamShape {
  int threads, lanes;
};

/// It may be less than the direct loops need.
template <class K>
WEFT_FORCEINLINE_FUNCTION TeamShape shape_for(const Demand& threads, const Demand& lanes) {
  int width = K::lanes;
  if constexpr (K::lanes == 0) {
    const std::int64_t rows = K::threads > 0 ? K::threads : threads.needed;
    width = 1;
    for (int half = 1; half < most_lanes; half *= 2)
      if (half < lanes.wanted && (half < lanes.needed || 2 * half * rows <= most_in_block))
        width = 2 * half;
    if constexpr (K::threads > 0)
      while (width * K::threads > most_in_block) width /= 2;
  }
  if constexpr (K::threads > 0) return {K::threads, width};
  const std::int64_t usual = lesser(threads.wanted, usual_in_block / width);
  return {static_cast<int>(lesser(greater(usual, threads.needed), most_in_block / width)), width};
}

/// The most that shape_for() can give a block.
template <class K, class Inner>
inline constexpr unsigned block_limit = K::threads > 0 ? lesser(K::threads*(K::lanes > 0 ? K::lanes
                                                                            : contents<Inner>.lanes
                                                                                ? most_lanes
                                                                                : 1),
                                                                most_in_block)
                                        : contents<Inner>.direct ? most_in_block
                                                                 : usual_in_block;

}  // namespace weft::detail::nests
