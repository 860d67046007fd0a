// Numbers as they are typed: with suffixes, in lists and in ranges. Each function throws for any
// other text, with a message that starts with `name`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

using Index = std::int64_t;

/// A whole number, such as 1000, 1e6 or 1.5G. K, M, G and T, also as Ki or KiB, are powers of 1024.
Index parse_integer(const std::string& name, const std::string& text);

/// A finite decimal number of at least 0.
double parse_real(const std::string& name, const std::string& text);

inline constexpr std::size_t max_list_length = 10'000;

/// Numbers and ranges, joined by commas: "1,2,4", "1..8", "0..1K:256" or "1..1M:x4". A range never
/// passes its end.
std::vector<Index> parse_list(const std::string& name, const std::string& text);

}  // namespace bench
