// Where an algorithm runs: on an instance of an execution space, or in a team. Both offer the same
// five steps, and each step is complete, and visible to its callers, when it returns.
//   each(n, terms)                     evaluates terms[i] for each i < n
//   reduce<T>(begin, end, body)        parallel_reduce
//   scan<T>(n, body)                   parallel_scan, which gives its total
//   slide(n, from, out, descending)    out[i] = from[i], where from[i] may read what a later i
//                                      writes; "later" is lower if `descending`
//   pack(n, keep, it)                  moves the it[i] with keep[i] to the front, and counts them;
//                                      keep[i] may read it[i] and it[i - 1]
#pragma once

#include <weft/base/bit.hpp>
#include <weft/dispatch/nested_loops.hpp>
#include <weft/dispatch/parallel_scan.hpp>
#include <weft/sort/permute.hpp>
#include <weft/std_algorithms/terms.hpp>

namespace weft::detail::standard {

template <class Terms>
struct Evaluate {
  Terms terms;
  WEFT_FUNCTION void operator()(Index i) const { static_cast<void>(terms[i]); }
};

/// Uninitialised memory as terms: assigning to one constructs it.
template <class T>
struct Raw {
  struct Slot {
    T* place;
    template <class From>
    WEFT_FUNCTION void operator=(From&& from) const {
      ::new (static_cast<void*>(place)) T(static_cast<From&&>(from));
    }
  };
  T* data;
  WEFT_FUNCTION Slot operator[](Index i) const { return {data + i}; }
};

/// Leaves the memory of `from` uninitialised again.
struct Drain {
  template <class T>
  WEFT_FUNCTION void operator()(auto&& to, T& from) const {
    to = static_cast<T&&>(from);
    from.~T();
  }
};

/// A scan in which an iteration looks at `Width` elements.
template <int Width, class Keep, class From, class Out>
struct Select {
  Keep keep;
  From from;
  Out out;
  Index n, room;

  WEFT_FUNCTION void operator()(Index group, Index& before, bool final) const {
    const Index first = group * Width;
    const Index length = Width == 1 || n - first > Width ? Width : n - first;
    if (!final) {
      for (Index k = 0; k < length; ++k) before += static_cast<bool>(keep[first + k]);
      return;
    }
    std::uint64_t kept = 0;
    for (Index k = 0; k < length; ++k)
      kept |= std::uint64_t{static_cast<bool>(keep[first + k])} << k;
    for (; kept != 0; kept &= kept - 1, ++before)
      if (before < room) out[before] = from[first + (Width == 1 ? 0 : weft::countr_zero(kept))];
  }
};

/// Writes the first `room` of the from[i] with keep[i] side by side, and counts them all.
template <class Where, class Keep, class From, class Out>
WEFT_FUNCTION Index gather_kept(const Where& where, Index n, Keep keep, From from, Out out,
                                Index room) {
  // A processor tests many elements at once, so that it has no branch on each to mispredict.
  constexpr int width = runs_on_gpu<Where> ? 1 : 64;
  const Select<width, Keep, From, Out> body{keep, from, out, n, room};
  return where.template scan<Index>((n + width - 1) / width, body);
}

/// Its steps are functions of both sides only because the algorithms are. The host calls them.
template <class Space>
struct OnSpace {
  using execution_space = Space;
  using Policy = RangePolicy<Space, IndexType<Index>>;
  /// So many tests take longer than the launch that makes them.
  static constexpr Index first_search = runs_on_gpu<Space> ? 1 << 22 : 1 << 15;
#ifdef WEFT_ON_DEVICE
  // The device pass must see every GPU launch, and no host loop, which may use host-only code.
  static constexpr bool launches = runs_on_gpu<Space>;
#else
  static constexpr bool launches = true;
#endif

  const Space& space;
  const char *name, *label;

