// The View types that a DualView names.
#pragma once

#include <weft/view/view.hpp>

namespace weft::detail {

template <class DataType, class... Properties>
struct DualViewTypes : ViewTraits<DataType, Properties...> {
  using traits = ViewTraits<DataType, Properties...>;

 private:
  template <class Data, class Like, unsigned Flags>
  using With =
      View<Data, typename Like::array_layout, typename Like::device_type, MemoryTraits<Flags>>;
  using ConstData = typename traits::const_data_type;
  using Mirror = typename View<DataType, Properties...>::host_mirror_type;

 public:
  using t_dev = View<DataType, Properties...>;
  using t_dev_const = View<ConstData, Properties...>;
  using t_dev_const_randomread = With<ConstData, traits, RandomAccess>;
  using t_dev_um = With<DataType, traits, Unmanaged>;
  using t_dev_const_um = With<ConstData, traits, Unmanaged>;
  using t_dev_const_randomread_um = With<ConstData, traits, Unmanaged | RandomAccess>;

  using t_host = std::conditional_t<std::is_const_v<typename traits::value_type>,
                                    typename Mirror::const_type, Mirror>;
  using t_host_um = With<DataType, Mirror, Unmanaged>;
  using t_host_const_um = With<ConstData, Mirror, Unmanaged>;
  // As in Kokkos, these are mirrors of the device's types, and a mirror is never const.
  using t_host_const = Mirror;
  using t_host_const_randomread = Mirror;
  using t_host_const_randomread_um = Mirror;
};

}  // namespace weft::detail
