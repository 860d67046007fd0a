// How many lanes a simd has, and how they are stored.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <weft/space/gpu_spaces.hpp>
#include <weft/space/host_spaces.hpp>

namespace weft {
namespace detail {

/// The width of the host's vector registers, under the flags of this file.
#if defined(__AVX512F__)
inline constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX2__)
inline constexpr std::size_t vector_bytes = 32;
#elif defined(__SSE2__) || defined(__ARM_NEON)
inline constexpr std::size_t vector_bytes = 16;
#else
inline constexpr std::size_t vector_bytes = 0;
#endif

/// Whether lanes are one of the compiler's vectors. Otherwise they are an array, which a GPU can
/// use too. Size and alignment are the same either way.
template <class T, std::size_t N>
inline constexpr bool in_register =
#ifdef WEFT_ON_DEVICE
    false;
#else
    N > 1 && (N & (N - 1)) == 0 && N * sizeof(T) >= 16 && N * sizeof(T) <= vector_bytes;
#endif

template <class T, std::size_t N>
inline constexpr std::size_t lanes_alignment = (N & (N - 1)) != 0   ? alignof(T)
                                               : N * sizeof(T) < 64 ? N * sizeof(T)
                                                                    : 64;

template <class T, std::size_t N, bool = in_register<T, N>>
struct LanesOf {
  using type = T[N];
};
template <class T, std::size_t N>
struct LanesOf<T, N, true> {
  // NOLINTNEXTLINE(modernize-use-using): g++ would ignore the attribute.
  typedef T type __attribute__((vector_size(N * sizeof(T))));
};

/// A lane of a mask for T: all ones or all zeros.
template <class T>
using MaskLane = std::conditional_t<
    sizeof(T) == 8, std::int64_t,
    std::conditional_t<sizeof(T) == 4, std::int32_t,
                       std::conditional_t<sizeof(T) == 2, std::int16_t, std::int8_t>>>;

/// Gives the value of each lane, from its index as a compile-time constant.
template <class G, class T>
concept LaneGenerator = std::is_invocable_r_v<T, G&, std::integral_constant<std::size_t, 0>>;

}  // namespace detail

namespace simd_abi {

template <int N>
struct fixed_size {
  static_assert(N > 0, "simd: there must be at least one lane");
  static constexpr std::size_t lanes = N;
};
using scalar = fixed_size<1>;

/// As many lanes as fill a register of the host.
template <class T = double>
using host_native = fixed_size<detail::vector_bytes == 0 ? 1 : detail::vector_bytes / sizeof(T)>;
/// On a GPU the threads of a warp are the lanes, so each has one.
template <class Space, class T = double>
using ForSpace = std::conditional_t<detail::runs_on_gpu<Space>, scalar, host_native<T>>;
template <class T = double>
using native = ForSpace<DefaultExecutionSpace, T>;

}  // namespace simd_abi

template <class T, class Abi = simd_abi::native<T>>
class basic_simd;
template <class T, class Abi = simd_abi::native<T>>
class basic_simd_mask;

/// With N left out or 0, as many lanes as suit the default execution space.
template <class T, int N = 0>
using simd = basic_simd<T, simd_abi::fixed_size<N != 0 ? N : int{simd_abi::native<T>::lanes}>>;
template <class T, int N = 0>
using simd_mask =
    basic_simd_mask<T, simd_abi::fixed_size<N != 0 ? N : int{simd_abi::native<T>::lanes}>>;

/// What a load or store may assume of its address. Aligned: a multiple of the simd's alignment.
/// Both use the same instructions, which are as fast as the aligned ones at such an address.
struct simd_alignment_vector_aligned {};
template <class... Flags>
struct simd_flags {};
using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default{};
inline constexpr vector_aligned_tag simd_flag_aligned{};

}  // namespace weft
