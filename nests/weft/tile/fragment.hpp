// Fragment: one thread's share of a tile.
#pragma once

#include <weft/tile/shape.hpp>

namespace weft {

/// A small array with the tile's rank. On a GPU it stays in registers as long as every index is
/// known once loops are unrolled. `Fragment<Tile> f;` is uninitialised, and `f{}` holds zeros.
template <class Tile>
struct Fragment {
  using value_type = typename Tile::value_type;
  using Share = typename Tile::Share;

  /// Public only because an aggregate needs it to be. Whole cache lines suit a host's vectors.
  alignas(value_type) alignas(sizeof(value_type) * Share::size % 64 == 0
                                  ? 64
                                  : 1) value_type elements[Share::size];

  WEFT_FUNCTION static constexpr int size() { return Share::size; }
  WEFT_FUNCTION static constexpr int extent(int axis) {
    return Share::extent(3 - Tile::rank + axis);
  }

  /// In the order of the tile's layout, which is also that of a PredicateVector's flags.
  WEFT_FORCEINLINE_FUNCTION value_type& operator[](int n) { return elements[n]; }
  WEFT_FORCEINLINE_FUNCTION const value_type& operator[](int n) const { return elements[n]; }

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION value_type& operator()(Index... index) {
    return elements[number(index...)];
  }
  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION const value_type& operator()(Index... index) const {
    return elements[number(index...)];
  }

  WEFT_FORCEINLINE_FUNCTION void fill(const value_type& value) {
    WEFT_UNROLL
    for (int n = 0; n < Share::size; ++n) elements[n] = value;
  }

  /// Calls body(element, index...) for each element, with the indices that operator() takes.
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void each(const Body& body) {
    each_of(*this, body);
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void each(const Body& body) const {
    each_of(*this, body);
  }

 private:
  template <class Self, class Body>
  WEFT_FORCEINLINE_FUNCTION static void each_of(Self& self, const Body& body) {
    Share::each([&](const detail::TilePoint& p) {
      detail::call_with_rank<Tile::rank>(body, p[0], p[1], p[2], self[Share::number(p)]);
    });
  }

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION static constexpr int number(Index... index) {
    static_assert(sizeof...(Index) == Tile::rank, "Fragment: give one index for each axis");
    detail::TilePoint point{};
    int axis = 3 - Tile::rank;
    ((point.at[axis++] = static_cast<int>(index)), ...);
    return Share::number(point);
  }
};

}  // namespace weft
