// Between a data type such as double**[3] and its value type and extents.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/base/macros.hpp>

namespace weft::detail {

/// `Dynamic` run-time extents, followed by the compile-time ones.
template <std::size_t Dynamic, std::size_t... Static>
struct Shape {
  static constexpr std::size_t rank_dynamic = Dynamic;
  static constexpr std::size_t rank = Dynamic + sizeof...(Static);

  /// 0 for a run-time extent, and 1 from `rank` on.
  WEFT_FORCEINLINE_FUNCTION static constexpr std::size_t static_extent(std::size_t axis) {
    std::size_t result = axis < Dynamic + 1 && axis != Dynamic ? 0 : 1;
    [[maybe_unused]] std::size_t d = Dynamic;
    ((result = axis == d++ ? Static : result), ...);
    return result;
  }
};

template <class T, std::size_t Dynamic = 0, std::size_t... Static>
struct ParseDataType {
  using value_type = T;
  using shape = Shape<Dynamic, Static...>;
};
template <class T, std::size_t Dynamic, std::size_t... Static>
struct ParseDataType<T*, Dynamic, Static...> : ParseDataType<T, Dynamic + 1, Static...> {};
template <class T, std::size_t N, std::size_t... Static>
struct ParseDataType<T[N], 0, Static...> : ParseDataType<T, 0, Static..., N> {};
template <class T>
struct ParseDataType<T[], 0> : ParseDataType<T, 1> {};

template <class T, class S>
struct BuildDataType {
  using type = T;
};
template <class T, std::size_t Dynamic, std::size_t... Static>
requires(Dynamic > 0) struct BuildDataType<T, Shape<Dynamic, Static...>>
    : BuildDataType<T*, Shape<Dynamic - 1, Static...>> {
};
template <class T, std::size_t N, std::size_t... Static>
struct BuildDataType<T, Shape<0, N, Static...>> {
  using type = typename BuildDataType<T, Shape<0, Static...>>::type[N];
};

template <class T, class S>
using DataTypeOf = typename BuildDataType<T, S>::type;

/// Whether some extents could suit both shapes.
template <class A, class B>
constexpr bool shapes_can_match() {
  for (std::size_t d = A::rank_dynamic; d != A::rank; ++d)
    if (d + 1 > B::rank_dynamic && A::static_extent(d) != B::static_extent(d)) return false;
  return A::rank == B::rank;
}

}  // namespace weft::detail
