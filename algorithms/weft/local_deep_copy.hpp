// local_deep_copy: deep_copy inside a kernel, by one thread or by a team.
#pragma once

#include <weft/dispatch/nested_loops.hpp>
#include <weft/view.hpp>

namespace weft {
namespace detail {

/// Shares positions among the threads and lanes of a team, between two barriers.
template <class Member>
struct ByTeam {
  const Member& team;

  template <class Visit>
  WEFT_FUNCTION void operator()(std::int64_t count, const Visit& visit) const {
    team.team_barrier();
    weft::parallel_for(weft::TeamVectorRange(team, count), visit);
    team.team_barrier();
  }
  /// Whether the neighbours of a position are left to other threads.
  static constexpr bool interleaves = runs_on_gpu<Member>;
  WEFT_FUNCTION int size() const { return team.team_size(); }
};

struct ByCaller {
  template <class Visit>
  WEFT_FUNCTION void operator()(std::int64_t count, const Visit& visit) const {
    for (std::int64_t i = 0; i < count; ++i) visit(i);
  }
  static constexpr bool interleaves = false;
  WEFT_FUNCTION int size() const { return 1; }
};

/// Calls visit(offset in a, offset in b) for each element of two Views of one shape.
template <class Workers, class A, class B, class Visit>
WEFT_FUNCTION void for_each_offset(const Workers& workers, const A& a, const B& b,
                                   const Visit& visit) {
  constexpr int rank = A::dimension::rank, last = rank > 0 ? rank - 1 : 0;
  constexpr bool dense = A::array_layout::type != LayoutType::Stride;
  constexpr bool alike = dense && A::array_layout::type == B::array_layout::type;
  const auto size = static_cast<std::int64_t>(a.size());
  if (rank == 0 || size == 0 || (alike && a.span_is_contiguous() && b.span_is_contiguous()))
    return workers(size, [&](std::int64_t i) { visit(i, i); });

  const bool left =
      dense ? A::array_layout::type == LayoutType::Left : a.stride(0) < a.stride(last);
  const int fastest = left ? 0 : last;
  // Finding a position takes divisions, so a thread takes whole rows where there are enough.
  const auto row = static_cast<std::int64_t>(a.extent(fastest));
  const std::int64_t run = !Workers::interleaves && size / row >= workers.size() ? row : 1;
  workers(size / run, [&](std::int64_t turn) {
    std::size_t rest = turn, in_a = 0, in_b = 0;
    for (int n = 0; n < rank; ++n) {
      if (n == 0 && run > 1) continue;
      const int d = left ? n : rank - 1 - n;
      const std::size_t i = n + 1 < rank ? rest % a.extent(d) : rest;
      rest /= a.extent(d);
      in_a += i * a.stride(d);
      in_b += i * b.stride(d);
    }
    const std::size_t step_a = a.stride(fastest), step_b = b.stride(fastest);
    for (std::int64_t i = 0; i < run; ++i) visit(in_a + i * step_a, in_b + i * step_b);
  });
}

template <class V>
WEFT_FORCEINLINE_FUNCTION typename V::reference_type at_offset(const V& view, std::size_t offset) {
  if (checked && !can_access_here(memory_of<V>)) fail_access(info_of(view));
  return Accessor<typename V::traits>::at(view.data() + offset);
}

template <class Workers, class Dst, class Src>
WEFT_FUNCTION void copy_locally(const Workers& workers, const Dst& dst, const Src& src) {
  static_assert(
      !std::is_const_v<typename Dst::value_type> && Dst::dimension::rank == Src::dimension::rank,
      "local_deep_copy takes a writable destination, and then a source of its rank");
  for (int d = 0; d < int{Dst::dimension::rank}; ++d) {
    if (dst.extent(d) == src.extent(d)) continue;
    WEFT_IF_ON_HOST((require_same_extents("local_deep_copy", info_of(dst), info_of(src));))
    WEFT_IF_ON_DEVICE((weft::abort("local_deep_copy: the extents differ");))
  }
  for_each_offset(workers, dst, src, [&](std::size_t to, std::size_t from) {
    at_offset(dst, to) = static_cast<typename Src::const_value_type&>(at_offset(src, from));
  });
}

template <class Workers, class Dst>
WEFT_FUNCTION void fill_locally(const Workers& workers, const Dst& dst,
                                const typename Dst::value_type& value) {
  static_assert(!std::is_const_v<typename Dst::value_type>,
                "local_deep_copy: the destination, which comes first, is const");
  for_each_offset(workers, dst, dst,
                  [&](std::size_t to, std::size_t /*same*/) { at_offset(dst, to) = value; });
}

}  // namespace detail

// With a team, all its threads call together: they wait for each other, share the work, and wait
// again. With none, the caller does it all.

/// Requires: equal extents, and no overlap.
/// Ensures:  dst(i...) == src(i...), whatever the layouts.
template <class D, class... DP, class S, class... SP>
WEFT_FUNCTION void local_deep_copy(const View<D, DP...>& dst, const View<S, SP...>& src) {
  detail::copy_locally(detail::ByCaller(), dst, src);
}
template <detail::TeamHandle Member, class D, class... DP, class S, class... SP>
WEFT_FUNCTION void local_deep_copy(const Member& team, const View<D, DP...>& dst,
                                   const View<S, SP...>& src) {
  detail::copy_locally(detail::ByTeam<Member>{team}, dst, src);
}

/// Sets every element.
template <class D, class... P>
WEFT_FUNCTION void local_deep_copy(const View<D, P...>& dst,
                                   typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_locally(detail::ByCaller(), dst, value);
}
template <detail::TeamHandle Member, class D, class... P>
WEFT_FUNCTION void local_deep_copy(const Member& team, const View<D, P...>& dst,
                                   typename ViewTraits<D, P...>::const_value_type& value) {
  detail::fill_locally(detail::ByTeam<Member>{team}, dst, value);
}

}  // namespace weft
