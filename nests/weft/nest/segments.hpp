// A segment is what an axis runs over. It has a length, and an index at each position below that.
#pragma once

#include <cstdint>
#include <weft/policy/loop.hpp>
#include <weft/view/view.hpp>

namespace weft::detail::nests {

/// The indices from `begin` by `step` that lie before `end`. Throws Error if the step is 0 or leads
/// away from the end, or if the distance exceeds `most`.
std::int64_t count_steps(std::int64_t begin, std::int64_t end, std::int64_t step,
                         std::int64_t most);

/// An axis counts in int if that holds the types of its bounds.
template <class... Bound>
using IndexFor =
    std::conditional_t<(std::is_same_v<decltype(+Bound()), int> && ...), int, std::int64_t>;

template <class Index>
struct Range {
  Index begin, length;
  WEFT_FORCEINLINE_FUNCTION Index operator[](Index position) const { return begin + position; }
};

template <class Index>
struct SteppedRange {
  Index begin, length, step;
  WEFT_FORCEINLINE_FUNCTION Index operator[](Index position) const {
    return begin + position * step;
  }
};

template <class V>
struct List {
  V indices;
  std::int64_t length;
  WEFT_FORCEINLINE_FUNCTION typename V::non_const_value_type operator[](std::int64_t at) const {
    return indices(at);
  }
};

template <class Segment, class Space>
inline constexpr bool is_readable_in = true;
template <class V, class Space>
inline constexpr bool is_readable_in<List<V>, Space> =
    SpaceAccessibility<Space, typename V::memory_space>::accessible;

}  // namespace weft::detail::nests

namespace weft::nest {

/// From `begin` by `step`, which may be negative, up to but without `end`.
template <detail::IndexLike Begin, detail::IndexLike End, detail::IndexLike Step>
auto range(Begin begin, End end, Step step) {
  using Index = detail::nests::IndexFor<Begin, End, Step>;
  const auto first = detail::checked_bound<Index>("nest::range", begin);
  const auto stride = detail::checked_bound<Index>("nest::range", step);
  const auto length =
      detail::nests::count_steps(first, detail::checked_bound<Index>("nest::range", end), stride,
                                 std::numeric_limits<Index>::max());
  return detail::nests::SteppedRange<Index>{first, static_cast<Index>(length), stride};
}

template <detail::IndexLike Begin, detail::IndexLike End>
auto range(Begin begin, End end) {
  const auto stepped = nest::range(begin, end, 1);
  return detail::nests::Range<decltype(stepped.begin)>{stepped.begin, stepped.length};
}

}  // namespace weft::nest

namespace weft::detail::nests {

template <class Index>
Range<Index> as_segment(const Range<Index>& range) {
  return range;
}
template <class Index>
SteppedRange<Index> as_segment(const SteppedRange<Index>& range) {
  return range;
}
template <class T>
auto as_segment(const T& given) {
  if constexpr (is_view_v<T>) {
    static_assert(T::rank() == 1, "nest: a list of indices is a View of rank 1");
    return List<T>{given, static_cast<std::int64_t>(given.extent(0))};
  } else {
    static_assert(IndexLike<T>, "nest: give an axis a count, a nest::range or a View of indices");
    return nest::range(0, given);
  }
}

}  // namespace weft::detail::nests
