// From indices to an offset. A mapping stores only the numbers that its type does not fix.
#pragma once

#include <cstddef>
#include <utility>
#include <weft/view/layouts.hpp>

namespace weft::detail {

/// Left and Right layouts may be padded: the stride of the second-fastest axis, the pitch, may
/// exceed the extent of the fastest. Only where both those extents are static is the pitch static.
template <LayoutType Type, class Shape, class Axes = std::make_index_sequence<Shape::rank>>
class Mapping;

template <LayoutType Type, class Shape, std::size_t... D>
class Mapping<Type, Shape, std::index_sequence<D...>> {
 public:
  static constexpr LayoutType type = Type;
  static constexpr int rank = Shape::rank, dynamic = Shape::rank_dynamic;
  static constexpr bool strided = Type == LayoutType::Stride, left = Type == LayoutType::Left;
  static constexpr int fastest = left ? 0 : rank - 1, second = left ? 1 : rank - 2;
  static constexpr bool has_pitch = !strided && rank >= 2 && (left ? 0 : second) < dynamic;

  Mapping() = default;

  /// Keeps those of the extents and strides that this type can vary.
  WEFT_FORCEINLINE_FUNCTION constexpr Mapping([[maybe_unused]] const std::size_t* extents,
                                              [[maybe_unused]] const std::size_t* strides) {
    ((int{D} < dynamic ? void(words_[D % words] = extents[D]) : void()), ...);
    if constexpr (strided) ((words_[dynamic + D] = strides[D]), ...);
    if constexpr (has_pitch) words_[dynamic] = strides[second];
  }

  template <class Layout>
  WEFT_FORCEINLINE_FUNCTION constexpr explicit Mapping(const Layout& layout) {
    ((int{D} < dynamic ? void(words_[D % words] = layout.dimension[D]) : void()), ...);
    if constexpr (strided) ((words_[dynamic + D] = layout.stride[D]), ...);
    if constexpr (has_pitch)
      words_[dynamic] = layout.stride == unspecified ? extent(fastest) : layout.stride;
  }

  /// The same elements as `other`, provided that equals(other) then holds.
  template <class Other>
  WEFT_FORCEINLINE_FUNCTION static constexpr Mapping from([[maybe_unused]] const Other& other) {
    const std::size_t extents[] = {other.extent(D)..., 0}, strides[] = {other.stride(D)..., 0};
    Mapping result(extents, strides);
    if constexpr (has_pitch && Other::type == LayoutType::Stride) {
      // The stride of an axis of extent 1 means nothing, so the first longer axis gives the pitch.
      std::size_t& pitch = result.words_[dynamic];
      pitch = extents[fastest];
      for (int n = rank - 1; n > 0; --n)
        if (const int d = left ? n : rank - 1 - n; extents[d] > 1) pitch = strides[d];
      // Rows that overlap are no dense layout: equals() then refuses.
      if (pitch < extents[fastest]) pitch = extents[fastest];
    }
    return result;
  }

  /// Whether from() is exact for every value of Other.
  template <class Other>
  static constexpr bool holds_any = dynamic >= Other::dynamic &&
                                    (strided || Other::type == Type || rank == 0 ||
                                     (rank == 1 && Other::type != LayoutType::Stride));

  /// Whether both give the same offset at every index.
  template <class Other>
  WEFT_FORCEINLINE_FUNCTION constexpr bool equals([[maybe_unused]] const Other& other) const {
    return ((extent(D) == other.extent(D)) && ...) &&
           (((extent(D) == 1 || stride(D) == other.stride(D)) && ...) || size() == 0);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t extent(int axis) const {
    return axis < dynamic ? words_[axis] : Shape::static_extent(axis);
  }

  /// Requires: axis < rank.
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t stride(int axis) const {
    if constexpr (strided) {
      return words_[dynamic + axis];
    } else {
      if (axis == fastest) return 1;
      return (pitch() * ... * (lies_between(D, axis) ? extent(D) : 1));
    }
  }

  /// Signed, so that the compiler may assume that neighbouring indices give neighbouring offsets.
  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION constexpr std::ptrdiff_t offset(Index... index) const {
    return (std::ptrdiff_t{0} + ... +
            (static_cast<std::ptrdiff_t>(index) * static_cast<std::ptrdiff_t>(stride(D))));
  }

  template <class... Index>
  WEFT_FORCEINLINE_FUNCTION constexpr bool contains(Index... index) const {
    return ((static_cast<std::size_t>(index) < extent(D)) && ...);
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t size() const {
    return (std::size_t{1} * ... * extent(D));
  }

  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t span() const {
    return size() == 0 ? 0 : (std::size_t{1} + ... + ((extent(D) - 1) * stride(D)));
  }

  // std::mdspan's names.
  WEFT_FUNCTION constexpr std::size_t required_span_size() const { return span(); }
  template <class... Index>
  WEFT_FUNCTION constexpr std::size_t operator()(Index... index) const {
    return static_cast<std::size_t>(offset(index...));
  }
  WEFT_FUNCTION constexpr bool operator==(const Mapping& other) const { return equals(other); }

  template <class Layout>
  WEFT_FUNCTION constexpr Layout layout() const {
    Layout result;
    ((result.dimension[D] = extent(D)), ...);
    if constexpr (strided) ((result.stride[D] = stride(D)), ...);
    if constexpr (has_pitch)
      if (pitch() > extent(fastest)) result.stride = pitch();
    return result;
  }

  /// Whether the layout has each run-time extent, none negative, and contradicts nothing static.
  template <class Layout>
  WEFT_FORCEINLINE_FUNCTION static constexpr bool accepts(const Layout& layout) {
    bool good = (accepts_extent(D, layout.dimension[D]) && ...);
    // Generic code passes a fixed number of extents, with 0, 1 or nothing in the spare ones.
    if constexpr (rank < max_rank) good = good && layout.dimension[rank] + 1 <= 2;
    if constexpr (strided) {
      return good && (is_natural(layout.stride[D]) && ...);
    } else if constexpr (rank >= 2) {
      const std::size_t least = Mapping(layout).extent(fastest);
      return good && (layout.stride == unspecified || layout.stride == least ||
                      (has_pitch && layout.stride > least && is_natural(layout.stride)));
    } else {
      return good;
    }
  }

 private:
  WEFT_FORCEINLINE_FUNCTION static constexpr bool is_natural(std::size_t number) {
    return static_cast<std::ptrdiff_t>(number) >= 0;
  }
  WEFT_FORCEINLINE_FUNCTION static constexpr bool accepts_extent(int axis, std::size_t given) {
    return axis < dynamic ? is_natural(given)
                          : given == unspecified || given == Shape::static_extent(axis);
  }
  WEFT_FORCEINLINE_FUNCTION static constexpr bool lies_between(int d, int axis) {
    return left ? 0 < d && d < axis : axis < d && d < fastest;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr std::size_t pitch() const {
    if constexpr (has_pitch)
      return words_[dynamic];
    else
      return Shape::static_extent(rank > 0 ? fastest : 0);
  }

  static constexpr int stored = dynamic + (strided ? rank : has_pitch ? 1 : 0);
  static constexpr int words = stored > 0 ? stored : 1;
  std::size_t words_[words] = {};  // The run-time extents, then the strides or the pitch.
};

}  // namespace weft::detail
