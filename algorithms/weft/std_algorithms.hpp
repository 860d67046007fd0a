// The standard library's algorithms, in parallel, for Views of rank 1 and for iterators.
#pragma once

#include <weft/std_algorithms/modify.hpp>
#include <weft/std_algorithms/numeric.hpp>
#include <weft/std_algorithms/reorder.hpp>
#include <weft/std_algorithms/search.hpp>

/// Defines name(label, instance, ...), name(instance, ...) and name(team, ...). For the numbers,
/// see Arguments. Each needs an instance or a team, so no call meant for std can find it.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WEFT_DETAIL_ALGORITHM(name, whole, pairs, sequences)                                  \
  namespace detail::standard {                                                                \
  struct Call_##name {                                                                        \
    template <class... Args>                                                                  \
    WEFT_FUNCTION static auto run(const Args&... args) {                                      \
      static_assert(                                                                          \
          requires { standard::name(args...); }, #name ": these are not its arguments");      \
      return standard::name(args...);                                                         \
    }                                                                                         \
    template <class Where, class... Args>                                                     \
    WEFT_FUNCTION static auto on(const Where& where, const Args&... args) {                   \
      return Arguments<Call_##name, whole, pairs, sequences, sizeof...(Args)>::pass(where,    \
                                                                                    args...); \
    }                                                                                         \
  };                                                                                          \
  }                                                                                           \
  template <detail::Instance Space, class... Args>                                            \
  auto name(detail::Label label, const Space& space, const Args&... args) {                   \
    const detail::standard::OnSpace<Space> where{space, "weft::" #name, label.text};          \
    return detail::standard::Call_##name::on(where, args...);                                 \
  }                                                                                           \
  template <detail::Instance Space, class... Args>                                            \
  auto name(const Space& space, const Args&... args) {                                        \
    return weft::name("weft::" #name, space, args...);                                        \
  }                                                                                           \
  template <detail::TeamHandle Team, class... Args>                                           \
  WEFT_FUNCTION auto name(const Team& team, const Args&... args) {                            \
    team.team_barrier();                                                                      \
    const detail::standard::InTeam<Team> where{team, "weft::" #name};                         \
    return detail::standard::Call_##name::on(where, args...);                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace weft {

WEFT_DETAIL_ALGORITHM(adjacent_difference, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(adjacent_find, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(all_of, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(any_of, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(copy, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(copy_backward, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(copy_if, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(copy_n, 0, 0, 3)
WEFT_DETAIL_ALGORITHM(count, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(count_if, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(equal, 1, 2, 2)
WEFT_DETAIL_ALGORITHM(exclusive_scan, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(fill, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(fill_n, 0, 0, 1)
WEFT_DETAIL_ALGORITHM(find, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(find_end, 2, 2, 2)
WEFT_DETAIL_ALGORITHM(find_first_of, 2, 2, 2)
WEFT_DETAIL_ALGORITHM(find_if, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(find_if_not, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(for_each, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(for_each_n, 0, 0, 1)
WEFT_DETAIL_ALGORITHM(generate, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(generate_n, 0, 0, 1)
WEFT_DETAIL_ALGORITHM(inclusive_scan, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(is_partitioned, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(is_sorted, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(is_sorted_until, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(lexicographical_compare, 2, 2, 2)
WEFT_DETAIL_ALGORITHM(max_element, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(min_element, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(minmax_element, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(mismatch, 1, 2, 2)
WEFT_DETAIL_ALGORITHM(move, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(move_backward, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(none_of, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(partition_copy, 1, 1, 3)
WEFT_DETAIL_ALGORITHM(partition_point, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(reduce, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(remove, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(remove_copy, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(remove_copy_if, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(remove_if, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(replace, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(replace_copy, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(replace_copy_if, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(replace_if, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(reverse, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(reverse_copy, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(rotate, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(rotate_copy, 1, 1, 3)
WEFT_DETAIL_ALGORITHM(search, 2, 2, 2)
WEFT_DETAIL_ALGORITHM(search_n, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(shift_left, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(shift_right, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(swap_ranges, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(transform, 1, 1, 3)
WEFT_DETAIL_ALGORITHM(transform_exclusive_scan, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(transform_inclusive_scan, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(transform_reduce, 1, 1, 2)
WEFT_DETAIL_ALGORITHM(unique, 1, 1, 1)
WEFT_DETAIL_ALGORITHM(unique_copy, 1, 1, 2)

}  // namespace weft

#undef WEFT_DETAIL_ALGORITHM
