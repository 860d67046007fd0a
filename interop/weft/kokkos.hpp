// Real Kokkos in the same program: each runtime's Views and instances as the other's, with no copy.
// Only Kokkos's documented interface is used. Nothing here waits, and nothing works in a kernel.
#pragma once

#include <Kokkos_Core.hpp>
#include <utility>
#include <weft/interop/foreign.hpp>
#include <weft/interop/kokkos_types.hpp>
#include <weft/interop/padding.hpp>

namespace weft {

/// Settings that give Weft the GPU and the threads that Kokkos took. A Kokkos whose host space is
/// Serial leaves the threads to Weft. Throws Error unless Kokkos is initialized.
inline InitializationSettings kokkos_settings() {
  if (!Kokkos::is_initialized()) detail::throw_error("kokkos_settings: initialize Kokkos first");
  InitializationSettings settings;
  if (!detail::is_kokkos_serial<Kokkos::DefaultHostExecutionSpace>)
    settings.set_num_threads(Kokkos::DefaultHostExecutionSpace().concurrency());
#if KOKKOS_VERSION >= 40100
  if (Kokkos::device_id() >= 0) settings.set_device_id(Kokkos::device_id());
#endif
  return settings;
}

template <class D, class... P>
PhysicalLayout physical_layout(const Kokkos::View<D, P...>& view) {
  using K = Kokkos::View<D, P...>;
  static_assert(std::is_same_v<decltype(view.data()), typename K::value_type*>,
                "this Kokkos::View does not store its elements as an array of its value type");
  PhysicalLayout layout;
  layout.rank = detail::ParseDataType<D>::shape::rank;
  if (layout.rank > 0) layout.layout_type = detail::WeftType<typename K::array_layout>::type;
  layout.element_size = sizeof(typename K::value_type);
  layout.data = view.data();
  if constexpr (detail::ParseDataType<D>::shape::rank > 0) {
    for (int d = 0; d < layout.rank; ++d) {
      layout.extent[d] = view.extent(d);
      layout.stride[d] = view.stride(d);
    }
  }
  return layout;
}

/// A View of the same elements, with the same label. It keeps a copy of `view`, and so its memory.
/// Kokkos may free nothing after its finalize, so a View that lasts longer leaves the memory be.
template <class D, class... P>
auto from_kokkos(const Kokkos::View<D, P...>& view) {
  using K = Kokkos::View<D, P...>;
  using V = View<D, detail::WeftType<typename K::array_layout>,
                 detail::WeftType<typename K::memory_space>,
                 detail::SameAccess<MemoryTraits, MemoryTraitsFlags, typename K::memory_traits>>;
  const std::string label = view.label();
  const auto give_back = [](void* copy) {
    if (Kokkos::is_initialized()) delete static_cast<K*>(copy);
  };
  const auto borrow = [&] {
    return view.use_count() > 0 ? detail::Loan{new K(view), give_back} : detail::Loan{};
  };
  return detail::adopt<V>("from_kokkos",
                          {physical_layout(view), detail::memory_of<V>, label.c_str()}, borrow);
}

/// A Kokkos::View of the same elements, in the View's layout or in the one named. It owns nothing,
/// since Kokkos has no way to: keep the View while it is in use.
/// Throws Error for padding that Kokkos's Left and Right cannot hold, which is any above rank 2.
template <class Layout = void, class D, class... P>
auto to_kokkos(const View<D, P...>& original) {
  using V = detail::InLayout<Layout, View<D, P...>>;
  using Order = detail::KokkosType<typename V::array_layout>;
  using Space = detail::KokkosType<typename V::memory_space>;
  using K = Kokkos::View<D, Order, Space,
                         detail::SameAccess<Kokkos::MemoryTraits, Kokkos::MemoryTraitsFlags,
                                            typename V::memory_traits, Kokkos::Unmanaged>>;
  constexpr LayoutType type = V::array_layout::type;
  const V view = original;
  if constexpr (type != LayoutType::Stride && V::dimension::rank == 2) {
    // A block of a larger matrix, as BLAS takes it.
    if (!view.span_is_contiguous()) {
      using Whole = Kokkos::View<typename V::value_type**, Order, Space, Kokkos::MemoryUnmanaged>;
      const std::size_t rows = view.extent(0), columns = view.extent(1), first = 0;
      if constexpr (type == LayoutType::Left)
        return K(Kokkos::subview(Whole(view.data(), view.stride(1), columns),
                                 std::pair(first, rows), Kokkos::ALL));
      else
        return K(Kokkos::subview(Whole(view.data(), rows, view.stride(0)), Kokkos::ALL,
                                 std::pair(first, columns)));
    }
  }
  if constexpr (type == LayoutType::Stride) {
    Order layout;
    for (int d = 0; d < int{V::dimension::rank}; ++d) {
      layout.dimension[d] = view.extent(d);
      layout.stride[d] = view.stride(d);
    }
    return K(view.data(), layout);
  } else {
    detail::require_unpadded("to_kokkos", view);
    return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
      return K(view.data(), view.extent(Axis)...);
    }
    (std::make_index_sequence<V::dimension::rank_dynamic>());
  }
}

/// An instance whose work is ordered with that of `space`. On a GPU it shares the stream, which
/// must belong to the current GPU; on the host it is the default space, with as many threads.
template <class Space>
requires Kokkos::is_execution_space<Space>::value  //
    auto
    from_kokkos([[maybe_unused]] const Space& space) {
  if constexpr (!std::is_same_v<typename Space::memory_space, Kokkos::HostSpace>)
    return detail::WeftType<Space>(detail::stream_in(space));
  else if constexpr (std::is_same_v<DefaultHostExecutionSpace, Serial>)
    return Serial();
  else
    return std::conditional_t<true, DefaultHostExecutionSpace, Space>(space.concurrency());
}

/// The reverse. On a GPU, `space` must outlive the result; on the host, that is Kokkos's default.
template <detail::Instance Space>
auto to_kokkos([[maybe_unused]] const Space& space) {
  if constexpr (detail::runs_on_gpu<Space>)
    return detail::KokkosType<Space>(detail::stream_in(space));
  else
    return Kokkos::DefaultHostExecutionSpace();
}

}  // namespace weft
