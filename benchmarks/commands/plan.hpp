// From workloads to the cases of a session.
#pragma once

#include "framework/session.hpp"
#include "framework/text.hpp"
#include "runner.hpp"

namespace bench {

using Workloads = std::vector<Workload>;

/// The end of the help of a subcommand that takes lists.
inline constexpr const char* lists_help =
    "A LIST holds numbers and ranges, such as 1,3,9 or 1..8 or 0..1K:256 or 1..1M:x4, and every\n"
    "combination of the lists is measured. K, M, G and T are powers of 1024.";

/// Throws if the product of the lengths of lists exceeds max_cases.
void require_few(std::initializer_list<std::size_t> lengths);

/// The sizes in bytes of the scalars that --scalar lists; by default a double's.
std::vector<Index> real_scalars(const Arguments& arguments);

/// Throws unless the device has the memory and the scalars for each workload.
void require_fit(const Device& device, const Workloads& workloads);

Case case_of(const Device& device, const Workload& workload, const StopRule& rule);

/// Adds the workloads of each device that can run all of its own.
void plan(Session& session, const std::function<Workloads(const Device&)>& workloads_for);

}  // namespace bench
