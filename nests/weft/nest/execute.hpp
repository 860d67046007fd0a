// Runs the statements of a lowered schedule, on the host or in a GPU thread.
#pragma once

#include <weft/backend/host/walk.hpp>
#include <weft/nest/on_gpu.hpp>
#include <weft/nest/team_shape.hpp>

namespace weft::detail::nests {

template <class Head, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Nest<Head, Inner>& node, const In& in,
                                       const Context& at) {
  // Where there is work for one thread, the others need not even count the loops.
  using Node = Nest<Head, Inner>;
  if constexpr (holds<OnGpu, Context> && !contents<Node>.threads &&
                contents<Node>.barrier != Level::Threads)
    if (nests::find<Group<Level::Threads>>(at).rank != 0) return;
  execute_under(node.head, node.inner, in, at);
}

template <class First, class Second, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Then<First, Second>& node, const In& in,
                                       const Context& at) {
  execute(node.first, in, at);
  execute(node.second, in, at);
}

template <Level Who, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Sync<Who>&, const In&,
                                       [[maybe_unused]] const Context& at) {
  if constexpr (holds<OnGpu, Context> && Who == Level::Threads)
    nests::find<OnGpu>(at)->team_barrier();
  if constexpr (holds<OnGpu, Context> && Who == Level::Lanes)
    nests::find<OnGpu>(at)->lane_barrier();
}

// Bodies.

WEFT_DETAIL_EITHER_SIDE
template <class Function, class In, class Context, class... Terms, class... Values>
WEFT_FORCEINLINE_FUNCTION void call_with(const Function& body,
                                         [[maybe_unused]] const Pack<Terms...>& terms,
                                         [[maybe_unused]] const In& in, const Context& at,
                                         Values&&... values) {
  if constexpr (sizeof...(Terms) > 0) {
    nests::call_with(body, terms.rest, in, at, static_cast<Values&&>(values)...,
                     evaluate(terms.first, in, at));
  } else if constexpr (!std::is_invocable_v<const Function&, Values...>) {
    static_assert(sizeof(Function) == 0,
                  "nest: a body cannot take the arguments that the schedule gives it");
  } else if constexpr (holds<OnGpu, Context>) {
    call_in_first(at, body, static_cast<Values&&>(values)...);
  } else {
    call_on_host<void>(body, static_cast<Values&&>(values)...);
  }
}

template <class Key, class... Arguments, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Call<Key, Arguments...>& call, const In& in,
                                       const Context& at) {
  nests::call_with(nests::given<Key>(in), call.arguments, in, at);
}

// Loops.

#if defined(__GNUC__) && !defined(__clang__) && !defined(__NVCC__)
#define WEFT_DETAIL_INDEPENDENT _Pragma("GCC ivdep")
#else
#define WEFT_DETAIL_INDEPENDENT
#endif

/// Plain nested loops.
template <class Map, class... Walks, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void each_in_turn([[maybe_unused]] const Pack<Walks...>& walks,
                                            const Inner& inner, const In& in, const Context& at) {
  if constexpr (sizeof...(Walks) == 0) {
    execute(inner, in, at);
  } else {
    constexpr int most =
        Map::level == Level::None ? 1 : decltype(walks.first)::template most<Context>;
    constexpr int is_trip = Map::level != Level::None;
    const auto count = walks.first.count(in, at);
    if constexpr (Map::is_simd) {
      WEFT_DETAIL_INDEPENDENT
      for (auto n = count - count; n < count; ++n)
        nests::each_in_turn<Map>(walks.rest, inner, in,
                                 nests::in_trip(walks.first.bind(in, at, n), most, is_trip * n));
    } else {
      for (auto n = count - count; n < count; ++n)
        nests::each_in_turn<Map>(walks.rest, inner, in,
                                 nests::in_trip(walks.first.bind(in, at, n), most, is_trip * n));
    }
  }
}

