// Reductions, as the back ends see them. Each of the types here offers:
//   value_type                    what a thread accumulates
//   init, join, final             which take the body, since they may be its own members
//   accumulate(value, call)       calls call(arguments...) with what the body takes after its index
//   deliver(value, side)          writes the result
//   splits                        whether a host thread does well to keep several values
#pragma once

#include <utility>
#include <weft/policy/location_reducers.hpp>
#include <weft/policy/loop.hpp>
#include <weft/policy/value_of_body.hpp>

namespace weft {
template <class T>
class complex;
}

namespace weft::detail {

/// Who delivers a result. A kernel writes those that it can reach, and the host the rest. In a
/// nested loop, each caller writes its own.
enum class Side { Host, Kernel, AfterKernel, Nested };

template <class T>
struct Destination {
  T* data = nullptr;  ///< Null discards the result.
  Memory memory = Memory::Host;

  bool on_host() const { return data != nullptr && memory == Memory::Host; }

  WEFT_FORCEINLINE_FUNCTION void deliver(const T& value, Side side) const {
    if (side == Side::Nested) {
      *data = value;
    } else if (data == nullptr) {
      return;
    } else if (side == Side::Host && memory == Memory::Device) {
      WEFT_IF_ON_HOST((ViewInfo target{{}, memory}; target.layout.element_size = sizeof(T);
                       target.layout.data = data; fill_bytes(nullptr, target, &value);))
    } else if (side == Side::Host || (side == Side::Kernel) == (memory != Memory::Host)) {
      *data = value;
    }
  }
};

[[noreturn]] void throw_bad_result(const ViewInfo& result, std::size_t values);

template <class Result>
auto destination_of(Result& result) {
  if constexpr (is_reducer_v<std::remove_const_t<Result>>) {
    const auto view = result.view();
    auto destination = destination_of(view);
    if constexpr (requires { result.references_scalar(); })
      if (result.references_scalar()) destination.memory = Memory::Host;
    return destination;
  } else if constexpr (is_view_v<Result>) {
    if (result.size() != 1 || result.data() == nullptr) throw_bad_result(info_of(result), 1);
    return Destination<typename Result::value_type>{result.data(), memory_of<Result>};
  } else {
    static_assert(!std::is_const_v<Result>, "the result must be a variable, a View or a reducer");
    return Destination<Result>{&result};
  }
}

template <class T>
struct SingleValue {
  using value_type = T;
  using Arguments = TypeList<T&>;
  Destination<T> destination;

