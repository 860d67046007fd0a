// The layout tags, which also carry extents and strides to a View's constructor.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/view/physical_layout.hpp>

namespace weft {

/// Stands for an extent or a stride that is not given.
inline constexpr std::size_t unspecified = ~std::size_t{0};

namespace detail {

template <class T>
concept Extent = std::is_convertible_v<T, std::size_t>;

template <class T>
concept IndexLike = Extent<T> && !std::is_floating_point_v<T>;

template <class Self, LayoutType Type>
struct DenseLayout {
  using array_layout = Self;
  static constexpr LayoutType type = Type;
  static constexpr bool is_extent_constructible = true;

  std::size_t dimension[max_rank] = {unspecified, unspecified, unspecified, unspecified,
                                     unspecified, unspecified, unspecified, unspecified};
  /// The stride of the second-fastest axis, if it exceeds the extent of the fastest.
  std::size_t stride = unspecified;

  DenseLayout() = default;

  template <Extent... N>
  WEFT_FUNCTION constexpr explicit DenseLayout(N... extents) {
    static_assert(sizeof...(N) <= max_rank, "a layout has at most 8 extents");
    [[maybe_unused]] int d = 0;
    ((dimension[d++] = static_cast<std::size_t>(extents)), ...);
  }

  WEFT_FUNCTION friend constexpr bool operator==(const DenseLayout& a, const DenseLayout& b) {
    for (int d = 0; d < max_rank; ++d)
      if (a.dimension[d] != b.dimension[d]) return false;
    return true;
  }
};

}  // namespace detail

/// The first index is contiguous, as in Fortran. The default on a GPU.
struct LayoutLeft : detail::DenseLayout<LayoutLeft, LayoutType::Left> {
  using DenseLayout::DenseLayout;
};

/// The last index is contiguous, as in C. The default on the host.
struct LayoutRight : detail::DenseLayout<LayoutRight, LayoutType::Right> {
  using DenseLayout::DenseLayout;
};

/// Any stride for each axis.
struct LayoutStride {
  using array_layout = LayoutStride;
  static constexpr LayoutType type = LayoutType::Stride;
  static constexpr bool is_extent_constructible = false;

  std::size_t dimension[max_rank] = {unspecified, unspecified, unspecified, unspecified,
                                     unspecified, unspecified, unspecified, unspecified};
  std::size_t stride[max_rank] = {};

  LayoutStride() = default;

  /// LayoutStride(extent 0, stride 0, extent 1, stride 1, ...).
  template <detail::IndexLike... N>
  WEFT_FUNCTION constexpr explicit LayoutStride(N... numbers) {
    static_assert(sizeof...(N) % 2 == 0 && sizeof...(N) / 2 <= max_rank,
                  "LayoutStride takes an extent and a stride for each of at most 8 axes");
    const std::size_t all[] = {static_cast<std::size_t>(numbers)..., 0};
    for (int d = 0; d < int{sizeof...(N) / 2}; ++d) {
      dimension[d] = all[2 * d];
      stride[d] = all[2 * d + 1];
    }
  }

  /// A contiguous layout in which axis order[0] is the fastest and order[rank - 1] the slowest.
  template <class Axis, class Extent>
  WEFT_FUNCTION static constexpr LayoutStride order_dimensions(int rank, const Axis* order,
                                                               const Extent* extents) {
    LayoutStride layout;
    std::size_t step = 1;
    for (int n = 0; n < rank; ++n) {
      layout.dimension[order[n]] = static_cast<std::size_t>(extents[order[n]]);
      layout.stride[order[n]] = step;
      step *= layout.dimension[order[n]];
    }
    return layout;
  }

  WEFT_FUNCTION friend constexpr bool operator==(const LayoutStride& a, const LayoutStride& b) {
    for (int d = 0; d < max_rank; ++d)
      if (a.dimension[d] != b.dimension[d] || a.stride[d] != b.stride[d]) return false;
    return true;
  }
};

template <class T>
inline constexpr bool is_array_layout_v = requires {
  requires std::is_base_of_v<typename T::array_layout, T>;
};
template <class T>
struct is_array_layout : std::bool_constant<is_array_layout_v<T>> {};

}  // namespace weft
