// Arrays that grow without moving.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/dynamic_view.hpp>

namespace Kokkos {

using weft::is_dynamic_view, weft::is_dynamic_view_v;
// A using-declaration names only the overloads before it.
using weft::create_mirror, weft::create_mirror_view, weft::create_mirror_view_and_copy;
using weft::deep_copy;

namespace Experimental {
using weft::DynamicView;
}

}  // namespace Kokkos
