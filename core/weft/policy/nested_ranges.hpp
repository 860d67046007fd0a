// Ranges that the threads of a team, the lanes of a thread, or both, share among themselves.
#pragma once

#include <utility>
#include <weft/policy/team_member.hpp>

namespace weft {
namespace detail {

/// Those among whom a nested range is shared.
template <class Member, bool Threads, bool Lanes>
struct Group {
  /// Neighbours on a GPU take neighbouring indices. A host thread takes one block of them.
  static constexpr bool interleaves = runs_on_gpu<Member>;
  const Member& member;

  WEFT_FORCEINLINE_FUNCTION int size() const {
    return (Threads ? member.team_size() : 1) * (Lanes ? member.lane_count() : 1);
  }
  WEFT_FORCEINLINE_FUNCTION int rank() const {
    return (Threads ? member.team_rank() : 0) * (Lanes ? member.lane_count() : 1) +
           (Lanes ? member.lane_rank() : 0);
  }

  /// As TeamMember's scan_threads.
  template <class T, class Join>
  WEFT_FORCEINLINE_FUNCTION void scan(T& value, T& before, const Join& join) const {
    if constexpr (Threads && Lanes) {
      T in_thread = before;
      member.scan_lanes(value, in_thread, join);
      member.scan_threads(value, before, join);
      join(before, in_thread);
    } else if constexpr (Threads) {
      member.scan_threads(value, before, join);
    } else {
      member.scan_lanes(value, before, join);
    }
  }

  /// A thread's lanes see each other's writes after a loop. A team's threads need a barrier.
  WEFT_FORCEINLINE_FUNCTION void finish() const {
    if constexpr (Lanes) member.lane_barrier();
  }

  /// Narrows [begin, end) to the caller's block.
  template <class Index>
  WEFT_FORCEINLINE_FUNCTION void take_block(Index& begin, Index& end) const {
    if (size() == 1 || end <= begin) return;
    const std::int64_t count = end - begin;
    end = static_cast<Index>(begin + count * (rank() + 1) / size());
    begin = static_cast<Index>(begin + count * rank() / size());
  }

  template <class Index, class Visit>
  WEFT_FORCEINLINE_FUNCTION void for_each(Index begin, Index end, const Visit& visit) const {
    if constexpr (interleaves) {
      using Wide = decltype(+begin);  // A char could not hold the step.
      for (Wide i = begin + rank(); i < end; i += size()) visit(static_cast<Index>(i));
    } else {
      take_block(begin, end);
      for (Index i = begin; i < end; ++i) visit(i);
    }
  }

  /// The same, for a reduction. Knowing the count lets a GPU's compiler put several loads in
  /// flight, which repays the division in a long loop of a whole team.
  template <class Index, class Visit>
  WEFT_FORCEINLINE_FUNCTION void for_each_counted(Index begin, Index end,
                                                  const Visit& visit) const {
    if constexpr (interleaves && Threads) {
      using Count = std::make_unsigned_t<decltype(+begin)>;
      const Count length = static_cast<Count>(end) - static_cast<Count>(begin);
      if (begin < end && length >= 16U * size()) {
        const Count count = (length - rank() - 1) / size() + 1,
                    first = static_cast<Count>(begin) + rank();
        for (Count k = 0; k < count; ++k) visit(static_cast<Index>(first + k * size()));
        return;
      }
    }
    for_each(begin, end, visit);
  }
};

/// Every nested range has a `group`; for_each(visit), over the caller's points; and the positions
/// [begin, end), which at(position, visit) turns into indices.
template <class G, class Index>
struct NestedRange {
  using nested_range = NestedRange;
  static constexpr int rank = 1;
  G group;
  Index begin, end;

  template <class Visit>
  WEFT_FORCEINLINE_FUNCTION void for_each(const Visit& visit) const {
    group.for_each(begin, end, visit);
  }
  template <class Visit>
  WEFT_FORCEINLINE_FUNCTION void at(Index position, const Visit& visit) const {
    visit(position);
  }
};

template <class Pattern, class Member, bool Threads, bool Lanes>
struct NestedBox {
  using nested_range = NestedBox;
  static constexpr int rank = Pattern::rank;
  static constexpr bool left = Pattern::outer_direction == Iterate::Default
                                   ? runs_on_gpu<Member>
                                   : Pattern::outer_direction == Iterate::Left;
  Group<Member, Threads, Lanes> group;
  int extent[rank];
  int begin = 0, end;

