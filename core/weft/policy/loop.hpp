// A range or box loop as plain data, the form in which the compiled runtime plans it.
#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>
#include <weft/space/executor.hpp>
#include <weft/view/physical_layout.hpp>

namespace weft::detail {

struct Loop {
  const char* label = "";
  Executor executor;
  int rank = 1;
  bool left = false;        ///< Whether the first index is the fastest; otherwise the last is.
  bool tiles_left = false;  ///< The same, among tiles.
  bool dynamic = false;
  std::int64_t chunk = 0;  ///< 0 leaves it to the runtime, as does a tile of 0.
  std::int64_t begin[max_rank] = {}, end[max_rank] = {}, tile[max_rank] = {};

  std::int64_t extent(int axis) const { return end[axis] - begin[axis]; }
  /// The n-th fastest axis.
  int nth_axis(int n) const { return left ? n : rank - 1 - n; }
  bool states_tiles() const;
  /// The number of iterations. Throws Error past 2^63.
  std::int64_t size() const;
};

[[noreturn]] void throw_bad_bounds(const char* policy, int axis, std::int64_t begin,
                                   std::int64_t end);
[[noreturn]] void throw_bound_too_wide(const char* policy, long double bound, int index_bytes,
                                       bool index_is_signed);

/// Throws Error unless every index of the loop, and every extent, fits an int.
void require_int_indices(const Loop& loop);

/// The bound as an Index. Throws Error if that would change more than a fraction.
template <class Index, class Bound>
Index checked_bound(const char* policy, Bound bound) {
  if constexpr (std::is_floating_point_v<Bound>) {
    using Limits = std::numeric_limits<Index>;
    constexpr Index half = Limits::max() / 2 + 1;  // A power of two, so that Bound holds it.
    if (!(bound >= static_cast<Bound>(Limits::min()) && bound < 2 * static_cast<Bound>(half)))
      throw_bound_too_wide(policy, bound, sizeof(Index), std::is_signed_v<Index>);
  }
  const auto index = static_cast<Index>(bound);
  if constexpr (std::is_integral_v<Bound>) {
    // Loop holds its bounds signed, so an unsigned one from 2^63 on is taken for a mistake.
    const auto wide = static_cast<std::int64_t>(bound);
    if (static_cast<std::int64_t>(index) != wide ||
        (wide < 0 && !(std::is_signed_v<Index> && std::is_signed_v<Bound>)))
      throw_bound_too_wide(policy, bound, sizeof(Index), std::is_signed_v<Index>);
  }
  return index;
}

template <class... Ts>
struct TypeList {};

template <class Tag, class Body, class Extras, class... Index>
inline constexpr bool takes_unnarrowed = false;
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wbraced-scalar-init"
#endif
template <class Tag, class Body, class... Extra, class... Index>
inline constexpr bool takes_unnarrowed<Tag, Body, TypeList<Extra...>, Index...> =
    (std::is_void_v<Tag> &&
     requires(const Body& body, Index... i, Extra... extra) { body({i}..., extra...); }) ||
    requires(const Body& body, Tag* tag, Index... i, Extra... extra) {
  body(*tag, {i}..., extra...);
};
#ifdef __clang__
#pragma clang diagnostic pop
#endif

template <class Tag, class Body, class Extras, std::size_t Wide, std::size_t... D>
inline constexpr bool takes_wide_axis =
    takes_unnarrowed<Tag, Body, Extras, std::conditional_t<D == Wide, std::int64_t, int>...>;

template <class Tag, class Body, class Extras, class Axes>
inline constexpr bool takes_int = false;
template <class Tag, class Body, class Extras, std::size_t... D>
inline constexpr bool takes_int<Tag, Body, Extras, std::index_sequence<D...>> =
    takes_wide_axis<Tag, Body, Extras, max_rank, D...> &&
    !(takes_wide_axis<Tag, Body, Extras, D, D...> || ...);

/// Whether the policy's index is wider than the body's, which is an int. The loop then counts in
/// int too: an index that is cut to 32 bits in each iteration defeats the vectoriser. Braces forbid
/// narrowing, so they tell which type the body takes, even among overloads.
template <class Policy, class Body, class Extras>
inline constexpr bool narrows_to_int =
    sizeof(typename Policy::index_type) > sizeof(int) &&
    takes_int<typename Policy::work_tag, Body, Extras,
              std::make_index_sequence<Policy::iteration_pattern::rank>>;

/// The type that a loop counts in. `Extras` lists the body's arguments after the indices.
template <class Policy, class Body, class Extras>
using LoopIndex =
    std::conditional_t<narrows_to_int<Policy, Body, Extras>, int, typename Policy::index_type>;

}  // namespace weft::detail
