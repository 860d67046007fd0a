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
    return weft::view_alloc(plain(args)...);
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
  using type = typename Source::template mirror_type_in<Space>;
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

template <class Mirror, class Options, class Source>
Mirror allocate_like(const Options& options, const Source& source) {
  if constexpr (is_view_v<Source>)
    return Mirror(options, packed_layout(source));
  else
    return source.template allocate_like<Mirror>(options);
}

template <bool MayBeSelf, class Source, class... Args>
auto mirror_of(const Source& source, [[maybe_unused]] const Args&... args) {
  using Mirror = MirrorOf<Source, typename NamedSpace<Args...>::type>;
  if constexpr (MayBeSelf && Mirror::needless) {
    return typename Mirror::view_type(source);
  } else {
    auto options = mirror_options(args...);
    if (options.label.empty()) options.label = source.label() + "_mirror";
    return detail::allocate_like<typename Mirror::type>(options, source);
  }
}

template <class T>
concept MirrorOption = is_space_v<T> || is_alloc_flag<T> || is_alloc_options<T>;

}  // namespace detail

// Before the source may come WithoutInitializing, a space, both in that order, or view_alloc(...).
// A mirror is never const, and has neither padding nor gaps. The source may be another kind of
// View, which supplies deep_copy, and allocate_like<Mirror>(options) to make one of its own shape.

/// Always allocates. It copies nothing.
template <class V, class Source = typename V::mirror_source_type>
auto create_mirror(const V& source) {
  return detail::mirror_of<false, Source>(source);
}
template <detail::MirrorOption Option, class V, class Source = typename V::mirror_source_type>
auto create_mirror(const Option& option, const V& source) {
  return detail::mirror_of<false, Source>(source, option);
}
template <class Space, class V, class Source = typename V::mirror_source_type>
auto create_mirror(WithoutInitializing_t flag, const Space& space, const V& source) {
  return detail::mirror_of<false, Source>(source, flag, space);
}

/// Refers to the source's own elements if they lie in the right memory; otherwise as create_mirror.
template <class V, class Source = typename V::mirror_source_type>
auto create_mirror_view(const V& source) {
  return detail::mirror_of<true, Source>(source);
}
template <detail::MirrorOption Option, class V, class Source = typename V::mirror_source_type>
auto create_mirror_view(const Option& option, const V& source) {
  return detail::mirror_of<true, Source>(source, option);
}
template <class Space, class V, class Source = typename V::mirror_source_type>
auto create_mirror_view(WithoutInitializing_t flag, const Space& space, const V& source) {
  return detail::mirror_of<true, Source>(source, flag, space);
}

/// create_mirror_view and deep_copy in one. `where` is a space or view_alloc(...); it waits, unless
/// view_alloc holds an instance.
template <detail::MirrorOption Where, class V, class Source = typename V::mirror_source_type>
auto create_mirror_view_and_copy(const Where& where, const V& source,
                                 const std::string& label = "") {
  const auto given = detail::mirror_options(where);
  using Options = decltype(given);
  using Space = std::conditional_t<Options::has_memory_space,
                                   typename detail::NamedSpace<Where>::type, HostSpace>;
  using Mirror = detail::MirrorOf<Source, Space>;
  if constexpr (Mirror::needless) {
    if constexpr (!Options::has_instance) detail::fence_all();
    return Source(source);
  } else {
    const Source& from = source;
    const std::string& name = !label.empty() ? label : given.label;
    auto mirror = detail::allocate_like<typename Mirror::type>(
        detail::AllocOptions<typename Options::execution_space, detail::NoSpace, false>{
            name.empty() ? from.label() : name, given.instance},
        from);
    // The other kinds' overloads come later. With a const, they beat a program's own deep_copy.
    const auto& to = mirror;
    if constexpr (is_view_v<Source>)
      detail::copy_view(given.instance, to, from);
    else if constexpr (Options::has_instance)
      deep_copy(given.instance, to, from);
    else
      deep_copy(to, from);
    return mirror;
  }
}

}  // namespace weft