  template <class... N>
  WEFT_FUNCTION NestedBox(const Member& member, N... extents)
      : group{member},
        extent{static_cast<int>(extents)...},
        end((1 * ... * (static_cast<int>(extents) > 0 ? static_cast<int>(extents) : 0))) {
    static_assert(sizeof...(N) == rank, "give a nested box one extent for each axis of its Rank");
  }

  template <class Visit>
  WEFT_FORCEINLINE_FUNCTION void for_each(const Visit& visit) const {
    if constexpr (runs_on_gpu<Member>)
      group.for_each(begin, end, [&](int position) { at(position, visit); });
    else
      nest(visit);
  }

  template <class Visit, class... Faster>
  WEFT_FORCEINLINE_FUNCTION void at(unsigned position, const Visit& visit, Faster... faster) const {
    constexpr int depth = sizeof...(Faster);
    if constexpr (depth == rank) {
      visit(faster...);
    } else {
      const unsigned length = extent[left ? depth : rank - 1 - depth];
      const auto i = static_cast<int>(depth + 1 < rank ? position % length : position);
      if constexpr (left)
        at(position / length, visit, faster..., i);
      else
        at(position / length, visit, i, faster...);
    }
  }

 private:
  /// Plain loops, of which the threads share the outermost.
  template <class Visit, class... Slower>
  WEFT_FORCEINLINE_FUNCTION void nest(const Visit& visit, Slower... slower) const {
    constexpr int depth = sizeof...(Slower);
    if constexpr (depth == rank) {
      visit(slower...);
    } else {
      int first = 0, last = extent[left ? rank - 1 - depth : depth];
      if constexpr (depth == 0) group.take_block(first, last);
      for (int i = first; i < last; ++i) {
        if constexpr (left)
          nest(visit, i, slower...);
        else
          nest(visit, slower..., i);
      }
    }
  }
};

/// An integer, an enumerator or an integral constant, as the integer that it stands for.
template <class T>
using IntegerOf = std::conditional_t<std::is_integral_v<T>, T, decltype(+std::declval<T>())>;

/// A bound of a nested range. Beside an unsigned one, a negative one would wrap, and the loop be
/// skipped or endless. That fails: on a GPU, only under WEFT_CHECKED.
template <class Index, class Bound>
WEFT_FORCEINLINE_FUNCTION Index nested_bound(Bound bound) {
  if constexpr (std::is_unsigned_v<Index> && std::is_signed_v<Bound>) {
    if (checks_views_here() && bound < 0) {
      WEFT_IF_ON_HOST((throw_bound_too_wide("a nested range", bound, sizeof(Index), false);))
      WEFT_IF_ON_DEVICE((weft::abort("a nested range has a negative bound and an unsigned one");))
    }
  }
  return static_cast<Index>(bound);
}

}  // namespace detail

// Name##Range(member, count), Name##Range(member, begin, end) and Name##MDRange(member,
// extents...).
#define WEFT_DETAIL_NESTED_RANGES(Name, threads, lanes)                                    \
  template <detail::TeamHandle Member, class Begin, class End>                             \
  WEFT_FORCEINLINE_FUNCTION auto Name##Range(const Member& member, Begin begin, End end) { \
    using Index = std::common_type_t<detail::IntegerOf<Begin>, detail::IntegerOf<End>>;    \
    return detail::NestedRange<detail::Group<Member, threads, lanes>, Index>{              \
        {member}, detail::nested_bound<Index>(begin), detail::nested_bound<Index>(end)};   \
  }                                                                                        \
  template <detail::TeamHandle Member, class Count>                                        \
  WEFT_FORCEINLINE_FUNCTION auto Name##Range(const Member& member, Count count) {          \
    return weft::Name##Range(member, detail::IntegerOf<Count>(0), count);                  \
  }                                                                                        \
  template <class Pattern, class Member>                                                   \
  struct Name##MDRange : detail::NestedBox<Pattern, Member, threads, lanes> {              \
    using detail::NestedBox<Pattern, Member, threads, lanes>::NestedBox;                   \
  };                                                                                       \
  template <detail::TeamHandle Member, class... N>                                         \
  WEFT_DETAIL_GUIDE Name##MDRange(const Member&, N...)->Name##MDRange<Rank<sizeof...(N)>, Member>

/// Shared among the team's threads. Each lane of a thread runs that thread's part.
WEFT_DETAIL_NESTED_RANGES(TeamThread, true, false);
/// Shared among the calling thread's lanes.
WEFT_DETAIL_NESTED_RANGES(ThreadVector, false, true);
/// Shared among all lanes of the team.
WEFT_DETAIL_NESTED_RANGES(TeamVector, true, true);

#undef WEFT_DETAIL_NESTED_RANGES

}  // namespace weft
