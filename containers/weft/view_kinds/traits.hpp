// The member types of DynRankView, OffsetView and DynamicView.
#pragma once

#include <weft/view.hpp>

namespace weft::detail {

/// The member types that a View has, for another Kind of it.
template <template <class, class...> class Kind, class DataType, class... Properties>
struct KindTraits : ViewTraits<DataType, Properties...> {
  using traits = ViewTraits<DataType, Properties...>;
  using pointer_type = typename traits::value_type*;
  using reference_type = typename Accessor<traits>::reference;
  static constexpr bool reference_type_is_lvalue_reference =
      std::is_lvalue_reference_v<reference_type>;

  template <class Data>
  using with_data_type = Kind<Data, typename traits::array_layout, typename traits::device_type,
                              typename traits::memory_traits>;
  using type = with_data_type<DataType>;
  using const_type = with_data_type<typename traits::const_data_type>;
  using non_const_type = with_data_type<typename traits::non_const_data_type>;

  using mirror_source_type = Kind<DataType, Properties...>;
  template <class Space>
  using mirror_type_in =
      Kind<typename traits::non_const_data_type, typename traits::array_layout, Space>;
  using host_mirror_type = mirror_type_in<typename traits::host_mirror_space>;
  // Kokkos 4's names. Members cannot be added from outside.
  using HostMirror = host_mirror_type;
  using array_type = type;
  // std::mdspan's names.
  using element_type = typename traits::value_type;
  using index_type = std::size_t;
  using rank_type = std::size_t;
  using reference = reference_type;
};

}  // namespace weft::detail
