// Checks a View of indices or counts before a kernel relies on them.
#pragma once

#include <cstdint>
#include <weft/dispatch/parallel_reduce.hpp>
#include <weft/view.hpp>

namespace weft::detail {

[[noreturn]] void throw_bad_index(const char* operation, const char* label, std::int64_t position,
                                  std::int64_t value, std::uint64_t limit);

/// A limit that only negative numbers break.
inline constexpr std::uint64_t no_limit = INT64_MAX;

template <class Indices>
struct FindBadIndex {
  Indices indices;
  std::uint64_t limit;

  WEFT_FUNCTION void operator()(std::int64_t i, std::int64_t& first) const {
    const auto index = static_cast<std::int64_t>(indices(i));
    const std::int64_t bad = static_cast<std::uint64_t>(index) < limit ? INT64_MAX : i;
    first = bad < first ? bad : first;
  }
};

/// Throws Error, naming the first that is not, unless each element is in [0, limit). It waits for
/// the instance.
template <class Space, class Indices>
void require_indices_below(const char* operation, const Space& space, const Indices& indices,
                           std::uint64_t limit) {
  std::int64_t first = 0;
  weft::parallel_reduce(operation, RangePolicy<Space>(space, 0, indices.extent(0)),
                        FindBadIndex<Indices>{indices, limit}, Min<std::int64_t>(first));
  if (first == INT64_MAX) return;
  typename Indices::non_const_value_type value{};
  weft::deep_copy(value, weft::subview(indices, first));
  throw_bad_index(operation, ViewAccess::owner(indices).label(), first,
                  static_cast<std::int64_t>(value), limit);
}

}  // namespace weft::detail
