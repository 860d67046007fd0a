// The host's copy of one box of short runs.
#pragma once

#include "copy/host_matrix.hpp"
#include "copy/host_prefetch.hpp"

namespace weft::detail::copy {

/// Changes the bytes of the destination's runs and no others. It keeps the prefetcher, if any, in
/// step.
void move_box(const Matrix& matrix, std::byte* to, const std::byte* from, Prefetcher* ahead);

}  // namespace weft::detail::copy
