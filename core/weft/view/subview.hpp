// subview: a View of part of another, with no copy.
#pragma once

#include <cstddef>
#include <utility>
#include <weft/view/view.hpp>

namespace weft {

/// The slice that keeps a whole axis.
struct ALL_t {
  WEFT_FUNCTION constexpr ALL_t operator()() const { return {}; }
  WEFT_FUNCTION constexpr bool operator==(const ALL_t&) const { return true; }
};
#ifdef WEFT_ON_DEVICE
__device__ constexpr ALL_t ALL{};
#else
inline constexpr ALL_t ALL{};
#endif

/// The slice that keeps the indices begin, begin + step, ... that are below end.
/// Requires: step >= 1, since no stride is negative.
/// Ensures:  &subview(v, Slice{begin, end, step})(i) == &v(begin + i * step).
struct Slice {
  std::ptrdiff_t begin, end, step;

  template <detail::IndexLike Begin, detail::IndexLike End, detail::IndexLike Step = int>
  WEFT_FUNCTION constexpr Slice(Begin from, End to, Step by = 1)
      : begin(static_cast<std::ptrdiff_t>(from)),
        end(static_cast<std::ptrdiff_t>(to)),
        step(static_cast<std::ptrdiff_t>(by)) {}
};

namespace detail {

enum class SliceKind : char { Index, Range, Stepped, All, Invalid };

template <class S>
inline constexpr SliceKind slice_kind = IndexLike<S>               ? SliceKind::Index
                                        : std::is_same_v<S, ALL_t> ? SliceKind::All
                                                                   : requires(S s) {
  s.second - s.first;
}
? SliceKind::Range : SliceKind::Invalid;
template <>
inline constexpr SliceKind slice_kind<Slice> = SliceKind::Stepped;

[[noreturn]] void throw_bad_step(const char* label, int axis, std::ptrdiff_t step);

/// What the kinds of the slices say of a subview's type.
struct SubviewPlan {
  int rank = 0;
  int dynamic = 0;          ///< Whole axes with static extents stay static, if they come last.
  int axis[max_rank] = {};  ///< The source's axis for each of the subview's.
  bool dense = false;       ///< Whether the source's Left or Right layout describes it too.
};

/// Taken fastest first, the axes of a dense subview are: the source's fastest; then, after any
/// that an index drops (the pitch steps over them), a run of neighbours, all whole but the last.
/// Only the pitch can take a step.
template <SliceKind... Kinds>
constexpr SubviewPlan plan_subview(LayoutType type, int source_dynamic) {
  constexpr int source_rank = sizeof...(Kinds);
  const SliceKind kind[] = {Kinds..., SliceKind::Index};
  SubviewPlan plan;
  for (int d = 0; d < source_rank; ++d) {
    if (kind[d] == SliceKind::Index) continue;
    plan.axis[plan.rank++] = d;
    if (kind[d] != SliceKind::All || d < source_dynamic) plan.dynamic = plan.rank;
  }
  if (type == LayoutType::Stride) return plan;

  const bool left = type == LayoutType::Left;
  const int step = left ? 1 : -1;
  const auto nth = [&](int n) { return plan.axis[left ? n : plan.rank - 1 - n]; };
  plan.dense = plan.rank == 0 || nth(0) == (left ? 0 : source_rank - 1);
  for (int n = 2; n < plan.rank; ++n)
    plan.dense = plan.dense && nth(n) == nth(n - 1) + step && kind[nth(n - 1)] == SliceKind::All;
  for (int n = 0; n < plan.rank; ++n)
    if (n != 1 && kind[nth(n)] == SliceKind::Stepped) plan.dense = false;
  const bool static_pitch = plan.rank >= 2 && (left ? 0 : plan.rank - 2) >= plan.dynamic;
  if (static_pitch && nth(1) != nth(0) + step) plan.dense = false;
  return plan;
}

template <class Traits, SliceKind... Kinds>
struct SubviewOf {
  using Source = typename Traits::dimension;
  static constexpr SubviewPlan plan =
      plan_subview<Kinds...>(Traits::array_layout::type, Source::rank_dynamic);

  template <std::size_t... N>
  static auto shape(std::index_sequence<N...>)
      -> Shape<plan.dynamic, Source::static_extent(plan.axis[plan.dynamic + N])...>;

