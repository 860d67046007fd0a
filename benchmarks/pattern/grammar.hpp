// Spatter's grammar for lists of indices.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/numbers.hpp"

namespace bench::pattern {

/// The most entries of one list.
inline constexpr Index max_entries = Index{1} << 24;

struct List {
  std::vector<Index> entries;
  std::optional<Index> delta;  ///< If the generator sets one.
  std::string text;            ///< The generator, or the first entries and a hash of all.
};

/// Reads UNIFORM:L:S[:D|:NR], MS1:L:positions:gaps, LAPLACIAN:dim:order:n, or numbers joined by
/// commas. Throws, naming the `place`, for other text, and before it builds a list past the limit.
List parse_pattern(const std::string& place, const std::string& text);

/// Requires: at most max_entries.
List list_of(std::vector<Index> entries);

/// The start of a user's text, in quotes and on one line, for a message.
std::string excerpt(const std::string& text);

}  // namespace bench::pattern
