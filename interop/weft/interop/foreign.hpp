// Views of memory that another library owns.
#pragma once

#include <weft/dyn_rank_view.hpp>
#include <weft/interop/element_type.hpp>

namespace weft::detail {

/// What the type of a View fixes, but for its extents and strides.
struct ViewType {
  int least_rank, most_rank;
  Memory memory;
  std::size_t alignment;
};

template <class V>
inline constexpr int most_rank_of = is_dyn_rank_view_v<V> ? max_dyn_rank : V::dimension::rank;

template <class V>
inline constexpr ViewType type_of_view{V::dimension::rank, most_rank_of<V>, memory_of<V>,
                                       alignof(typename V::value_type)};

// These throw Error, naming `array`, unless a View can have its rank, or its elements.
void require_rank(const char* operation, const ViewInfo& array, const ViewType& view);
void require_type(const char* operation, const char* array, ElementType held, ElementType wanted);

/// Another library's share of its memory, and how to end it.
struct Loan {
  void* lender = nullptr;
  void (*give_back)(void* lender) = nullptr;
};

/// An owner for Views of `array`, which holds no loan yet. It starts the GPU that has the memory,
/// so that Weft's waits cover the lender's work there from now on.
/// Throws Error if the rank, the memory or the alignment does not suit `view`.
Shared foreign_owner(const char* operation, const ViewInfo& array, const ViewType& view);

/// The last View of this owner ends the loan, once no GPU can be using the memory.
void hold(const Shared& owner, Loan loan) noexcept;

/// A View or DynRankView of the elements of `array`, which keeps the Loan that borrow() returns.
/// If V cannot describe them, it throws Error, and does not call borrow.
template <class V, class Borrow>
V adopt(const char* operation, const ViewInfo& array, const Borrow& borrow) {
  using T = typename V::value_type;
  using Strided =
      View<DataTypeOf<T, Shape<most_rank_of<V>>>, LayoutStride, typename V::device_type>;
  const PhysicalLayout& layout = array.layout;
  const Shared owner = foreign_owner(operation, array, type_of_view<V>);
  const auto strided = ViewAccess::assemble<Strided>(
      static_cast<T*>(const_cast<void*>(layout.data)), layout.extent, layout.stride, owner);
  V view;
  if constexpr (is_dyn_rank_view_v<V>)
    view = V(strided, static_cast<std::size_t>(layout.rank));
  else
    view = strided;
  hold(owner, borrow());
  return view;
}

}  // namespace weft::detail
