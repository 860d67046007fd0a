// Views whose indices need not start at 0.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/offset_view.hpp>

namespace Kokkos {

// A using-declaration names only the overloads before it.
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy;
using weft::deep_copy, weft::subview;

namespace Experimental {

using weft::is_offset_view, weft::is_offset_view_v, weft::OffsetView, weft::subview;
using index_list_type = std::initializer_list<std::int64_t>;

}  // namespace Experimental
}  // namespace Kokkos
