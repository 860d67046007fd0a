// Views, and all that makes, cuts and copies them.
#pragma once

#include <weft/crs.hpp>
#include <weft/local_deep_copy.hpp>
#include <weft/weft.hpp>

namespace Kokkos {

using weft::Aligned, weft::Atomic, weft::RandomAccess, weft::Restrict, weft::Unmanaged;
using weft::ALL, weft::ALL_t, weft::subview, weft::Subview;
using weft::AllowPadding, weft::SequentialHostInit, weft::WithoutInitializing;
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy;
using weft::deep_copy, weft::realloc, weft::resize, weft::view_alloc, weft::view_wrap;
using weft::is_always_assignable, weft::is_always_assignable_v, weft::is_assignable;
using weft::is_array_layout, weft::is_memory_traits, weft::is_view;
using weft::is_array_layout_v, weft::is_memory_traits_v, weft::is_view_v;
using weft::LayoutLeft, weft::LayoutRight, weft::LayoutStride, weft::View, weft::ViewTraits;
using weft::MemoryRandomAccess, weft::MemoryTraits, weft::MemoryTraitsFlags, weft::MemoryUnmanaged;

using weft::count_and_fill_crs, weft::Crs, weft::transpose_crs;
using weft::get_crs_row_map_from_counts, weft::get_crs_transpose_counts;

namespace Experimental {
using weft::local_deep_copy;
}

using MemoryManaged = MemoryTraits<0>;

/// The same as view_alloc(WithoutInitializing, label).
struct ViewAllocateWithoutInitializing : decltype(view_alloc(WithoutInitializing)) {
  explicit ViewAllocateWithoutInitializing(const std::string& name = "") { label = name; }
};

template <class DataType, class... Properties>
WEFT_FUNCTION constexpr std::size_t rank(const View<DataType, Properties...>& /*view*/) {
  return View<DataType, Properties...>::rank();
}

// Not part of Kokkos's interface, but programs have had no other way to name these types.
namespace Impl {
using weft::ALL_t, weft::AllowPadding_t, weft::WithoutInitializing_t;

template <class T>
struct CommonValue : weft::detail::IgnoredOption {
  using value_type = T;
  using data_type = T;
  using scalar_array_type = T;
};
}  // namespace Impl

/// Names the type that holds the values of all these Views. view_alloc takes it too, and needs
/// nothing of it, since no element has a hidden extent.
template <class... Views>
WEFT_FUNCTION auto common_view_alloc_prop(const Views&... /*views*/) {
  return Impl::CommonValue<std::common_type_t<typename Views::value_type...>>();
}

}  // namespace Kokkos

template <>
inline constexpr bool weft::detail::is_alloc_options<Kokkos::ViewAllocateWithoutInitializing> =
    true;
