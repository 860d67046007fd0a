// Why one View cannot be assigned to another, as the name of a type for the compiler to print.
#pragma once

#include <weft/view/traits.hpp>

namespace weft {

template <class DataType, class... Properties>
class View;

namespace detail {

struct the_ranks_differ_so_take_a_subview_or_a_reshape {};
struct the_static_extents_differ_so_take_a_subview {};
struct the_value_types_differ_so_use_deep_copy {};
struct the_source_is_const_so_assign_it_to_a_View_of_const {};
struct the_memory_spaces_differ_so_use_a_mirror_and_deep_copy {};
struct the_layouts_differ_so_use_deep_copy {};

template <class To, class From>
auto advice_for() {
  if constexpr (To::dimension::rank != From::dimension::rank)
    return the_ranks_differ_so_take_a_subview_or_a_reshape();
  else if constexpr (!shapes_can_match<typename To::dimension, typename From::dimension>())
    return the_static_extents_differ_so_take_a_subview();
  else if constexpr (!std::is_same_v<typename To::const_value_type,
                                     typename From::const_value_type>)
    return the_value_types_differ_so_use_deep_copy();
  else if constexpr (std::is_const_v<typename From::value_type> &&
                     !std::is_const_v<typename To::value_type>)
    return the_source_is_const_so_assign_it_to_a_View_of_const();
  else if constexpr (!SpaceAccessibility<typename To::memory_space,
                                         typename From::memory_space>::assignable)
    return the_memory_spaces_differ_so_use_a_mirror_and_deep_copy();
  else
    return the_layouts_differ_so_use_deep_copy();
}

/// It has a type only if From is a View to which one with the traits To cannot refer.
template <class To, class From>
struct Refusal {};
template <class To, class D, class... P>
requires(!can_refer_to<To, ViewTraits<D, P...>>) struct Refusal<To, View<D, P...>> {
  using type = decltype(advice_for<To, ViewTraits<D, P...>>());
};

}  // namespace detail
}  // namespace weft