  bool delivers_on_host() const { return destination.on_host(); }
  WEFT_FORCEINLINE_FUNCTION void deliver(const T& value, Side side) const {
    destination.deliver(value, side);
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class Call>
  WEFT_FORCEINLINE_FUNCTION static void accumulate(T& value, const Call& call) {
    call(value);
  }
};

/// Whether compilers leave a loop scalar that has one accumulator of this type: they may not
/// reorder floating-point operations, and cannot follow a location.
template <class T>
inline constexpr bool resists_vectors = std::is_floating_point_v<T>;
template <class S>
inline constexpr bool resists_vectors<complex<S>> = true;
template <class S>
inline constexpr bool resists_vectors<MinMaxScalar<S>> = std::is_floating_point_v<S>;
template <class S, class I>
inline constexpr bool resists_vectors<ValLocScalar<S, I>> =
    std::is_arithmetic_v<S>&& std::is_integral_v<I>;
template <class S, class I>
inline constexpr bool resists_vectors<MinMaxLocScalar<S, I>> = resists_vectors<ValLocScalar<S, I>>;

/// A reducer object rules.
template <class Reducer, class Held = Reducer>
struct ByReducer : SingleValue<typename Reducer::value_type> {
  using T = typename Reducer::value_type;
  static constexpr bool may_split = takes_any_order<Reducer>;
  static constexpr bool splits = may_split && resists_vectors<T>;
  static constexpr bool finds_location = std::is_base_of_v<FindsLocation, Reducer>;
  Held reducer;

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void init(const Body&, T& value) const {
    if constexpr (requires { reducer.init(value); })
      reducer.init(value);
    else
      value = T();
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void join(const Body&, T& a, const T& b) const {
    reducer.join(a, b);
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void final(const Body&, [[maybe_unused]] T& value) const {
    if constexpr (requires { reducer.final(value); }) reducer.final(value);
  }
};

/// Calls a member of the body, with the work tag if it takes one, or else does `otherwise`. A
/// member that would take `Decoy` in place of the value cannot write it, and is some helper of the
/// body's.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_DETAIL_HAS(member, before, value, after)                                          \
  (                                                                                            \
      requires { body.member(WEFT_DETAIL_UNWRAP before value WEFT_DETAIL_UNWRAP after); } &&   \
      !requires {                                                                              \
        body.member(WEFT_DETAIL_UNWRAP before std::declval<Decoy>() WEFT_DETAIL_UNWRAP after); \
      })
#define WEFT_DETAIL_CALL_OR(member, otherwise, value, after)                    \
  if constexpr (WEFT_DETAIL_HAS(member, (std::declval<Tag>(), ), value, after)) \
    body.member(Tag(), value WEFT_DETAIL_UNWRAP after);                         \
  else if constexpr (WEFT_DETAIL_HAS(member, (), value, after))                 \
    body.member(value WEFT_DETAIL_UNWRAP after);                                \
  else                                                                          \
    otherwise
// NOLINTEND(bugprone-macro-parentheses)

template <class Body, class Tag, class T, class Decoy = T>
concept has_join = requires(const Body& body, T& a) {
  requires WEFT_DETAIL_HAS(join, (), a, (, a)) ||
      WEFT_DETAIL_HAS(join, (std::declval<Tag>(), ), a, (, a));
};

template <class Body, class Tag, class T, class Decoy = T>
concept has_init_or_final = requires(const Body& body, T& a) {
  requires WEFT_DETAIL_HAS(init, (), a, ()) ||
      WEFT_DETAIL_HAS(init, (std::declval<Tag>(), ), a, ()) || WEFT_DETAIL_HAS(final, (), a, ()) ||
      WEFT_DETAIL_HAS(final, (std::declval<Tag>(), ), a, ());
};

/// The body's own init, join and final rule. Where it lacks them, this is a sum.
template <class T, class Tag, bool HasJoin>
struct ByBody : SingleValue<T> {
  using Decoy = T;
  static constexpr bool splits = !HasJoin && resists_vectors<T>;
  static constexpr bool finds_location = false;

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void init([[maybe_unused]] const Body& body, T& value) const {
    WEFT_DETAIL_CALL_OR(init, value = T(), value, ());
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void join([[maybe_unused]] const Body& body, T& a, const T& b) const {
    WEFT_DETAIL_CALL_OR(join, a += b, a, (, b));
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void final([[maybe_unused]] const Body& body,
                                       [[maybe_unused]] T& value) const {
    WEFT_DETAIL_CALL_OR(final, void(), value, ());
  }
};

/// Whether the values are numbers that start and join by a built-in rule, so that the host can
/// finish what a kernel began.
template <class Reduction, class Body>
inline constexpr bool joins_anywhere = false;
template <class Reducer, class Body>
inline constexpr bool joins_anywhere<ByReducer<Reducer>, Body> =
    takes_any_order<Reducer>&& std::is_arithmetic_v<typename Reducer::value_type>;
template <class T, class Tag, class Body>
inline constexpr bool joins_anywhere<ByBody<T, Tag, false>, Body> =
    std::is_arithmetic_v<T> && !has_init_or_final<Body, Tag, T>;

/// Returns the count, or throws Error if it is negative or beyond any memory.
std::size_t checked_value_count(const char* kernel, std::int64_t count);
/// The result of an array reduction as a View of rank 1. Throws Error unless it holds `count`.
ViewInfo array_result(const ViewInfo& result, std::size_t count);
/// Copies from the executor's own memory, in its order; to host memory, it waits.
void deliver_array(Executor executor, const ViewInfo& result, const void* values);

/// A value of `count` elements, known at run time. The body takes a pointer to the first.
template <class T, class Tag>
struct ByElements {
  using element_type = T;
  using value_type = T*;
  using Arguments = TypeList<T*>;
  using Decoy = const T*;
  static constexpr bool splits = false, finds_location = false;
  std::size_t count;
  const ViewInfo* result;

  void deliver(const T* value, Side) const { deliver_array(Executor{}, *result, value); }
  template <class Call>
  static void accumulate(T* value, const Call& call) {
    call(value);
  }

  template <class Body>
  WEFT_FUNCTION void init([[maybe_unused]] const Body& body, T* value) const {
    WEFT_DETAIL_CALL_OR(init, for (std::size_t n = 0; n < count; ++n) value[n] = T(), value, ());
  }
  template <class Body>
  WEFT_FUNCTION void join([[maybe_unused]] const Body& body, T* a, const T* b) const {
    WEFT_DETAIL_CALL_OR(join, for (std::size_t n = 0; n < count; ++n) a[n] += b[n], a, (, b));
  }
  template <class Body>
  WEFT_FUNCTION void final([[maybe_unused]] const Body& body, [[maybe_unused]] T* value) const {
    WEFT_DETAIL_CALL_OR(final, void(), value, ());
  }
};

#undef WEFT_DETAIL_CALL_OR
#undef WEFT_DETAIL_HAS

template <class Reduction>
concept ArrayReduction = requires {
  typename Reduction::element_type;
};

template <std::size_t N, class T>
struct Member {
  T value;
};
template <class... Members>
struct Bundle : Members... {};

template <std::size_t N, class T>
WEFT_FORCEINLINE_FUNCTION T& member(Member<N, T>& bundle) {
  return bundle.value;
}
template <std::size_t N, class T>
WEFT_FORCEINLINE_FUNCTION const T& member(const Member<N, T>& bundle) {
  return bundle.value;
}

/// Several reductions in one loop.
template <class Indices, class... Parts>
struct Combined;

template <std::size_t... N, class... Parts>
struct Combined<std::index_sequence<N...>, Parts...> {
  using value_type = Bundle<Member<N, typename Parts::value_type>...>;
  using Arguments = TypeList<typename Parts::value_type&...>;
  static constexpr bool splits =
      (Parts::splits || ...) &&
      ((Parts::splits || (Parts::may_split && std::is_integral_v<typename Parts::value_type>)) &&
       ...);
  static constexpr bool finds_location = (Parts::finds_location || ...);
  Bundle<Member<N, Parts>...> parts;

  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void init(const Body& body, value_type& value) const {
    (member<N>(parts).init(body, member<N>(value)), ...);
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void join(const Body& body, value_type& a, const value_type& b) const {
    (member<N>(parts).join(body, member<N>(a), member<N>(b)), ...);
  }
  template <class Body>
  WEFT_FORCEINLINE_FUNCTION void final(const Body& body, value_type& value) const {
    (member<N>(parts).final(body, member<N>(value)), ...);
  }
  bool delivers_on_host() const { return (member<N>(parts).delivers_on_host() || ...); }
  WEFT_FORCEINLINE_FUNCTION void deliver(const value_type& value, Side side) const {
    (member<N>(parts).deliver(member<N>(value), side), ...);
  }

  WEFT_DETAIL_EITHER_SIDE
  template <class Call>
  WEFT_FORCEINLINE_FUNCTION static void accumulate(value_type& value, const Call& call) {
    call(member<N>(value)...);
  }
};

/// Adds one iteration to `value`, or a row of them. A body keeps the first of equal values that it
/// meets, which in a box need not be at the lowest location; so there it gets a fresh value, and
/// join decides.
WEFT_DETAIL_EITHER_SIDE
template <int Rank, class Reduction, class Body, class Call>
WEFT_FORCEINLINE_FUNCTION void accumulate(const Reduction& reduction,
                                          [[maybe_unused]] const Body& body,
                                          typename Reduction::value_type& value, const Call& call) {
  if constexpr (Reduction::finds_location && Rank > 1) {
    typename Reduction::value_type fresh;
    reduction.init(body, fresh);
    Reduction::accumulate(fresh, call);
    reduction.join(body, value, fresh);
  } else {
    Reduction::accumulate(value, call);
  }
}

}  // namespace weft::detail