  WEFT_DETAIL_EITHER_SIDE
  template <class Terms>
  WEFT_FUNCTION void each([[maybe_unused]] Index n, [[maybe_unused]] const Terms& terms) const {
    if constexpr (launches) weft::parallel_for(label, Policy(space, 0, n), Evaluate<Terms>{terms});
    space.fence();
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class T, class Body>
  WEFT_FUNCTION T reduce([[maybe_unused]] Index begin, [[maybe_unused]] Index end,
                         [[maybe_unused]] const Body& body) const {
    T result{};
    if constexpr (launches) weft::parallel_reduce(label, Policy(space, begin, end), body, result);
    return result;
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class T, class Body>
  WEFT_FUNCTION T scan([[maybe_unused]] Index n, [[maybe_unused]] const Body& body) const {
    T total{};
    if constexpr (launches) weft::parallel_scan(label, Policy(space, 0, n), body, total);
    return total;
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class From, class Out>
  WEFT_FUNCTION void slide(Index n, const From& from, const Out& out, bool /*descending*/) const {
    const sorting::Scratch<ValueOf<Out>> held(space, n, name);
    each(n, standard::map(Assign(), Raw<ValueOf<Out>>{held.data}, from));
    each(n, standard::map(Drain(), out, held.data));
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class Keep, class It>
  WEFT_FUNCTION Index pack(Index n, const Keep& keep, const It& it) const {
    using T = ValueOf<It>;
    const sorting::Scratch<T> held(space, n, name);
    Index count = 0;
    if constexpr (sorting::is_plain<T>) {
      count = standard::gather_kept(*this, n, keep, it, held.data, n);
    } else {
      // A move may change an element that a test has yet to read.
      const sorting::Scratch<bool> kept(space, n, name);
      each(n, standard::map(Assign(), kept.data, standard::truth(keep)));
      count = standard::gather_kept(*this, n, kept.data, standard::moved(it), Raw<T>{held.data}, n);
    }
    each(count, standard::map(Drain(), it, held.data));
    return count;
  }
};

/// All lanes of all threads share the work. A team has no memory to spare, so one of them slides
/// and packs.
template <class Team>
struct InTeam {
  using execution_space = typename Team::execution_space;
  static constexpr Index first_search = runs_on_gpu<Team> ? 1 << 12 : 1 << 8;

  const Team& team;
  const char* name;

  template <class Terms>
  WEFT_FUNCTION void each(Index n, const Terms& terms) const {
    weft::parallel_for(weft::TeamVectorRange(team, n), Evaluate<Terms>{terms});
    team.team_barrier();
  }

  template <class T, class Body>
  WEFT_FUNCTION T reduce(Index begin, Index end, const Body& body) const {
    T result{};
    weft::parallel_reduce(weft::TeamVectorRange(team, begin, end), body, result);
    return result;
  }

  template <class T, class Body>
  WEFT_FUNCTION T scan(Index n, const Body& body) const {
    T total{};
    weft::parallel_scan(weft::TeamVectorRange(team, n), body, total);
    team.team_barrier();
    return total;
  }

  template <class From, class Out>
  WEFT_FUNCTION void slide(Index n, const From& from, const Out& out, bool descending) const {
    weft::single(weft::PerTeam(team), [&] {
      const Index step = descending ? -1 : 1;
      for (Index i = descending ? n - 1 : 0; i >= 0 && i < n; i += step) out[i] = from[i];
    });
    team.team_barrier();
  }

  template <class Keep, class It>
  WEFT_FUNCTION Index pack(Index n, const Keep& keep, const It& it) const {
    const auto in_order = [&](Index& count) {
      bool next = n > 0 && keep[0];
      for (Index i = 0; i < n; ++i) {
        const bool kept = next;
        next = i + 1 < n && keep[i + 1];
        if (kept && count < i) it[count] = standard::moved(it)[i];
        count += kept;
      }
    };
    Index count = 0;
    weft::single(weft::PerTeam(team), in_order, count);
    return count;
  }
};

}  // namespace weft::detail::standard
