// The host's copy of one box of short runs.
#pragma once

#include "copy/host_matrix.hpp"
#include "copy/host_traffic.hpp"

namespace weft::detail::copy {

/// Changes the bytes of the destination's runs and no others. It keeps the traffic, if any, in
/// step.
void move_box(const Matrix& matrix, std::byte* to, const std::byte* from, Traffic* traffic);

}  // namespace weft::detail::copy
