// What a View's template arguments mean.
#pragma once

#include <weft/space/gpu_spaces.hpp>
#include <weft/space/scratch_space.hpp>
#include <weft/view/layouts.hpp>
#include <weft/view/shape.hpp>

namespace weft {

/// Joined with | in MemoryTraits<...>.
enum MemoryTraitsFlags {
  Unmanaged = 1,     ///< Refers to memory, and owns none.
  RandomAccess = 2,  ///< With a const value type, a GPU reads through its read-only path.
  Atomic = 4,        ///< Every access is atomic.
  Restrict = 8,      ///< No other View of a kernel refers to these elements.
  Aligned = 16,
};

template <unsigned Flags = 0>
struct MemoryTraits {
  using memory_traits = MemoryTraits;
  static constexpr unsigned flags = Flags;
  static constexpr unsigned impl_value = Flags;  // Kokkos's name.
  static constexpr bool is_unmanaged = (Flags & Unmanaged) != 0;
  static constexpr bool is_random_access = (Flags & RandomAccess) != 0;
  static constexpr bool is_atomic = (Flags & Atomic) != 0;
  static constexpr bool is_restrict = (Flags & Restrict) != 0;
  static constexpr bool is_aligned = (Flags & Aligned) != 0;
};

using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<Unmanaged | RandomAccess>;

template <class T>
inline constexpr bool is_memory_traits_v = false;
template <unsigned Flags>
inline constexpr bool is_memory_traits_v<MemoryTraits<Flags>> = true;
template <class T>
struct is_memory_traits : std::bool_constant<is_memory_traits_v<T>> {};

namespace detail {

/// The first of Ts that satisfies Is, or else Default.
template <template <class> class Is, class Default, class... Ts>
struct Find {
  using type = Default;
};
template <template <class> class Is, class Default, class T, class... Ts>
struct Find<Is, Default, T, Ts...>
    : std::conditional_t<Is<T>::value, Find<Is, T>, Find<Is, Default, Ts...>> {};

/// A number that reads both as `rank` and as `rank()`, in kernels too.
template <std::size_t N>
struct Constant {
  using value_type = std::size_t;
  static constexpr std::size_t value = N;
  WEFT_FUNCTION constexpr operator std::size_t() const { return N; }
  WEFT_FUNCTION constexpr std::size_t operator()() const { return N; }
};

/// For a class's static_assert. Were it to fail in the class, clang would also complain of each use
/// of the class's members.
template <void (*Check)()>
struct Instantiate;

template <bool Known>
void require_view_properties() {
  static_assert(Known,
                "View: after the data type come a layout, a space and MemoryTraits, each optional");
}

}  // namespace detail

template <class DataType, class... Properties>
struct ViewTraits : Kokkos::WeftAssociated<ViewTraits<DataType, Properties...>> {
 private:
  using ArgumentCheck = detail::Instantiate<&detail::require_view_properties<(
      (std::is_void_v<Properties> || is_array_layout_v<Properties> || is_space_v<Properties> ||
       is_memory_traits_v<Properties>)&&...)>>;
  using Space = typename detail::Find<is_space, DefaultExecutionSpace, Properties...>::type;

 public:
  using dimension = typename detail::ParseDataType<DataType>::shape;
  static_assert(dimension::rank <= max_rank, "View: the rank is at most 8");

  using value_type = typename detail::ParseDataType<DataType>::value_type;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  using data_type = DataType;
  using const_data_type = detail::DataTypeOf<const_value_type, dimension>;
  using non_const_data_type = detail::DataTypeOf<non_const_value_type, dimension>;
  using scalar_array_type = data_type;
  using const_scalar_array_type = const_data_type;
  using non_const_scalar_array_type = non_const_data_type;

  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using size_type = typename memory_space::size_type;
  using array_layout =
      typename detail::Find<is_array_layout, typename execution_space::array_layout,
                            Properties...>::type;
  using memory_traits =
      typename detail::Find<is_memory_traits, MemoryTraits<>, Properties...>::type;

  /// Where the host can see these elements, or else a copy of them.
  using host_mirror_space = std::conditional_t<
      !detail::host_can_access(memory_space::memory), HostSpace,
      std::conditional_t<detail::runs_on_accelerator<Space>,
                         Device<DefaultHostExecutionSpace, memory_space>, Space>>;

  static constexpr detail::Constant<dimension::rank> rank{};
  static constexpr detail::Constant<dimension::rank_dynamic> rank_dynamic{};
  static constexpr bool is_hostspace = std::is_same_v<memory_space, HostSpace>;
  static constexpr bool is_managed = !memory_traits::is_unmanaged;
  static constexpr bool is_random_access = memory_traits::is_random_access;
};

namespace detail {

/// Whether a View with the traits To can refer to the elements of one with the traits From.
/// Run-time extents and strides may still refuse.
template <class To, class From>
inline constexpr bool can_refer_to =
    (std::is_same_v<typename To::value_type, typename From::value_type> ||
     std::is_same_v<typename To::value_type, typename From::const_value_type>)&&  //
    shapes_can_match<typename To::dimension, typename From::dimension>() &&
    SpaceAccessibility<typename To::memory_space, typename From::memory_space>::assignable &&
    (To::dimension::rank <= 1 || To::array_layout::type == From::array_layout::type ||
     To::array_layout::type == LayoutType::Stride ||
     From::array_layout::type == LayoutType::Stride);

}  // namespace detail
}  // namespace weft
