// Which of Kokkos's layouts, spaces and traits is which of Weft's.
#pragma once

#include <Kokkos_Core.hpp>
#include <weft/view/traits.hpp>

namespace weft::detail {

template <class T>
struct WeftTwin {
  static_assert(
      !std::is_same_v<T, T>,
      "from_kokkos: this build of Weft has no such layout or space; for a GPU, build both "
      "runtimes with the same back end");
};
template <class T>
struct KokkosTwin {
  static_assert(!std::is_same_v<T, T>,
                "to_kokkos: this build of Kokkos has no such space; for a GPU, build both runtimes "
                "with the same back end");
};
template <class T>
using WeftType = typename WeftTwin<T>::type;
template <class T>
using KokkosType = typename KokkosTwin<T>::type;

#define WEFT_DETAIL_TWINS(name)   \
  template <>                     \
  struct WeftTwin<Kokkos::name> { \
    using type = weft::name;      \
  };                              \
  template <>                     \
  struct KokkosTwin<weft::name> { \
    using type = Kokkos::name;    \
  }

WEFT_DETAIL_TWINS(LayoutLeft);
WEFT_DETAIL_TWINS(LayoutRight);
WEFT_DETAIL_TWINS(LayoutStride);
WEFT_DETAIL_TWINS(HostSpace);
#if defined(WEFT_ENABLE_CUDA) && defined(KOKKOS_ENABLE_CUDA)
WEFT_DETAIL_TWINS(Cuda);
WEFT_DETAIL_TWINS(CudaSpace);
WEFT_DETAIL_TWINS(CudaUVMSpace);
WEFT_DETAIL_TWINS(CudaHostPinnedSpace);
#elif defined(WEFT_ENABLE_HIP) && defined(KOKKOS_ENABLE_HIP)
WEFT_DETAIL_TWINS(HIP);
WEFT_DETAIL_TWINS(HIPSpace);
WEFT_DETAIL_TWINS(HIPManagedSpace);
WEFT_DETAIL_TWINS(HIPHostPinnedSpace);
#endif
#undef WEFT_DETAIL_TWINS

template <class Space>
inline constexpr bool is_kokkos_serial = false;
#ifdef KOKKOS_ENABLE_SERIAL
template <>
inline constexpr bool is_kokkos_serial<Kokkos::Serial> = true;
#endif

/// One runtime's Traits, made of its Flags, that access elements as the other's `From` does.
template <template <unsigned> class Traits, class Flags, class From, unsigned More = 0>
using SameAccess = Traits<(From::is_atomic ? unsigned{Flags::Atomic} : 0U) |
                          (From::is_random_access ? unsigned{Flags::RandomAccess} : 0U) |
                          (From::is_restrict ? unsigned{Flags::Restrict} : 0U) | More>;

/// Of either runtime's GPU instance.
template <class Space>
auto stream_in(const Space& space) {
#ifdef WEFT_ENABLE_HIP
  return space.hip_stream();
#else
  return space.cuda_stream();
#endif
}

}  // namespace weft::detail