WEFT_DETAIL_EITHER_SIDE
template <class Map, class... Walks, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const For<Map, Walks...>& loop, const Inner& inner,
                                             const In& in, const Context& at) {
  if constexpr (holds<OnGpu, Context> && Map::level != Level::None)
    share_out(loop, inner, in, at);
  else
    nests::each_in_turn<Map>(loop.walks, inner, in, at);
}

template <class First, class... Rest, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const Planes<First, Rest...>& head, const Inner& inner,
                                             const In& in, const Context& at) {
  for (auto plane = nests::first_plane(head.walks, in, at); plane.number <= plane.last;
       plane.left = ++plane.number) {
    execute(inner, in, nests::with<PlaneOf<First>>(at, plane));
    execute(Sync<plane_barrier<Inner>>(), in, at);
  }
}

template <class Condition, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const When<Condition>& head, const Inner& inner,
                                             const In& in, const Context& at) {
  if (evaluate(head.condition, in, at)) execute(inner, in, at);
}

// Variables.

/// Room in which no constructor runs.
template <class T, std::size_t Count = 1>
union Room {
  static_assert(sizeof(T) * Count <= 1 << 20,
                "nest: a variable and its copies lie on the stack, and may take 1 MiB at most");
  T copies[Count];
  WEFT_FORCEINLINE_FUNCTION Room() {}
};

template <class Loop, class Context>
inline constexpr std::size_t most_trips = 1;
template <class Map, class... Walks, class Context>
inline constexpr std::size_t most_trips<For<Map, Walks...>, Context> =
    Map::is_direct&& holds<OnGpu, Context> ? 1
                                           : (std::size_t{1} * ... * Walks::template most<Context>);

template <class V, class... Loops, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const Local<V, Loops...>&, const Inner& inner,
                                             const In& in, const Context& at) {
  Room<typename V::type, (1 * ... * most_trips<Loops, Context>)> room;
  if constexpr (sizeof...(Loops) == 0)
    execute(inner, in, nests::with<V>(at, &room.copies[0]));
  else
    execute(inner, in, nests::with<V>(at, Copies<typename V::type>{room.copies}));
}

template <class T>
WEFT_FORCEINLINE_FUNCTION void reset(T& value) {
  if constexpr (std::is_array_v<T>)
    for (auto& element : value) nests::reset(element);
  else
    value = T();
}

template <class V, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute(const Reset<V>&, const In& in, const Context& at) {
  nests::reset(evaluate(V(), in, at));
}

WEFT_DETAIL_EITHER_SIDE
template <class V, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const Shared<V>&, const Inner& inner, const In& in,
                                             const Context& at) {
  if constexpr (holds<OnGpu, Context>) {
    execute(inner, in, nests::with<V>(at, in_shared_memory(V())));
  } else {
    alignas(64) Room<typename V::type> room;
    execute(inner, in, nests::with<V>(at, &room.copies[0]));
  }
}

template <class Reducer, class V, class Gather, class Inner, class In, class Context>
WEFT_FORCEINLINE_FUNCTION void execute_under(const Reduce<Reducer, V, Gather>& head,
                                             const Inner& inner, const In& in, const Context& at) {
  using T = typename V::type;
  T value{};
  const Reducer reducer(value);
  reducer.init(value);
  execute(head.gather, in, nests::with<V>(at, &value));
  if constexpr (holds<OnGpu, Context>) {
    const auto join = [&](T& a, const T& b) { reducer.join(a, b); };
    T unused = value;
    // All who meet at a barrier need the result too, since it may decide whether they do.
    constexpr Contents all = contents<Then<Gather, Inner>>;
    if constexpr (all.lanes || all.barrier != Level::None)
      nests::find<OnGpu>(at)->scan_lanes(value, unused, join);
    if constexpr (all.threads || all.barrier == Level::Threads)
      nests::find<OnGpu>(at)->scan_threads(value, unused, join);
  }
  execute(inner, in, nests::with<V>(at, static_cast<const T*>(&value)));
}

}  // namespace weft::detail::nests
