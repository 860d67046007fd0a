// The profile as text.
#pragma once

#include <string>

#include "profile/ledger.hpp"

namespace weft::detail::profile {

/// Regions, kernels, copies, memory and advice. Unless `all`, it leaves out what is minor, and says
/// how much that was.
std::string report(const Ledger& ledger, bool all);

}  // namespace weft::detail::profile
