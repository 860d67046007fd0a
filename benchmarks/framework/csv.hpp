// Results as comma-separated values.
#pragma once

#include "framework/results.hpp"

namespace bench {

/// Text as a cell that a spreadsheet leaves as text: whatever it could take for a formula, a
/// number, a date or a truth value gets an apostrophe in front.
std::string csv_text(const std::string& text);

/// A header, and one row for each result, with a column for every parameter that any of them has.
std::string to_csv(const Results& results);

}  // namespace bench
