#include "pattern/request.hpp"

#include <algorithm>
#include <unordered_map>

#include "framework/text.hpp"

namespace bench::pattern {
namespace {

/// Numbers the 4 KiB pages in the order in which the entries first touch them.
void compress_pages(std::vector<Index>& entries) {
  constexpr Index page = 512;
  std::unordered_map<Index, Index> numbers;
  for (Index& entry : entries) {
    const auto next = static_cast<Index>(numbers.size());
    entry = numbers.try_emplace(entry / page, next).first->second * page + entry % page;
  }
}

void require_inner_fits(const Sparse& side, const char* key) {
  const Index largest = *std::max_element(side.inner.begin(), side.inner.end());
  if (largest >= static_cast<Index>(side.list.size())) {
    fail(key, " holds ", largest, ", but its entries are places in pattern, whose last is ",
         side.list.size() - 1);
  }
}

}  // namespace

Index Request::entries() const {
  return static_cast<Index>(pattern.entries.size() + gather.entries.size() +
                            scatter.entries.size());
}

Pattern resolve(const std::string& place, const Request& request, Index suite_size,
                bool compress) try {
  // Spatter's choice: two arrays for each entry of the suite stay below 65 GB in all.
  const Index boundary =
      request.boundary > 0 ? request.boundary : (65'000'000'000 - 1) / 8 / suite_size / 2;
  const auto prepare = [&](const ListSetting& setting) {
    std::vector<Index> entries = (request.*setting.member).entries;
    if (entries.empty()) fail("the kernel ", name_of(request.kernel), " needs a ", setting.key);
    if (request.size > static_cast<Index>(entries.size())) {
      fail("pattern-size is ", request.size, ", but ", setting.key, " has only ", entries.size());
    }
    if (request.size > 0) entries.resize(request.size);
    for (Index& entry : entries) entry %= boundary;
    if (compress) compress_pages(entries);
    return entries;
  };
  const auto& [outer, gather, scatter] = list_settings;

  Pattern pattern;
  pattern.kernel = request.kernel;
  pattern.count = request.count;
  pattern.wrap = request.wrap;
  switch (request.kernel) {
    case Kernel::Gather:
      pattern.source = {prepare(outer), {}, request.delta};
      break;
    case Kernel::Scatter:
      pattern.target = {prepare(outer), {}, request.delta};
      break;
    case Kernel::GatherScatter:
      pattern.source = {prepare(gather), {}, request.delta_gather};
      pattern.target = {prepare(scatter), {}, request.delta_scatter};
      if (pattern.source.slots() != pattern.target.slots()) {
        fail("gs needs lists of one length, but pattern-gather has ", pattern.source.slots(),
             " and pattern-scatter ", pattern.target.slots());
      }
      break;
    case Kernel::MultiGather:
      pattern.source = {prepare(outer), prepare(gather), request.delta};
      require_inner_fits(pattern.source, gather.key);
      break;
    case Kernel::MultiScatter:
      pattern.target = {prepare(outer), prepare(scatter), request.delta};
      require_inner_fits(pattern.target, scatter.key);
      break;
  }
  if (pattern.bytes() > max_bytes_moved) {
    fail("a count of ", pattern.count, " moves more than the limit of ",
         binary_size(max_bytes_moved), " in one run");
  }
  return pattern;
} catch (const std::runtime_error& error) {
  fail(place, ": ", error.what());
}

std::vector<Parameter> parameters_of(const Request& request, const Pattern& pattern) {
  const auto& [outer, gather, scatter] = list_settings;
  const bool both = request.kernel == Kernel::GatherScatter;
  std::vector<Parameter> all;
  if (!both) all.push_back({outer.key, request.pattern.text});
  if (both || !pattern.source.inner.empty()) all.push_back({gather.key, request.gather.text});
  if (both || !pattern.target.inner.empty()) all.push_back({scatter.key, request.scatter.text});
  all.push_back({"slots", pattern.slots()});
  if (both) {
    all.push_back({"delta-gather", request.delta_gather});
    all.push_back({"delta-scatter", request.delta_scatter});
  } else {
    all.push_back({"delta", request.delta});
    all.push_back({"wrap", request.wrap});
  }
  all.push_back({"count", request.count});
  if (request.boundary > 0) all.push_back({"boundary", request.boundary});
  return all;
}

}  // namespace bench::pattern
