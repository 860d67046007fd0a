// What tells one measured case from another, for matching results and for naming them.
#pragma once

#include "framework/results.hpp"

namespace bench::analysis {

using Names = std::vector<std::string>;

/// The parameters, and "cache=cold" if that was so, less those that are `ignored`.
std::vector<Parameter> settings_of(const Result& result, const Names& ignored = {});

/// Such as "elements=1024 stride=2".
std::string describe(const std::vector<Parameter>& settings);

/// A key for each result, equal for equal cases on any device. A case that is repeated on a device
/// gets another key each time, so that the n-th of one file matches the n-th of another.
std::vector<std::string> keys_of(const std::vector<const Result*>& results,
                                 const Names& ignored = {});

/// The same for one result, repeated or not.
std::string key_of(const Result& result, const Names& ignored = {});

}  // namespace bench::analysis
