// Mirrors: Views of the same shape and layout in another memory space, by default the host's.
#pragma once

#include <weft/dispatch/deep_copy.hpp>

namespace weft {
namespace detail {

/// The same extents and order of axes, with no gaps.
PhysicalLayout packed(const PhysicalLayout& layout);

template <class V>
typename V::array_layout packed_layout(const V& view) {
  auto layout = view.layout();
  if constexpr (V::array_layout::type == LayoutType::Stride) {
    const PhysicalLayout dense = packed(PhysicalLayout(view));
    for (int d = 0; d < dense.rank; ++d) layout.stride[d] = dense.stride[d];
  } else {
    layout.stride = unspecified;
  }
  return layout;
}

/// The arguments before a mirror's source, as options. A space there only says where the mirror
/// lies, so an execution space stands for its memory space.
template <class... Args>
auto mirror_options(const Args&... args) {
  const auto plain = []<class Arg>(const Arg& arg) {
    if constexpr (is_space_v<Arg>)
      return typename Arg::memory_space();
    else
      return arg;
  };
  if constexpr (sizeof...(Args) == 1 && (is_alloc_options<Args> && ...))
    return (args, ...);
  else
    return view_alloc(plain(args)...);
}

/// The space that the arguments name, or NoSpace.
template <class... Args>
struct NamedSpace : Find<is_space, NoSpace, Args...> {};
template <class E, class M, bool I, bool P, bool S>
struct NamedSpace<AllocOptions<E, M, I, P, S>> {
  using type = M;
};

template <class Source, class Space>
struct MirrorOf {
  using type = View<typename Source::non_const_data_type, typename Source::array_layout, Space>;
  static constexpr bool needless = memory_of<Space> == memory_of<Source>;
  using view_type = std::conditional_t<needless, Source, type>;
};
template <class Source>
struct MirrorOf<Source, NoSpace> {
  using type = typename Source::host_mirror_type;
  static constexpr bool needless =
      memory_of<type> == memory_of<Source> && !std::is_const_v<typename Source::value_type>;
  using view_type = type;
};

template <class Source, class... Args>
auto new_mirror(const Source& source, const Args&... args) {
  auto options = mirror_options(args...);
  if (options.label.empty()) options.label = source.label() + "_mirror";
  return typename MirrorOf<Source, typename NamedSpace<Args...>::type>::type(options,
                                                                             packed_layout(source));
}

template <class Source, class... Args>
auto mirror_or_self(const Source& source, [[maybe_unused]] const Args&... args) {
  using Mirror = MirrorOf<Source, typename NamedSpace<Args...>::type>;
  if constexpr (Mirror::needless)
    return typename Mirror::view_type(source);
  else
    return new_mirror(source, args...);
}

template <class T>
concept MirrorOption = is_space_v<T> || is_alloc_flag<T> || is_alloc_options<T>;

}  // namespace detail

// Before the source may come WithoutInitializing, a space, both in that order, or view_alloc(...).
// A mirror is never const, and has neither padding nor gaps.

/// Always allocates. It copies nothing.
template <class D, class... P>
auto create_mirror(const View<D, P...>& source) {
  return detail::new_mirror(source);
}
template <detail::MirrorOption Option, class D, class... P>
auto create_mirror(const Option& option, const View<D, P...>& source) {
  return detail::new_mirror(source, option);
}
template <class Space, class D, class... P>
auto create_mirror(WithoutInitializing_t flag, const Space& space, const View<D, P...>& source) {
  return detail::new_mirror(source, flag, space);
}

/// Refers to the source's own elements if they lie in the right memory; otherwise as create_mirror.
template <class D, class... P>
auto create_mirror_view(const View<D, P...>& source) {
  return detail::mirror_or_self(source);
}
template <detail::MirrorOption Option, class D, class... P>
auto create_mirror_view(const Option& option, const View<D, P...>& source) {
  return detail::mirror_or_self(source, option);
}
template <class Space, class D, class... P>
auto create_mirror_view(WithoutInitializing_t flag, const Space& space,
                        const View<D, P...>& source) {
  return detail::mirror_or_self(source, flag, space);
}

/// create_mirror_view and deep_copy in one. `where` is a space or view_alloc(...); it waits, unless
/// view_alloc holds an instance.
template <detail::MirrorOption Where, class D, class... P>
auto create_mirror_view_and_copy(const Where& where, const View<D, P...>& source,
                                 const std::string& label = "") {
  const auto given = detail::mirror_options(where);
  using Options = decltype(given);
  using Space = std::conditional_t<Options::has_memory_space,
                                   typename detail::NamedSpace<Where>::type, HostSpace>;
  using Mirror = detail::MirrorOf<View<D, P...>, Space>;
  if constexpr (Mirror::needless) {
    if constexpr (!Options::has_instance) detail::fence_all();
    return source;
  } else {
    const std::string& name = !label.empty() ? label : given.label;
    typename Mirror::type mirror(
        detail::AllocOptions<typename Options::execution_space, detail::NoSpace, false>{
            name.empty() ? source.label() : name, given.instance},
        detail::packed_layout(source));
    detail::copy_view(given.instance, mirror, source);
    return mirror;
  }
}

}  // namespace weft
