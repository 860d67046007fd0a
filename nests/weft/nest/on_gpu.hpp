// How the threads and lanes of a GPU's block share out loops.
#pragma once

#include <weft/nest/team_shape.hpp>

#ifdef WEFT_GPU_COMPILER
#include <weft/backend/gpu/launch.hpp>
#include <weft/backend/gpu/warp.hpp>

namespace weft::detail::nests {

/// A call is made once, though several may be at it.
template <class Context, class Function, class... Values>
WEFT_DEVICE void call_in_first(const Context& at, const Function& body, Values&&... values) {
  if (nests::find<Group<Level::Threads>>(at).rank == 0 &&
      nests::find<Group<Level::Lanes>>(at).rank == 0)
    call_on_gpu<void>(body, static_cast<Values&&>(values)...);
}

template <class Name, class T>
WEFT_DEVICE T* in_shared_memory(Variable<Name, T>) {
  alignas(16) alignas(T) __shared__ unsigned char bytes[sizeof(T)];
  return reinterpret_cast<T*>(bytes);
}

/// Runs iteration `flat` of the walks, if there is one. They are counted by their extents if Exact,
/// and otherwise by their bounds.
template <bool Exact, class Flat, class... Walks, class Inner, class In, class Context>
WEFT_DEVICE void execute_flat([[maybe_unused]] Flat flat,
                              [[maybe_unused]] const Pack<Walks...>& walks, const Inner& inner,
                              const In& in, const Context& at) {
  if constexpr (sizeof...(Walks) == 0) {
    execute(inner, in, at);
  } else {
    const auto rest = static_cast<Flat>(nests::volume<Exact>(walks.rest, in, at));
    const Flat n = flat / rest;
    if (n < static_cast<Flat>(walks.first.count(in, at)))
      nests::execute_flat<Exact>(flat - n * rest, walks.rest, inner, in,
                                 walks.first.bind(in, at, static_cast<std::int64_t>(n)));
  }
}

template <class Map, class... Walks, class Inner, class In, class Context>
WEFT_DEVICE void share_out(const For<Map, Walks...>& loop, const Inner& inner, const In& in,
                           const Context& at) {
  using Key = Group<Map::level>;
  constexpr std::int64_t most = (std::int64_t{1} * ... * Walks::template most<Context>);
  constexpr bool narrow =
      (most > 0 && most < 1 << 30) ||
      (0 + ... + (follows_others<Walks> ? 0 : sizeof(Walks().count(in, at)))) <= 4;
  using Flat = std::conditional_t<narrow || Map::is_direct, unsigned, std::uint64_t>;
  const Key group = nests::find<Key>(at);
  const auto bound = static_cast<Flat>(nests::volume<false>(loop.walks, in, at));

  // Each iteration gets `width` of the group, for the loops inside it.
  const Demand inside =
      nests::demand_of<Map::level>(inner, in, nests::at_start(loop.walks, in, at));
  const auto width = has_loop<Map::level, Inner>
                         ? static_cast<unsigned>(lesser(
                               inside.wanted, Map::is_direct ? group.size / bound : group.size))
                         : 1;
  const unsigned mine = group.rank / width, abreast = group.size / width;
  if (has_loop<Map::level, Inner> && mine >= abreast) return;
  const auto within = nests::with<Key>(at, Key{group.rank - mine * width, width});

  if constexpr (Map::is_direct) {
    nests::execute_flat<false>(mine, loop.walks, inner, in, within);
  } else {
    unsigned trip = 0;
#ifdef __NVCC__  // clang warns where it cannot obey.
#pragma unroll(most > 0 ? 8 : 1)
#endif
    for (Flat first = 0; first < bound; first += abreast)
      nests::execute_flat<false>(first + mine, loop.walks, inner, in,
                                 nests::in_trip(within, static_cast<int>(most), trip++));
  }
}

}  // namespace weft::detail::nests
#endif
