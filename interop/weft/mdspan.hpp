// Views as mdspans and back. Neither result owns anything. Both work in kernels if the mdspan does.
#pragma once

#include <utility>
#include <version>
#include <weft/interop/padding.hpp>
#include <weft/view.hpp>

// weft::md has the names of the mdspan in use, and the array that it takes.
#if defined(__cpp_lib_mdspan)
#include <array>
#include <mdspan>
namespace weft {
namespace md = ::std;
}
#elif __has_include(<experimental/mdspan>)
#include <array>
#include <experimental/mdspan>
namespace weft::md {
using namespace ::std::experimental;
using ::std::array;
}  // namespace weft::md
#elif __has_include(<cuda/std/mdspan>)
#include <cuda/std/array>
#include <cuda/std/mdspan>
namespace weft {
namespace md = ::cuda::std;
}
#else
#error "<weft/mdspan.hpp> needs C++23's <mdspan>, the package mdspan, or CUDA's <cuda/std/mdspan>"
#endif

namespace weft {
namespace detail {

template <class V, class Axes = std::make_index_sequence<V::dimension::rank>>
struct MdspanOf;
template <class V, std::size_t... Axis>
struct MdspanOf<V, std::index_sequence<Axis...>> {
  static constexpr LayoutType order = V::array_layout::type;
  using Extents =
      md::extents<std::size_t,
                  (V::static_extent(Axis) == 0 ? md::dynamic_extent : V::static_extent(Axis))...>;
  using Layout = std::conditional_t<
      order == LayoutType::Stride && V::dimension::rank != 0, md::layout_stride,
      std::conditional_t<order == LayoutType::Left, md::layout_left, md::layout_right>>;
  using type = md::mdspan<typename V::value_type, Extents, Layout>;

  WEFT_DETAIL_EITHER_SIDE
  WEFT_FUNCTION static type make(const V& view) {
    const Extents extents{view.extent(Axis)...};
    if constexpr (std::is_same_v<Layout, md::layout_stride>) {
      // An mdspan's strides are positive, also where they mean nothing.
      if (checks_views_here() && view.size() > 0 &&
          ((view.stride(Axis) == 0 && view.extent(Axis) > 1) || ...)) {
        WEFT_IF_ON_DEVICE((weft::abort("to_mdspan: a stride is 0, which no mdspan may have");))
        WEFT_IF_ON_HOST((throw_repeats(info_of(view));))
      }
      const md::array<std::size_t, sizeof...(Axis)> strides{
          (view.stride(Axis) > 0 ? view.stride(Axis) : 1)...};
      return type(view.data(), typename type::mapping_type(extents, strides));
    } else {
      require_unpadded("to_mdspan", view);
      return type(view.data(), extents);
    }
  }
};

/// The Shape of the first `Rank` axes of M and then Static. A View fixes only its last extents.
template <class M, std::size_t Rank = M::rank(), std::size_t... Static>
struct ShapeOfMdspan {
  using type = Shape<Rank, Static...>;
};
template <class M, std::size_t Rank, std::size_t... Static>
requires(Rank > 0 && M::static_extent(Rank - 1) != md::dynamic_extent &&
         M::static_extent(Rank - 1) != 0)  //
    struct ShapeOfMdspan<M, Rank, Static...>
    : ShapeOfMdspan<M, Rank - 1, M::static_extent(Rank - 1), Static...> {
};

template <class M, class Space, class Layout = typename M::layout_type>
using ViewOfMdspan =
    View<DataTypeOf<typename M::element_type, typename ShapeOfMdspan<M>::type>,
         std::conditional_t<std::is_same_v<Layout, md::layout_left>, LayoutLeft,
                            std::conditional_t<std::is_same_v<Layout, md::layout_right>,
                                               LayoutRight, LayoutStride>>,
         Space>;

}  // namespace detail

/// An mdspan of the same elements and compile-time extents, in the View's layout or in the one
/// named. Fails if a Left or Right View is padded, or a stride of 0 repeats elements.
WEFT_DETAIL_EITHER_SIDE
template <class Layout = void, class D, class... P,
          class Of = detail::MdspanOf<detail::InLayout<Layout, View<D, P...>>>,
          class Mdspan = typename Of::type>
WEFT_FUNCTION Mdspan to_mdspan(const View<D, P...>& view) {
  return Of::make(view);
}

/// A View of the same elements, which the caller knows to lie in Space. Any strided mdspan will do:
/// a layout other than md::layout_left and md::layout_right gives LayoutStride.
WEFT_DETAIL_EITHER_SIDE
template <class Space = HostSpace, class Mdspan, class V = detail::ViewOfMdspan<Mdspan, Space>>
WEFT_FUNCTION V from_mdspan(const Mdspan& span) {
  using T = typename Mdspan::element_type;
  static_assert(Mdspan::is_always_strided(), "from_mdspan: the layout must have strides");
  static_assert(std::is_same_v<typename Mdspan::data_handle_type, T*> &&
                    std::is_same_v<typename Mdspan::reference, T&>,
                "from_mdspan: the accessor must give plain references through a plain pointer");
  typename V::array_layout layout;
  if constexpr (Mdspan::rank() > 0) {
    for (std::size_t d = 0; d < Mdspan::rank(); ++d) {
      layout.dimension[d] = span.extent(d);
      if constexpr (V::array_layout::type == LayoutType::Stride) layout.stride[d] = span.stride(d);
    }
  }
  return V(span.data_handle(), layout);
}

}  // namespace weft
