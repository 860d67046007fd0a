// The spelling of a View's type that bindings for Python use.
#pragma once

#include <Kokkos_DynRankView.hpp>

namespace Kokkos::Experimental {

/// The same kind of View, with its layout, its memory space, and memory traits if it has any.
template <class V>
struct python_view_type;

template <template <class, class...> class Kind, class DataType, class... Properties>
struct python_view_type<Kind<DataType, Properties...>> {
 private:
  using Traits = ViewTraits<DataType, Properties...>;
  template <class... More>
  using With =
      Kind<DataType, typename Traits::array_layout, typename Traits::memory_space, More...>;

 public:
  using type = std::conditional_t<Traits::memory_traits::flags == 0, With<>,
                                  With<typename Traits::memory_traits>>;
};

template <class V>
using python_view_type_t = typename python_view_type<std::remove_cvref_t<V>>::type;

template <class V>
python_view_type_t<V> as_python_type(const V& view) {
  return view;
}

}  // namespace Kokkos::Experimental
