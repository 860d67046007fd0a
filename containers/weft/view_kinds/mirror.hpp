// The types and mirrors of DynRankView, OffsetView and DynamicView. Each supplies deep_copy, and
// allocate_like<Mirror>(options) to make one of its own shape.
#pragma once

#include <weft/view.hpp>

namespace weft {
namespace detail {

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

  template <class Space>
  using mirror_type_in =
      Kind<typename traits::non_const_data_type, typename traits::array_layout, Space>;
  using host_mirror_type = mirror_type_in<typename traits::host_mirror_space>;
  // Kokkos 4's names. Members cannot be added from outside.
  using HostMirror = host_mirror_type;
  using array_type = type;
};

template <class V>
concept ViewKind = requires {
  typename V::template mirror_type_in<HostSpace>;
};

template <class Source, class Space>
struct KindMirror {
  using type = typename Source::template mirror_type_in<Space>;
  static constexpr bool needless = memory_of<Space> == memory_of<Source>;
  using self = Source;
};
template <class Source>
struct KindMirror<Source, NoSpace> {
  using type = typename Source::host_mirror_type;
  static constexpr bool needless =
      host_can_access(memory_of<Source>) && !std::is_const_v<typename Source::value_type>;
  using self = type;
};

template <bool MayBeSelf, class Source, class... Args>
auto mirror_of_kind(const Source& source, [[maybe_unused]] const Args&... args) {
  using Mirror = KindMirror<Source, typename NamedSpace<Args...>::type>;
  if constexpr (MayBeSelf && Mirror::needless) {
    return typename Mirror::self(source);
  } else {
    auto options = mirror_options(args...);
    if (options.label.empty()) options.label = source.label() + "_mirror";
    return source.template allocate_like<typename Mirror::type>(options);
  }
}

}  // namespace detail

// Each is as its namesake for a View.

template <detail::ViewKind V>
auto create_mirror(const V& source) {
  return detail::mirror_of_kind<false>(source);
}
template <detail::MirrorOption Option, detail::ViewKind V>
auto create_mirror(const Option& option, const V& source) {
  return detail::mirror_of_kind<false>(source, option);
}
template <class Space, detail::ViewKind V>
auto create_mirror(WithoutInitializing_t flag, const Space& space, const V& source) {
  return detail::mirror_of_kind<false>(source, flag, space);
}

template <detail::ViewKind V>
auto create_mirror_view(const V& source) {
  return detail::mirror_of_kind<true>(source);
}
template <detail::MirrorOption Option, detail::ViewKind V>
auto create_mirror_view(const Option& option, const V& source) {
  return detail::mirror_of_kind<true>(source, option);
}
template <class Space, detail::ViewKind V>
auto create_mirror_view(WithoutInitializing_t flag, const Space& space, const V& source) {
  return detail::mirror_of_kind<true>(source, flag, space);
}

template <detail::MirrorOption Where, detail::ViewKind V>
auto create_mirror_view_and_copy(const Where& where, const V& source,
                                 const std::string& label = "") {
  const auto given = detail::mirror_options(where);
  using Options = decltype(given);
  using Mirror =
      detail::KindMirror<V,
                         std::conditional_t<Options::has_memory_space,
                                            typename detail::NamedSpace<Where>::type, HostSpace>>;
  if constexpr (Mirror::needless) {
    if constexpr (!Options::has_instance) detail::fence_all();
    return source;
  } else {
    const std::string& name = !label.empty() ? label : given.label;
    auto mirror = source.template allocate_like<typename Mirror::type>(
        detail::AllocOptions<typename Options::execution_space, detail::NoSpace, false>{
            name.empty() ? source.label() : name, given.instance});
    if constexpr (Options::has_instance)
      deep_copy(given.instance, mirror, source);
    else
      deep_copy(mirror, source);
    return mirror;
  }
}

}  // namespace weft
