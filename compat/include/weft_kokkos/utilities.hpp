// Array, pair, assertions and the detection idiom.
#pragma once

#include <weft/weft.hpp>

#if defined(WEFT_ENABLE_CUDA) || defined(WEFT_GPU_COMPILER)
#include <weft/backend/gpu/vendor.hpp>
#endif

#define WEFT_KOKKOS_TEXT(token) #token
#define WEFT_KOKKOS_REQUIRE(line, ...)                                                        \
  {                                                                                           \
    if (!static_cast<bool>(__VA_ARGS__))                                                      \
      ::weft::abort(__FILE__ ":" WEFT_KOKKOS_TEXT(line) ": assertion failed: " #__VA_ARGS__); \
  }

// A block, since programs leave out the semicolon.
#if !defined(NDEBUG) || defined(KOKKOS_ENABLE_DEBUG)
#define KOKKOS_ASSERT(...) WEFT_KOKKOS_REQUIRE(__LINE__, __VA_ARGS__)
#else
#define KOKKOS_ASSERT(...)
#endif
#define KOKKOS_EXPECTS(...) KOKKOS_ASSERT(__VA_ARGS__)
#define KOKKOS_ENSURES(...) KOKKOS_ASSERT(__VA_ARGS__)

#ifdef WEFT_ENABLE_GPU
// Not part of Kokkos's interface, but programs check their own calls to the vendor with them.
#define WEFT_KOKKOS_SAFE_CALL(call)                                                           \
  do {                                                                                        \
    if (const auto weft_status = (call); weft_status != 0)                                    \
      ::Kokkos::Impl::throw_runtime_exception(std::string(#call ": ") +                       \
                                              ::weft::detail::vendor::describe(weft_status)); \
  } while (false)
#endif
#if defined(WEFT_ENABLE_CUDA)
#define KOKKOS_IMPL_CUDA_SAFE_CALL(call) WEFT_KOKKOS_SAFE_CALL(call)
#elif defined(WEFT_ENABLE_HIP)
#define KOKKOS_IMPL_HIP_SAFE_CALL(call) WEFT_KOKKOS_SAFE_CALL(call)
#endif

namespace Kokkos {

using weft::abort, weft::printf;
using weft::Array, weft::begin, weft::end, weft::get, weft::to_array;
using weft::make_pair, weft::pair, weft::tie;

template <class T>
WEFT_FUNCTION constexpr auto kokkos_swap(T& a, T& b) noexcept(noexcept(weft::swap_values(a, b)))
    -> decltype(weft::swap_values(a, b)) {
  weft::swap_values(a, b);
}
// Elements are swapped one by one, so that their own kokkos_swap is found.
template <class T, std::size_t N>
WEFT_FUNCTION constexpr void kokkos_swap(Array<T, N>& a,
                                         Array<T, N>& b) noexcept(std::is_nothrow_swappable_v<T>);
template <class T, std::size_t N>
WEFT_FUNCTION constexpr void kokkos_swap(T (&a)[N],
                                         T (&b)[N]) noexcept(std::is_nothrow_swappable_v<T>) {
  for (std::size_t i = 0; i != N; ++i) kokkos_swap(a[i], b[i]);
}
template <class T, std::size_t N>
WEFT_FUNCTION constexpr void kokkos_swap(Array<T, N>& a,
                                         Array<T, N>& b) noexcept(std::is_nothrow_swappable_v<T>) {
  if constexpr (N > 0) kokkos_swap(a.elements, b.elements);
}

/// Stands for no type in a program's own templates.
struct InvalidType {};

/// What detected_t gives for an expression that is not valid.
struct nonesuch {
  ~nonesuch() = delete;
  nonesuch(const nonesuch&) = delete;
  void operator=(const nonesuch&) = delete;
};

namespace Impl {

template <class Fallback, class Valid, template <class...> class Trait, class... Args>
struct Detect {
  using value_t = std::false_type;
  using type = Fallback;
};
template <class Fallback, template <class...> class Trait, class... Args>
struct Detect<Fallback, std::void_t<Trait<Args...>>, Trait, Args...> {
  using value_t = std::true_type;
  using type = Trait<Args...>;
};

/// Not part of Kokkos's interface, but programs use it.
[[noreturn]] inline void throw_runtime_exception(const std::string& message) {
  weft::detail::throw_error(message.c_str());
}

}  // namespace Impl

template <class Fallback, template <class...> class Trait, class... Args>
using detected_or_t = typename Impl::Detect<Fallback, void, Trait, Args...>::type;
template <template <class...> class Trait, class... Args>
using detected_t = detected_or_t<nonesuch, Trait, Args...>;
template <template <class...> class Trait, class... Args>
using is_detected = typename Impl::Detect<nonesuch, void, Trait, Args...>::value_t;
template <class Expected, template <class...> class Trait, class... Args>
using is_detected_exact = std::is_same<Expected, detected_t<Trait, Args...>>;
template <class To, template <class...> class Trait, class... Args>
using is_detected_convertible = std::is_convertible<detected_t<Trait, Args...>, To>;

template <template <class...> class Trait, class... Args>
inline constexpr bool is_detected_v = is_detected<Trait, Args...>::value;
template <class Expected, template <class...> class Trait, class... Args>
inline constexpr bool is_detected_exact_v = is_detected_exact<Expected, Trait, Args...>::value;
template <class To, template <class...> class Trait, class... Args>
inline constexpr bool is_detected_convertible_v =
    is_detected_convertible<To, Trait, Args...>::value;

}  // namespace Kokkos
