// A walk is one dimension of a loop: the points of an axis, its tiles, or either of them on a
// hyperplane (planes.hpp). Each has
//   count(in, at)      its iterations here
//   bound(in, at)      a limit of that, at least 1, and the same throughout a launch
//   bind(in, at, n)    the context of iteration n
//   most<Context>      a limit of the count that the compiler knows, or 0
#pragma once

#include <weft/nest/context.hpp>

namespace weft::detail::nests {

[[noreturn]] void throw_bad_tile(const char* axis, std::int64_t size);

template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr T lesser(T a, std::type_identity_t<T> b) {
  return b < a ? b : a;
}
template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr T greater(T a, std::type_identity_t<T> b) {
  return b > a ? b : a;
}

template <class A, class Context>
inline constexpr int longest = 0;
template <class A, class Context>
requires holds<A, Context>
inline constexpr int longest<A, Context> = decltype(nests::find<A>(std::declval<Context>()))::most;

template <class A>
struct Points {
  using axis = A;
  template <class Context>
  static constexpr int most = longest<A, Context>;

  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto count(const In& in, const Context& at) const {
    return nests::cursor_of<A>(in, at).length;
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bound(const In& in, const Context& at) const {
    return nests::cursor_of<A>(in, at).bound;
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bind(const In& in, const Context& at, std::int64_t n) const {
    auto cursor = nests::cursor_of<A>(in, at);
    cursor.offset = static_cast<decltype(cursor.offset)>(n);
    return nests::with<A>(at, cursor);
  }
};

/// A Fixed of 0 leaves the size to run time.
template <class A, int Fixed>
struct Tiles {
  using axis = A;
  template <class Context>
  static constexpr int most = longest<A, Context> == 0
                                  ? 0
                                  : (longest<A, Context> - 1) / (Fixed > 0 ? Fixed : 1) + 1;
  int chosen = Fixed;

  WEFT_FORCEINLINE_FUNCTION int size() const { return Fixed > 0 ? Fixed : chosen; }

  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto count(const In& in, const Context& at) const {
    return in_length(nests::cursor_of<A>(in, at).length);
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bound(const In& in, const Context& at) const {
    return in_length(nests::cursor_of<A>(in, at).bound);
  }
  template <class In, class Context>
  WEFT_FORCEINLINE_FUNCTION auto bind(const In& in, const Context& at, std::int64_t n) const {
    const auto whole = nests::cursor_of<A>(in, at);
    using Index = typename decltype(whole)::index_type;
    const auto tile = static_cast<Index>(n), before = tile * size();
    constexpr int outer = longest<A, Context>;
    constexpr int limit = Fixed > 0 && (outer == 0 || Fixed < outer) ? Fixed : outer;
    return nests::with<A>(
        at, Cursor<Index, limit>{whole.first + before, lesser(whole.length - before, size()),
                                 Fixed > 0 ? limit : lesser(whole.bound, size()), 0, tile});
  }

 private:
  template <class Index>
  WEFT_FORCEINLINE_FUNCTION Index in_length(Index length) const {
    using Unsigned = std::make_unsigned_t<Index>;
    const auto each = static_cast<Unsigned>(size());
    return static_cast<Index>((static_cast<Unsigned>(length) + (each - 1)) / each);
  }
};

/// Whether it has one iteration at most, which depends on the loop's earlier walks.
template <class Walk>
inline constexpr bool follows_others = false;

/// The count, as it is known before the loop's earlier walks are bound.
template <class Walk, class In, class Context>
WEFT_FORCEINLINE_FUNCTION auto extent(const Walk& walk, const In& in, const Context& at) {
  if constexpr (follows_others<Walk>)
    return 1;
  else
    return walk.count(in, at);
}

/// The product of the extents if Exact, and otherwise of the bounds.
template <bool Exact, class In, class Context, class... Walks>
WEFT_FORCEINLINE_FUNCTION std::int64_t volume(const Pack<Walks...>& walks, const In& in,
                                              const Context& at) {
  if constexpr (sizeof...(Walks) == 0)
    return 1;
  else
    return (Exact ? nests::extent(walks.first, in, at) : walks.first.bound(in, at)) *
           nests::volume<Exact>(walks.rest, in, at);
}

/// The context of the first iteration.
template <class In, class Context, class... Walks>
WEFT_FORCEINLINE_FUNCTION auto at_start(const Pack<Walks...>& walks, const In& in,
                                        const Context& at) {
  if constexpr (sizeof...(Walks) == 0)
    return at;
  else
    return nests::at_start(walks.rest, in, walks.first.bind(in, at, 0));
}

}  // namespace weft::detail::nests
