// Array, pair, assertions and the detection idiom.
#pragma once

#include <weft/weft.hpp>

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

namespace Kokkos {

using weft::abort, weft::printf;
using weft::Array, weft::begin, weft::end, weft::get, weft::to_array;
using weft::make_pair, weft::pair, weft::tie;

template <class T>
WEFT_FUNCTION constexpr auto kokkos_swap(T& a, T& b) noexcept(noexcept(weft::swap_values(a, b)))
    -> decltype(weft::swap_values(a, b)) {
  weft::swap_values(a, b);
}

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
