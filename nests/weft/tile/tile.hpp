// Tile: a block of elements with a compile-time shape, shared out among the threads of a team.
#pragma once

#include <weft/policy/team_member.hpp>
#include <weft/tile/iterator.hpp>
#include <weft/view/view.hpp>

namespace weft {
namespace detail {

template <class V>
struct Transposed {
  const V& view;
};

[[noreturn]] void throw_tile_threads(int tile_threads, int team_size);

[[noreturn]] __attribute__((cold)) WEFT_INLINE_FUNCTION void fail_tile_threads(int tile_threads,
                                                                               int team_size) {
#ifdef WEFT_ON_DEVICE
  ::printf("Tile: it is shared among %d threads, but the team has %d\n", tile_threads, team_size);
  trap();
#else
  throw_tile_threads(tile_threads, team_size);
#endif
}

/// The most elements in one access of this many bytes.
template <class T>
constexpr int longest_run(std::size_t bytes) {
  return std::is_trivially_copyable_v<T> && bytes % sizeof(T) == 0 ? bytes / sizeof(T) : 1;
}

}  // namespace detail

/// For Tile::at: the View with its last two axes exchanged.
template <class V>
WEFT_FORCEINLINE_FUNCTION detail::Transposed<V> transposed(const V& view) {
  return {view};
}

/// `Threads` is TileThreads, or a TileShape to have the same on every back end: their number, or
/// how many lie along each axis. Threads along an axis of extent 1 all hold the same elements.
///
/// Along each axis a thread holds runs of up to `AccessBytes`, and moves a run in one access if the
/// View is contiguous along that axis and aligned. Neighbouring threads lie along the axis that is
/// contiguous in `Layout`. So a View of any layout is right, and one of that layout is fastest.
template <class T, class Shape, class Threads, class Layout = LayoutRight, int AccessBytes = 16>
struct Tile {
  using value_type = T;
  using shape = Shape;
  using array_layout = Layout;
  static constexpr int rank = Shape::rank, threads = Threads::size;

  static_assert(std::is_same_v<Layout, LayoutLeft> || std::is_same_v<Layout, LayoutRight>,
                "Tile: its layout is LayoutLeft or LayoutRight, and either serves any View");
  static_assert(Threads::rank == 1 || Threads::rank == rank,
                "Tile: give the number of threads, or one number for each axis");
  static_assert(AccessBytes > 0 && 16 % AccessBytes == 0,
                "Tile: an access has 1, 2, 4, 8 or 16 bytes");

  static constexpr bool left = std::is_same_v<Layout, LayoutLeft>;
  static constexpr detail::TilePlan plan =
      detail::plan_tile<Shape, Threads>(left, detail::longest_run<T>(AccessBytes));
  static_assert(plan.even, "Tile: the threads must divide the shape");

  using Share = detail::TileShare<left, plan.axis[0].share, plan.axis[1].share, plan.axis[2].share>;
  using Predicates = PredicateVector<Share::size>;

  /// The caller's hold on the tile whose first element has these indices, or else zeros. A View
  /// with one axis more than the tile has stages along its first, and the iterator starts at stage
  /// 0. Fails unless the team has the tile's number of threads.
  template <detail::TeamHandle Team, class V, class... Index>
  WEFT_FORCEINLINE_FUNCTION static auto at(const Team& team, const V& view, Index... corner) {
    if (team.team_size() != threads) detail::fail_tile_threads(threads, team.team_size());
    return at(team.team_rank(), view, corner...);
  }
  /// The same for any other group, such as a warp, or one thread. `thread` counts modulo `threads`.
  template <class V, class... Index>
  WEFT_FORCEINLINE_FUNCTION static auto at(int thread, const V& view, Index... corner) {
    return make<false>(thread, view, corner...);
  }
  template <class V, class... Index>
  WEFT_FORCEINLINE_FUNCTION static auto at(int thread, const detail::Transposed<V>& turned,
                                           Index... corner) {
    static_assert(rank >= 2, "Tile::at: transposed needs a tile of two or three axes");
    return make<rank >= 2>(thread, turned.view, corner...);
  }

 private:
  /// The axis of the tile that lies along an axis of the View, both counted as 0 to 2, and back.
  WEFT_FUNCTION static constexpr int turn(bool turned, int axis) {
    return turned && axis > 0 ? 3 - axis : axis;
  }

  template <bool Turned, class V, class... Index>
  WEFT_FORCEINLINE_FUNCTION static auto make(unsigned thread, const V& view, Index... corner) {
    constexpr int staged = int{V::dimension::rank} - rank;
    static_assert(staged == 0 || staged == 1,
                  "Tile::at: the View needs the tile's rank, or one more for stages");
    static_assert(std::is_same_v<typename V::non_const_value_type, T>,
                  "Tile::at: the View and the tile need the same type of element");
    static_assert(!V::memory_traits::is_atomic, "Tile::at: a tile's accesses cannot be Atomic");
    static_assert(
        !requires { view.begin(0); },
        "Tile::at: a tile's indices start at 0, so pass an OffsetView's view()");
    static_assert(sizeof...(Index) == 0 || sizeof...(Index) == rank,
                  "Tile::at: give one index for each axis of the tile, or none");
    if constexpr (detail::checked)
      if (!detail::can_access_here(detail::memory_of<V>))
        detail::fail_access(detail::info_of(view));

    constexpr LayoutType layout = V::array_layout::type;
    constexpr int unit = layout == LayoutType::Stride
                             ? (left ? 3 - rank : 2)
                             : turn(Turned, layout == LayoutType::Left ? 3 - rank : 2);
    const auto skew = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(view.data()) % 16);
    detail::TileWindow<Tile, typename V::value_type, unit> window{view.data(), thread, skew, {},
                                                                  {1, 1, 1},   {},     0};
    WEFT_UNROLL
    for (int axis = 3 - rank; axis < 3; ++axis) {
      const int theirs = turn(Turned, axis) - (3 - rank) + staged;
      window.extent[axis] = view.extent(theirs);
      window.stride[axis] = view.stride(theirs);
    }
    const int stages = staged == 1 ? view.extent_int(0) : 1;
    if constexpr (staged == 1) window.stage_stride = view.stride(0);
    if (stages == 0) window.extent[2] = 0;

    window.data += window.template index<0>({}) * window.stride[0] +
                   window.template index<1>({}) * window.stride[1] +
                   window.template index<2>({}) * window.stride[2];
    [[maybe_unused]] int axis = 3 - rank;
    (window.move(axis++, static_cast<std::ptrdiff_t>(corner)), ...);
    return TileIterator<Tile, typename V::value_type, unit>(window, stages);
  }
};

}  // namespace weft
