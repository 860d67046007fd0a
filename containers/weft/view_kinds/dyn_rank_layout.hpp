// Between a layout whose rank is known at run time and the strides of 7 axes.
#pragma once

#include <weft/view.hpp>

namespace weft::detail {

inline constexpr int max_dyn_rank = 7;

/// A layout, of which the first `rank` axes count.
template <class Layout>
struct RankedLayout {
  static constexpr bool strided = Layout::type == LayoutType::Stride;
  static constexpr bool left = Layout::type == LayoutType::Left;
  Layout layout;
  int rank = 0;

  /// The axes up to the last that has an extent.
  WEFT_FUNCTION constexpr explicit RankedLayout(const Layout& given) : layout(given) {
    for (int d = 0; d < max_dyn_rank; ++d)
      if (layout.dimension[d] != unspecified) rank = d + 1;
  }

  /// Generic code passes a fixed number of extents, with `unspecified` in the spare ones. A signed
  /// -1 has the same bits, but is a mistake.
  template <Extent... N>
  WEFT_FUNCTION constexpr explicit RankedLayout(N... extents) : RankedLayout(Layout(extents...)) {
    static_assert(Layout::is_extent_constructible || sizeof...(N) == 0,
                  "DynRankView: extents alone do not give strides; pass a LayoutStride");
    const bool is_signed[] = {std::is_signed_v<N>..., false};
    for (int d = rank; d < int{sizeof...(N)} && d < max_dyn_rank; ++d)
      if (is_signed[d]) rank = d + 1;
  }

  /// The extents of `view`, and its strides as far as Layout can express them.
  template <class V>
  requires is_view_v<V> WEFT_FUNCTION constexpr RankedLayout(const V& view, int axes) : rank(axes) {
    for (int d = 0; d < rank; ++d) {
      layout.dimension[d] = view.extent(d);
      if constexpr (strided) layout.stride[d] = view.stride(d);
    }
    if constexpr (!strided) {
      // The stride of an axis of extent 1 means nothing, so the first longer axis gives the pitch.
      int n = 1;
      while (n < rank && view.extent(nth(n)) <= 1) ++n;
      if (n < rank && view.stride(nth(n)) > view.extent(nth(0)))
        layout.stride = view.stride(nth(n));
    }
  }

  /// The axis that is nth fastest.
  WEFT_FUNCTION constexpr int nth(int n) const { return left ? n : rank - 1 - n; }

  /// Axes from `rank` on get extent 1 and stride 0. What is wrong with the layout stays wrong, for
  /// the View that takes these strides to report.
  WEFT_FUNCTION constexpr LayoutStride strides() const {
    LayoutStride result;
    for (int d = 0; d < max_dyn_rank; ++d) result.dimension[d] = d < rank ? layout.dimension[d] : 1;
    result.dimension[max_dyn_rank] = layout.dimension[max_dyn_rank];
    std::size_t step = 1;
    for (int n = 0; n < rank; ++n) {
      if constexpr (strided) {
        result.stride[n] = layout.stride[n];
      } else {
        result.stride[nth(n)] = step;
        step *= layout.dimension[nth(n)];
        if (n == 0 && layout.stride != unspecified)
          step = layout.stride >= step ? layout.stride : unspecified;
      }
    }
    return result;
  }

  /// The same, padded if the options of an allocation allow it.
  template <class T, class Options>
  LayoutStride strides_for() const {
    RankedLayout padded = *this;
    if constexpr (is_alloc_options<Options> && !strided)
      if (Options::pad && rank >= 2 && layout.stride == unspecified)
        padded.layout.stride = padded_pitch(layout.dimension[nth(0)], sizeof(T));
    return padded.strides();
  }
};

}  // namespace weft::detail
