// What a View's layout can express and that of another library cannot: padding, and repeats.
#pragma once

#include <weft/view/view.hpp>

namespace weft::detail {

[[noreturn]] void throw_padded(const char* operation, const ViewInfo& view);
[[noreturn]] void throw_repeats(const ViewInfo& view);

/// Requires: the layout is Left or Right.
template <class V>
WEFT_FUNCTION void require_unpadded([[maybe_unused]] const char* operation, const V& view) {
  if (!checks_views_here() || view.span_is_contiguous()) return;
  WEFT_IF_ON_DEVICE((weft::abort("the View is padded, so only LayoutStride can describe it");))
  WEFT_IF_ON_HOST((throw_padded(operation, info_of(view));))
}

/// V with the layout that a caller named, or with its own for void.
template <class Layout, class V>
using InLayout = View<typename V::data_type,
                      std::conditional_t<std::is_void_v<Layout>, typename V::array_layout, Layout>,
                      typename V::device_type, typename V::memory_traits>;

}  // namespace weft::detail
