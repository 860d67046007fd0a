// A View as the compiled side of the MPI calls takes it.
#pragma once

#include <weft/mpi/session.hpp>
#include <weft/view.hpp>

namespace weft {
namespace mpi {

/// The order in which elements travel, unless a call states the other: that of a default View and
/// its mirror, which therefore travel as they lie.
inline constexpr LayoutType default_order = DefaultExecutionSpace::array_layout::type;

}  // namespace mpi

namespace detail {

template <class V>
concept AnyView = is_view_v<V>;

struct Operand {
  ViewInfo view;
  Shared owner;  ///< Keeps the elements and the label while MPI works.
};

template <class V>
Operand read_by_mpi(const V& view) {
  static_assert(std::is_trivially_copyable_v<typename V::value_type>,
                "weft::mpi: only elements that are trivially copyable can go to another process");
  return {info_of(view), ViewAccess::owner(view)};
}

template <class V>
Operand written_by_mpi(const V& view) {
  static_assert(!std::is_const_v<typename V::value_type>, "weft::mpi: the destination is const");
  return read_by_mpi(view);
}

}  // namespace detail
}  // namespace weft