  using type =
      View<DataTypeOf<typename Traits::value_type,
                      decltype(shape(std::make_index_sequence<plan.rank - plan.dynamic>()))>,
           std::conditional_t<plan.dense, typename Traits::array_layout, LayoutStride>,
           typename Traits::device_type,
           MemoryTraits<Traits::memory_traits::flags & ~unsigned{Aligned}>>;
};

/// Collects a subview's extents, strides and offset, one slice at a time.
struct Slicer {
  std::size_t extents[max_rank + 1] = {}, strides[max_rank + 1] = {};
  std::ptrdiff_t offset = 0;
  int axis = 0, kept = 0;
  int bad_axis = -1;
  std::ptrdiff_t bad_begin = 0, bad_end = 0;
  bool empty = false;

  template <class V, class S>
  WEFT_FORCEINLINE_FUNCTION void take(const V& view, const S& slice) {
    const auto extent = static_cast<std::ptrdiff_t>(view.extent(axis));
    std::ptrdiff_t begin = 0, end = extent;
    if constexpr (slice_kind<S> == SliceKind::Index) {
      begin = static_cast<std::ptrdiff_t>(slice);
      end = begin + 1;
    } else if constexpr (slice_kind<S> == SliceKind::Range) {
      begin = static_cast<std::ptrdiff_t>(slice.first);
      end = static_cast<std::ptrdiff_t>(slice.second);
    } else if constexpr (slice_kind<S> == SliceKind::Stepped) {
      begin = slice.begin;
      end = slice.end;
    }
    if (begin < 0 || end < begin || end > extent) bad_axis = axis, bad_begin = begin, bad_end = end;
    empty = empty || begin == end;
    offset += begin * static_cast<std::ptrdiff_t>(view.stride(axis));
    if constexpr (slice_kind<S> != SliceKind::Index) {
      extents[kept] = static_cast<std::size_t>(end - begin);
      strides[kept++] = view.stride(axis);
    }
    if constexpr (slice_kind<S> == SliceKind::Stepped) take_step(view, slice.step);
    ++axis;
  }

  /// Thins out the axis that was kept last.
  template <class V>
  WEFT_FORCEINLINE_FUNCTION void take_step([[maybe_unused]] const V& view, std::ptrdiff_t step) {
    if (checks_views_here() && step < 1) {
      WEFT_IF_ON_HOST((throw_bad_step(ViewAccess::owner(view).label(), axis, step);))
      WEFT_IF_ON_DEVICE((weft::abort("subview: the step of a Slice must be at least 1");))
    }
    std::size_t& extent = extents[kept - 1];
    if (extent > 0) extent = (extent - 1) / static_cast<std::size_t>(step) + 1;
    if (extent > 1) strides[kept - 1] *= static_cast<std::size_t>(step);
  }
};

}  // namespace detail

/// The type of subview(View, Slices...).
template <class View, class... Slices>
using Subview =
    typename detail::SubviewOf<typename View::traits,
                               detail::slice_kind<std::remove_cvref_t<Slices>>...>::type;

/// Each slice is an index, which drops its axis; a pair, for [first, second); a Slice; or ALL. The
/// result shares ownership, and keeps a Left or Right layout wherever the slices' kinds prove it.
/// Slices out of bounds fail, unless the result is empty; in a kernel, only under WEFT_CHECKED.
template <class DataType, class... Properties, class... Slices>
WEFT_FORCEINLINE_FUNCTION auto subview(const View<DataType, Properties...>& view,
                                       Slices... slices) {
  using Source = View<DataType, Properties...>;
  static_assert(sizeof...(Slices) == Source::dimension::rank,
                "subview: give one slice for each axis");
  static_assert(((detail::slice_kind<Slices> != detail::SliceKind::Invalid) && ...),
                "subview: a slice is an integer, a pair of integers, a Slice or ALL");
  if constexpr (sizeof...(Slices) == Source::dimension::rank &&
                ((detail::slice_kind<Slices> != detail::SliceKind::Invalid) && ...)) {
    detail::Slicer slicer;
    (slicer.take(view, slices), ...);

    const detail::Shared& owner = detail::ViewAccess::owner(view);
    if (detail::checks_views_here() && (detail::checked || !owner.is_borrowed()) &&
        slicer.bad_axis >= 0 && (!slicer.empty || slicer.bad_end < slicer.bad_begin))
      detail::fail_slice(detail::info_of(view), slicer.bad_axis, slicer.bad_begin, slicer.bad_end);
    return detail::ViewAccess::assemble<Subview<Source, Slices...>>(
        view.data() + slicer.offset, slicer.extents, slicer.strides, owner);
  } else {
    return view;
  }
}

}  // namespace weft
