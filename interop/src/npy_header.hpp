// All of a .npy file that comes before its elements.
#pragma once

#include <string_view>
#include <weft/npy.hpp>

#include "files.hpp"

namespace weft::detail {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

/// The same extents, with no gaps and no data, in Fortran's order or in C's.
PhysicalLayout in_file_order(PhysicalLayout layout, bool fortran);

/// As Python writes it: "(3, 4)" or "(3,)".
std::string shape_text(const PhysicalLayout& layout);

/// Leaves the file at its first element. The bytes of all elements fit a ptrdiff_t.
NpyHeader read_header(InputFile& file);

std::string encode_header(const NpyHeader& header);

}  // namespace weft::detail
