// The walks of a hyperplane, within one of its planes.
#pragma once

#include <weft/nest/walks.hpp>

namespace weft::detail::nests {

/// On a plane, the iterations of a hyperplane's walks add up to its number.
template <class Index, bool InBlock>
struct Plane {
  static constexpr bool in_block = InBlock;  ///< One block of a GPU steps through the planes.
  Index number;
  Index last, last_bound;  ///< The greatest number, and a limit of it as for bound().
  Index left;              ///< The number, less the iterations of the walks that are bound.
};
/// Its key, by the first walk.
template <class First>
struct PlaneOf {};

template <class First, class Context>
inline constexpr bool planes_in_block =
    decltype(nests::find<PlaneOf<First>>(std::declval<Context>()))::in_block;

/// The iterations of a walk, other than the first, that can lie on the current plane.
template <class First, class Walk>
struct NearPlane {
  using axis = typename Walk::axis;
  template <class Context>
  static constexpr int most = Walk::template most<Context>;
  Walk walk;

  /// Whether a plane may need all of them. A GPU's thread then keeps one from plane to plane, which
  /// is cheaper than counting from the plane's edge.
  template <class Context>
  static constexpr bool is_spanned =
      most<Context> > 0 && First::template most<Context> >= most<Context>;
  template <class Context>
  static constexpr bool stays = is_spanned<Context>&& planes_in_block<First, Context>;

  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto count(const In& in, const Context& at) const {
    const auto plane = nests::find<PlaneOf<First>>(at);
    const decltype(plane.left) own = walk.count(in, at);
    return stays<Context> ? own : lesser(plane.number + 1, own) - lowest(in, at);
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bound(const In& in, const Context& at) const {
    const auto all = nests::find<PlaneOf<First>>(at).last_bound;
    const auto own = static_cast<decltype(+all)>(walk.bound(in, at));
    return is_spanned<Context> ? own : lesser(all - own + 2, own);
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bind(const In& in, const Context& at, std::int64_t n) const {
    auto plane = nests::find<PlaneOf<First>>(at);
    const auto own = lowest(in, at) + static_cast<decltype(plane.left)>(n);
    plane.left -= own;
    return nests::with<PlaneOf<First>>(walk.bind(in, at, own), plane);
  }

 private:
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto lowest(const In& in, const Context& at) const {
    const auto plane = nests::find<PlaneOf<First>>(at);
    const decltype(plane.left) own = walk.count(in, at);
    return stays<Context> ? 0 : greater(plane.number - plane.last + (own - 1), 0);
  }
};

/// The first walk of a hyperplane takes the one iteration that the others leave it, if it has it.
/// With only one other, counted from the plane's edge, it always does.
template <class First, bool Always>
struct OnPlane {
  using axis = typename First::axis;
  template <class Context>
  static constexpr int most = 1;
  First walk;

  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION int count(const In& in, const Context& at) const {
    const auto left = nests::find<PlaneOf<First>>(at).left;
    using Unsigned = std::make_unsigned_t<decltype(+left)>;
    return (Always && !planes_in_block<First, Context>) ||
           static_cast<Unsigned>(left) < static_cast<Unsigned>(walk.count(in, at));
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION int bound(const In&, const Context&) const {
    return 1;
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bind(const In& in, const Context& at, std::int64_t) const {
    return walk.bind(in, at, nests::find<PlaneOf<First>>(at).left);
  }
};
template <class First, bool Always>
inline constexpr bool follows_others<OnPlane<First, Always>> = true;

/// Plane 0. If a walk is empty, the last plane is -1.
template <class First, class... Rest, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto first_plane(const Pack<First, Rest...>& walks, const In& in,
                                           const Context& at) {
  constexpr bool small =
      (First::template most < Context >> 0) && ((Rest::template most < Context >> 0) && ...);
  using Index = std::conditional_t<small, int, std::int64_t>;
  Plane<Index, holds<OnGpu, Context>> plane{0, 0, 0, 0};
  if constexpr (sizeof...(Rest) > 0) {
    const auto others = nests::first_plane(walks.rest, in, at);
    plane.last = others.last, plane.last_bound = others.last_bound;
  }
  const auto count = static_cast<Index>(walks.first.count(in, at));
  plane.last = count > 0 && plane.last >= 0 ? plane.last + (count - 1) : -1;
  plane.last_bound += static_cast<Index>(walks.first.bound(in, at) - 1);
  return plane;
}

}  // namespace weft::detail::nests
