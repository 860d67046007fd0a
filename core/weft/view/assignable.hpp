// Whether one View can be assigned to another.
#pragma once

#include <weft/view/view.hpp>

namespace weft {
namespace detail {

template <class To, class From>
concept AlwaysAssignable =
    is_view_v<To> && is_view_v<From> && can_refer_to<To, From> && ViewAccess::holds_any<To, From>;

}  // namespace detail

/// Whether `to = from` compiles, and succeeds whatever the extents and strides.
template <class To, class From>
inline constexpr bool is_always_assignable_v =
    detail::AlwaysAssignable<std::remove_cvref_t<To>, std::remove_cvref_t<From>>;
template <class To, class From>
struct is_always_assignable : std::bool_constant<is_always_assignable_v<To, From>> {};

/// Whether `to = from` compiles, and succeeds for this `from`.
template <class D, class... DP, class S, class... SP>
WEFT_FUNCTION constexpr bool is_assignable(const View<D, DP...>& /*to*/,
                                           [[maybe_unused]] const View<S, SP...>& from) {
  if constexpr (detail::can_refer_to<ViewTraits<D, DP...>, ViewTraits<S, SP...>>)
    return detail::ViewAccess::holds<View<D, DP...>>(from);
  else
    return false;
}

}  // namespace weft
