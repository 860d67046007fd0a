// MDRangePolicy: a loop over a box of indices.
#pragma once

#include <weft/base/array.hpp>
#include <weft/policy/loop.hpp>
#include <weft/policy/policy_traits.hpp>

namespace weft {
namespace detail {

/// A corner of a box, or with `Partial` its tile, from a braced list of any integers or an array.
template <int N, class Index, bool Partial = false>
struct Corner {
  Array<std::int64_t, N> at = {};

  Corner() = default;
  template <Extent... Bound>
  Corner(Bound... bounds)
      : at{{static_cast<std::int64_t>(checked_bound<Index>("MDRangePolicy", bounds))...}} {
    require_length<sizeof...(Bound)>();
  }
  /// For doubled braces around integers of mixed types.
  Corner(const std::int64_t (&bounds)[N]) { assign<N>(bounds); }
  template <class Bound, std::size_t Length>
  Corner(const Bound (&bounds)[Length]) {
    assign<Length>(bounds);
  }
  template <class Bound, std::size_t Length>
  Corner(const Array<Bound, Length>& bounds) {
    assign<Length>(bounds);
  }

 private:
  template <int Length>
  static void require_length() {
    static_assert(Length == N || (Partial && Length < N),
                  "MDRangePolicy: give it a Rank<n>, and n bounds in each list");
  }
  template <int Length, class Bounds>
  void assign(const Bounds& bounds) {
    require_length<Length>();
    for (int d = 0; d < Length; ++d)
      at[d] = static_cast<std::int64_t>(checked_bound<Index>("MDRangePolicy", bounds[d]));
  }
};

}  // namespace detail

/// The indices from `lower` up to, but not including, `upper`. With no order stated in Rank, the
/// loop follows the layout of the Views that its body captured.
template <class... Traits>
class MDRangePolicy : public detail::PolicyTraits<Traits...> {
  using Pattern = typename detail::PolicyTraits<Traits...>::iteration_pattern;

 public:
  using traits = detail::PolicyTraits<Traits...>;
  using execution_policy = MDRangePolicy;
  using execution_space = typename traits::execution_space;
  using index_type = typename traits::index_type;
  using member_type = index_type;
  static constexpr int rank = Pattern::rank;
  static_assert(rank >= 1 && rank <= max_rank, "MDRangePolicy: the rank is from 1 to 8");
  using array_index_type = std::int64_t;
  using point_type = Array<array_index_type, rank>;
  using tile_type = point_type;

 private:
  using Corner = detail::Corner<rank, index_type>;
  using Tile = detail::Corner<rank, array_index_type, true>;

 public:
  MDRangePolicy() = default;

  /// Throws Error, naming the axis, if upper < lower or a tile is negative. A tile of 0 leaves that
  /// axis to Weft.
  MDRangePolicy(const execution_space& space, const Corner& lower, const Corner& upper,
                const Tile& tile = {})
      : space_(space), lower_(lower.at), upper_(upper.at), tile_(tile.at) {
    for (int d = 0; d < rank; ++d) {
      if (upper_[d] < lower_[d]) detail::throw_bad_bounds("MDRangePolicy", d, lower_[d], upper_[d]);
      if (tile_[d] < 0) detail::throw_bad_bounds("MDRangePolicy's tile", d, 0, tile_[d]);
    }
  }
  MDRangePolicy(const Corner& lower, const Corner& upper, const Tile& tile = {})
      : MDRangePolicy(execution_space(), lower, upper, tile) {}
  template <class... Other>
  MDRangePolicy(const MDRangePolicy<Other...>& other)
      : MDRangePolicy(other.space(), other.lower(), other.upper(), other.tile()) {}

  const execution_space& space() const { return space_; }
  const point_type& lower() const { return lower_; }
  const point_type& upper() const { return upper_; }
  const tile_type& tile() const { return tile_; }

  friend detail::Loop loop_of(const MDRangePolicy& policy) {
    constexpr Iterate order = detail::stated_order<MDRangePolicy>;
    detail::Loop loop;
    loop.executor = executor_of(policy.space_);
    loop.rank = rank;
    loop.left = order == Iterate::Default ? detail::runs_on_accelerator<execution_space>
                                          : order == Iterate::Left;
    loop.tiles_left = Pattern::outer_direction == Iterate::Default
                          ? loop.left
                          : Pattern::outer_direction == Iterate::Left;
    loop.dynamic = detail::is_dynamic<MDRangePolicy>;
    for (int d = 0; d < rank; ++d) {
      loop.begin[d] = policy.lower_[d];
      loop.end[d] = policy.upper_[d];
      loop.tile[d] = policy.tile_[d];
    }
    return loop;
  }

 private:
  execution_space space_;
  point_type lower_ = {}, upper_ = {};
  tile_type tile_ = {};
};

template <class L, class U, std::size_t N>
MDRangePolicy(const L (&)[N], const U (&)[N]) -> MDRangePolicy<Rank<N>>;
template <class L, class U, class T, std::size_t N, std::size_t M>
MDRangePolicy(const L (&)[N], const U (&)[N], const T (&)[M]) -> MDRangePolicy<Rank<N>>;
template <class T, std::size_t N, class... Tile>
MDRangePolicy(Array<T, N>, Array<T, N>, Tile...) -> MDRangePolicy<Rank<N>>;

// As in the other policies, the default space goes unnamed.
template <class L, class U, std::size_t N>
MDRangePolicy(DefaultExecutionSpace, const L (&)[N], const U (&)[N]) -> MDRangePolicy<Rank<N>>;
template <class L, class U, class T, std::size_t N, std::size_t M>
MDRangePolicy(DefaultExecutionSpace, const L (&)[N], const U (&)[N], const T (&)[M])
    -> MDRangePolicy<Rank<N>>;
template <class T, std::size_t N, class... Tile>
MDRangePolicy(DefaultExecutionSpace, Array<T, N>, Array<T, N>, Tile...) -> MDRangePolicy<Rank<N>>;

template <detail::OtherSpace Space, class L, class U, std::size_t N>
MDRangePolicy(Space, const L (&)[N], const U (&)[N]) -> MDRangePolicy<Space, Rank<N>>;
template <detail::OtherSpace Space, class L, class U, class T, std::size_t N, std::size_t M>
MDRangePolicy(Space, const L (&)[N], const U (&)[N], const T (&)[M])
    -> MDRangePolicy<Space, Rank<N>>;
template <detail::OtherSpace Space, class T, std::size_t N, class... Tile>
MDRangePolicy(Space, Array<T, N>, Array<T, N>, Tile...) -> MDRangePolicy<Space, Rank<N>>;

}  // namespace weft
