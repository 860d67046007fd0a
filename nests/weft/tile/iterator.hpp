// TileIterator: one thread's hold on a tile of a View, which it can load, store and move.
#pragma once

#include <weft/tile/window.hpp>

namespace weft {

/// Made by Tile::at. It may lie partly or wholly outside the View, on any side, and never touches
/// memory there. It does not own the View's elements, and no call of it waits for other threads.
template <class Tile, class Element, int Unit>
class TileIterator {
  using Window = detail::TileWindow<Tile, Element, Unit>;
  using Share = typename Tile::Share;
  static constexpr int rank = Tile::rank, first_axis = 3 - rank;

 public:
  using value_type = typename Tile::value_type;
  using Predicates = typename Tile::Predicates;

  /// As in load({.offset = {0, -1}, .where = flags, .fill = 1}). Any field may be left out.
  struct LoadOptions {
    int offset[rank] = {};                ///< In elements, for this access only.
    Predicates where = Predicates(true);  ///< A false flag skips its element.
    value_type fill = {};  ///< For each element that is skipped, or outside the View.
  };
  struct StoreOptions {
    int offset[rank] = {};
    Predicates where = Predicates(true);
  };

  WEFT_FORCEINLINE_FUNCTION TileIterator(const Window& window, int stages)
      : window_(window), stages_(stages) {}

  WEFT_FORCEINLINE_FUNCTION Fragment<Tile> load(const LoadOptions& options = {}) const {
    Fragment<Tile> held;
    window_at(options.offset).transfer(held, options.where, [&](int n) { held[n] = options.fill; });
    return held;
  }
  /// Of threads that hold the same share, only the first writes.
  WEFT_FORCEINLINE_FUNCTION void store(const Fragment<Tile>& held,
                                       const StoreOptions& options = {}) const {
    static_assert(!std::is_const_v<Element>, "TileIterator: cannot store to a View of const");
    if constexpr (!std::is_const_v<Element>)
      if (window_.leads()) window_at(options.offset).transfer(held, options.where, [](int) {});
  }

  /// store(from.load()), but a lone host thread spares the Fragment, which is too large for its
  /// registers. Requires: the two do not overlap.
  template <class Other, int OtherUnit>
  WEFT_FORCEINLINE_FUNCTION void copy_from(const TileIterator<Tile, Other, OtherUnit>& from) const {
    if constexpr (Tile::threads == 1 && !std::is_const_v<Element>) {
      WEFT_IF_ON_HOST((if (whole() && from.whole()) {
        const auto source = from.window_at({});
        const Window target = window_at({});
        Share::each([&](const detail::TilePoint& p) { *target.address(p) = *source.address(p); });
        return;
      }))
    }
    store(from.load());
  }

  WEFT_FORCEINLINE_FUNCTION Fragment<Tile> load_and_advance(const LoadOptions& options = {}) {
    const TileIterator before = *this;
    advance();
    return before.load(options);
  }
  WEFT_FORCEINLINE_FUNCTION void store_and_advance(const Fragment<Tile>& held,
                                                   const StoreOptions& options = {}) {
    store(held, options);
    advance();
  }

  /// These move by whole tiles, and backwards for a negative count.
  WEFT_FORCEINLINE_FUNCTION TileIterator& step_depth(int tiles = 1) { return step<0>(tiles); }
  WEFT_FORCEINLINE_FUNCTION TileIterator& step_height(int tiles = 1) { return step<1>(tiles); }
  WEFT_FORCEINLINE_FUNCTION TileIterator& step_width(int tiles = 1) { return step<2>(tiles); }

  /// Moves to the next tile along the width, or as advancing_by said.
  WEFT_FORCEINLINE_FUNCTION TileIterator& advance() {
    WEFT_UNROLL
    for (int axis = first_axis; axis < 3; ++axis) window_.move(axis, pace_[axis]);
    return *this;
  }
  /// A copy that advances by this many elements along each axis.
  template <class... Count>
  [[nodiscard]] WEFT_FORCEINLINE_FUNCTION TileIterator advancing_by(Count... counts) const {
    static_assert(sizeof...(Count) == rank, "advancing_by: give one count for each axis");
    TileIterator copy = *this;
    int axis = 3 - sizeof...(Count);
    ((copy.pace_[axis++] = static_cast<std::ptrdiff_t>(counts)), ...);
    return copy;
  }

  /// Moves to the same place in the next stage, and from the last stage to the first.
  WEFT_FORCEINLINE_FUNCTION TileIterator& next_stage() {
    stage_ = stage_ + 1 < stages_ ? stage_ + 1 : 0;
    return *this;
  }
  WEFT_FORCEINLINE_FUNCTION int stage() const { return stage_; }

  /// The View's index of the tile's first element.
  WEFT_FORCEINLINE_FUNCTION std::ptrdiff_t corner(int axis) const {
    return window_.corner[first_axis + axis];
  }
  /// Whether all of the tile lies in the View.
  WEFT_FORCEINLINE_FUNCTION bool whole() const { return window_.whole(); }

  /// Flags those of the thread's elements that lie in the View.
  WEFT_FORCEINLINE_FUNCTION Predicates inside() const {
    return where([](auto...) { return true; });
  }
  /// Flags those that lie in the View, and whose indices in it pass test(index...).
  template <class Test>
  WEFT_FORCEINLINE_FUNCTION Predicates where(const Test& test) const {
    const auto clip = window_.clip();
    Predicates flags(false);
    Share::each([&](const detail::TilePoint& p) {
      flags.set(Share::number(p), clip.contains(p) && call_at(p, test));
    });
    return flags;
  }
  /// Calls body(element, index...) for each element of a Fragment, with its indices in the View,
  /// unless they lie outside it.
  template <class Held, class Body>
  WEFT_FORCEINLINE_FUNCTION void each(Held&& held, const Body& body) const {
    static_assert(std::is_same_v<std::remove_cvref_t<Held>, Fragment<Tile>>,
                  "TileIterator::each: pass a Fragment of this tile");
    const auto clip = window_.clip();
    Share::each([&](const detail::TilePoint& p) {
      if (clip.contains(p)) call_at(p, body, held[Share::number(p)]);
    });
  }

 private:
  template <class, class, int>
  friend class TileIterator;

  template <int Axis>
  WEFT_FORCEINLINE_FUNCTION TileIterator& step(std::ptrdiff_t tiles) {
    static_assert(Axis >= first_axis, "TileIterator: the tile has no such axis; give it extent 1");
    constexpr int length = Tile::plan.axis[Axis].extent;
    window_.move(Axis, tiles * length);
    return *this;
  }

  WEFT_FORCEINLINE_FUNCTION Window window_at(const int (&offset)[rank]) const {
    Window there = window_;
    there.data += stage_ * there.stage_stride;
    WEFT_UNROLL
    for (int axis = 0; axis < rank; ++axis) there.move(first_axis + axis, offset[axis]);
    return there;
  }

  template <class Body, class... First>
  WEFT_FORCEINLINE_FUNCTION auto call_at(const detail::TilePoint& p, const Body& body,
                                         First&... first) const {
    return detail::call_with_rank<rank>(body, window_.template index<0>(p),
                                        window_.template index<1>(p), window_.template index<2>(p),
                                        first...);
  }

  Window window_;
  std::ptrdiff_t pace_[3] = {0, 0, Tile::shape::width};
  int stage_ = 0, stages_;
};

}  // namespace weft
