// The arguments that give an OffsetView its bounds, and their checks.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <weft/base/array.hpp>
#include <weft/view.hpp>

namespace weft::detail {

template <class T>
concept IntegerList = std::is_same_v<T, std::initializer_list<typename T::value_type>>;

/// Integers of any types in braces, an Array, or a pair.
struct IndexList {
  std::int64_t at[max_rank] = {};
  int size = 0;

  IndexList() = default;
  template <IndexLike... N>
  WEFT_FUNCTION IndexList(N... numbers)
      : at{static_cast<std::int64_t>(numbers)...}, size(sizeof...(N)) {}
  template <class I, std::size_t N>
  WEFT_FUNCTION IndexList(const Array<I, N>& numbers) {
    for (const I& number : numbers) append(number);
  }
  template <IntegerList List>
  IndexList(const List& numbers) {
    for (const auto& number : numbers) append(number);
  }
  template <class Pair>
  requires(slice_kind<Pair> == SliceKind::Range) WEFT_FUNCTION IndexList(const Pair& pair)
      : IndexList(pair.first, pair.second) {}

 private:
  template <class I>
  WEFT_FUNCTION void append(I number) {
    if (size < max_rank) at[size] = static_cast<std::int64_t>(number);
    ++size;
  }
};

[[noreturn]] void throw_bad_index_count(const char* label, const char* what, int given, int rank);
[[noreturn]] void throw_bad_offsets(const char* label, int axis, std::int64_t begin,
                                    std::int64_t end);
[[noreturn]] void throw_outside_offsets(const char* label, int axis, std::int64_t from,
                                        std::int64_t to, std::int64_t begin, std::int64_t end);

/// The begins and ends of `max_rank` ranges {first, last}, of which `rank` must be given.
void split_ranges(const char* label, int rank, const IndexList* ranges, IndexList& begins,
                  IndexList& ends);

WEFT_INLINE_FUNCTION void require_count([[maybe_unused]] const char* label,
                                        [[maybe_unused]] const char* what, int given, int rank) {
  if (!checks_views_here() || given == rank) return;
  WEFT_IF_ON_HOST((throw_bad_index_count(label, what, given, rank);))
  WEFT_IF_ON_DEVICE((weft::abort("OffsetView: give one bound for each axis");))
}

/// The layout with the extents ends - begins.
template <class Layout>
WEFT_FUNCTION Layout layout_between(const char* label, int rank, const IndexList& begins,
                                    const IndexList& ends) {
  static_assert(Layout::is_extent_constructible,
                "OffsetView: bounds alone do not give strides; pass a LayoutStride and the begins");
  require_count(label, "begins", begins.size, rank);
  require_count(label, "ends", ends.size, rank);
  Layout layout;
  for (int d = 0; d < rank; ++d) {
    const std::int64_t begin = begins.at[d], end = ends.at[d];
    layout.dimension[d] = static_cast<std::size_t>(end) - static_cast<std::size_t>(begin);
    if (!checks_views_here() || (begin <= end && layout.dimension[d] <= INT64_MAX)) continue;
    WEFT_IF_ON_HOST((throw_bad_offsets(label, d, begin, end);))
    WEFT_IF_ON_DEVICE((weft::abort("OffsetView: an end is below its begin, or too far above");))
  }
  return layout;
}

/// Fails unless [from, to) lies within the bounds of that axis of an OffsetView.
template <class V>
WEFT_FUNCTION void require_offsets(const V& view, int axis, std::int64_t from, std::int64_t to) {
  const std::int64_t begin = view.begin(axis), end = view.end(axis);
  if (begin <= from && from <= to && to <= end) return;
#ifdef WEFT_ON_DEVICE
  ::printf("OffsetView '%s': [%lld, %lld) is outside [%lld, %lld) on axis %d\n",
           ViewAccess::owner(view.view()).label(), static_cast<long long>(from),
           static_cast<long long>(to), static_cast<long long>(begin), static_cast<long long>(end),
           axis);
  trap();
#else
  throw_outside_offsets(ViewAccess::owner(view.view()).label(), axis, from, to, begin, end);
#endif
}

}  // namespace weft::detail
