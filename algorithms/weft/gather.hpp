// gather and scatter: copies along axis 0 that go through a View of indices.
#pragma once

#include <weft/view_kinds/index_check.hpp>

namespace weft {

struct TrustIndices_t {};
/// As the last argument of gather or scatter: the caller promises that each index is in bounds.
inline constexpr TrustIndices_t TrustIndices{};

namespace detail {

/// Throws Error unless `listed` has one row for each index, and rows of the shape of `indexed`'s.
void require_rows_match(const char* operation, const ViewInfo& listed, const ViewInfo& indexed,
                        const ViewInfo& indices);
[[noreturn]] void throw_rows_overlap(const char* operation, const ViewInfo& dst,
                                     const ViewInfo& src);

template <class V>
using ReadOnly =
    View<typename V::const_data_type, typename V::array_layout, typename V::device_type>;

/// The View's elements, or a copy of them if writing to dst would change them.
template <class Space, class V>
ReadOnly<V> apart_from(const char* operation, const Space& space, const ViewInfo& dst,
                       const V& view) {
  const ViewInfo info = info_of(view);
  if (!dst.layout.overlaps(info.layout)) return view;
  if (!std::is_trivially_copyable_v<typename V::value_type>)
    throw_rows_overlap(operation, dst, info);
  const Staging staged(info, info.memory, alignof(typename V::value_type), executor_of(space));
  const PhysicalLayout& copy = staged.view.layout;
  return ViewAccess::assemble<ReadOnly<V>>(static_cast<typename V::const_value_type*>(copy.data),
                                           copy.extent, copy.stride, staged.owner);
}

template <bool Gathers, class Dst, class Src, class Indices>
struct IndexedCopy {
  Dst dst;
  Src src;
  Indices indices;

  template <class... Rest>
  WEFT_FUNCTION void operator()(std::int64_t i, Rest... rest) const {
    const auto index = static_cast<std::int64_t>(indices(i));
    dst(Gathers ? i : index, rest...) = src(Gathers ? index : i, rest...);
  }
};

template <bool Gathers, bool Trusted, class Space, class Dst, class Src, class Indices>
void move_rows(const Space& space, const Dst& dst, const Src& src, const Indices& indices) {
  constexpr int rank = Dst::dimension::rank;
  static_assert(rank > 0 && rank == Src::dimension::rank && Indices::dimension::rank == 1 &&
                    std::is_integral_v<typename Indices::value_type> &&
                    !std::is_const_v<typename Dst::value_type>,
                "gather and scatter take a writable destination, a source of the same rank, and "
                "integer indices of rank 1, in that order");
  static_assert(SpaceAccessibility<Space, typename Dst::memory_space>::accessible &&
                    SpaceAccessibility<Space, typename Src::memory_space>::accessible &&
                    SpaceAccessibility<Space, typename Indices::memory_space>::accessible,
                "gather and scatter: the execution space must be able to access all three Views");
  const char* const name = Gathers ? "gather" : "scatter";
  const ViewInfo to = info_of(dst), from = info_of(src);
  const ViewInfo &listed = Gathers ? to : from, &indexed = Gathers ? from : to;
  require_rows_match(name, listed, indexed, info_of(indices));
  if constexpr (!Trusted || checked)
    require_indices_below(name, space, indices, indexed.layout.extent[0]);

  const IndexedCopy<Gathers, Dst, ReadOnly<Src>, ReadOnly<Indices>> body{
      dst, apart_from(name, space, to, src), apart_from(name, space, to, indices)};
  if constexpr (rank == 1) {
    dispatch_for(name, RangePolicy<Space>(space, 0, indices.extent(0)), body);
  } else {
    // The side that is walked in order decides the order.
    constexpr LayoutType type = std::conditional_t<Gathers, Dst, Src>::array_layout::type;
    constexpr Iterate order = type == LayoutType::Left    ? Iterate::Left
                              : type == LayoutType::Right ? Iterate::Right
                                                          : Iterate::Default;
    Array<std::int64_t, rank> lower{}, upper{};
    for (int d = 0; d < rank; ++d) upper[d] = static_cast<std::int64_t>(listed.layout.extent[d]);
    dispatch_for(name, MDRangePolicy<Space, Rank<rank, order, order>>(space, lower, upper), body);
  }
}

template <bool Gathers, bool Trusted, class Dst, class Src, class Indices>
void move_rows_and_wait(const Dst& dst, const Src& src, const Indices& indices) {
  fence_all();
  const auto space = instance_near<typename Dst::execution_space>(dst.data());
  move_rows<Gathers, Trusted>(space, dst, src, indices);
  space.fence();
}

template <class T>
concept AnyView = is_view_v<T>;
template <class T>
concept Trust = std::is_same_v<T, TrustIndices_t>;

}  // namespace detail

// Both read what src and the indices held before the call, even if dst overlaps them. Shapes that
// do not fit, or an index out of bounds, throw Error and change nothing.
//
// With no instance, each waits for all earlier work, and returns when done. With one, it is ordered
// on that instance, and waits for it only to check the indices, which TrustIndices skips.

/// Ensures: dst(i, j...) == src(indices(i), j...), for each i.
template <detail::AnyView Dst, detail::AnyView Src, detail::AnyView Indices, detail::Trust... T>
void gather(const Dst& dst, const Src& src, const Indices& indices, T... /*trust*/) {
  detail::move_rows_and_wait<true, (sizeof...(T) > 0)>(dst, src, indices);
}
template <detail::Instance Space, detail::AnyView Dst, detail::AnyView Src, detail::AnyView Indices,
          detail::Trust... T>
void gather(const Space& space, const Dst& dst, const Src& src, const Indices& indices,
            T... /*trust*/) {
  detail::move_rows<true, (sizeof...(T) > 0)>(space, dst, src, indices);
}

/// Requires: no index repeats, or dst is Atomic; each element then gets one of its candidates.
/// Ensures:  dst(indices(i), j...) == src(i, j...), for each i; the other rows keep their values.
template <detail::AnyView Dst, detail::AnyView Src, detail::AnyView Indices, detail::Trust... T>
void scatter(const Dst& dst, const Src& src, const Indices& indices, T... /*trust*/) {
  detail::move_rows_and_wait<false, (sizeof...(T) > 0)>(dst, src, indices);
}
template <detail::Instance Space, detail::AnyView Dst, detail::AnyView Src, detail::AnyView Indices,
          detail::Trust... T>
void scatter(const Space& space, const Dst& dst, const Src& src, const Indices& indices,
             T... /*trust*/) {
  detail::move_rows<false, (sizeof...(T) > 0)>(space, dst, src, indices);
}

}  // namespace weft
