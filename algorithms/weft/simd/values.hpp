// basic_simd and its operators. Each is the operator of the compiler's vectors, or a loop.
#pragma once

#include <weft/simd/mask.hpp>

namespace weft {

/// Ensures, for each operator: (a op b)[i] is a[i] op b[i]. A number stands for a simd with that
/// value in every lane. In memory it is size() values of type T.
template <class T, class Abi>
class basic_simd {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "simd: a lane must be a float, a double or an integer");
  static constexpr bool in_register = detail::in_register<T, Abi::lanes>;

 public:
  using value_type = T;
  using reference = T&;
  using abi_type = Abi;
  using mask_type = basic_simd_mask<T, Abi>;
  using raw_type = typename detail::LanesOf<T, Abi::lanes>::type;

  WEFT_FUNCTION static constexpr std::size_t size() { return Abi::lanes; }

  basic_simd() = default;
  template <class U>
  requires std::is_convertible_v<const U&, T>  //
      WEFT_FORCEINLINE_FUNCTION basic_simd(const U& value)
      : basic_simd([lane = static_cast<T>(value)](std::size_t) { return lane; }) {}
  template <detail::LaneGenerator<T> G>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd(G generator)
      : basic_simd(generator, std::make_index_sequence<Abi::lanes>()) {}
  /// Implicit if it widens an integer or a float.
  template <class U>
  WEFT_FORCEINLINE_FUNCTION explicit(sizeof(U) >= sizeof(T) ||
                                     std::is_integral_v<U> != std::is_integral_v<T> ||
                                     std::is_signed_v<U> > std::is_signed_v<T>)
      basic_simd(const basic_simd<U, Abi>& other)
      : basic_simd([&](std::size_t i) { return other[i]; }) {}

  /// Loads size() values.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION basic_simd(const U* memory, simd_flags<Flags...> /*flags*/) {
    if constexpr (std::is_same_v<U, T> && in_register)
      __builtin_memcpy(&lanes_, memory, sizeof(lanes_));
    else
      *this = basic_simd([&](std::size_t i) { return memory[i]; });
  }
  /// Reads only the chosen lanes. The others are 0.
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION basic_simd(const U* memory, const mask_type& mask,
                                       simd_flags<Flags...> /*flags*/)
      : basic_simd([&](std::size_t i) { return mask[i] ? memory[i] : U(); }) {}

  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_from(const U* memory, simd_flags<Flags...> flags = {}) {
    *this = basic_simd(memory, flags);
  }
  template <class U, class... Flags>
  WEFT_FORCEINLINE_FUNCTION void copy_to(U* memory, simd_flags<Flags...> /*flags*/ = {}) const {
    if constexpr (std::is_same_v<U, T> && in_register) {
      // Unlike after memcpy, the compiler knows that only values of type T have changed.
      using Unaligned [[gnu::aligned(alignof(T))]] = raw_type;
      *reinterpret_cast<Unaligned*>(memory) = lanes_;
    } else {
      for (std::size_t i = 0; i < size(); ++i) memory[i] = static_cast<U>(lanes_[i]);
    }
  }

  WEFT_FORCEINLINE_FUNCTION T operator[](std::size_t i) const& { return lanes_[i]; }
  WEFT_FORCEINLINE_FUNCTION T& operator[](std::size_t i) & {
    return reinterpret_cast<T*>(&lanes_)[i];
  }

  /// The compiler's vector, which intrinsics accept, or an array.
  WEFT_FORCEINLINE_FUNCTION const raw_type& raw() const { return lanes_; }
  WEFT_FORCEINLINE_FUNCTION raw_type& raw() { return lanes_; }

  // NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define WEFT_DETAIL_UNARY(op)                                           \
  WEFT_FORCEINLINE_FUNCTION basic_simd operator op() const {            \
    basic_simd result;                                                  \
    if constexpr (in_register)                                          \
      result.lanes_ = op lanes_;                                        \
    else                                                                \
      result = basic_simd([&](std::size_t i) { return op(*this)[i]; }); \
    return result;                                                      \
  }
#define WEFT_DETAIL_BINARY(op)                                                   \
  WEFT_FORCEINLINE_FUNCTION basic_simd& operator op##=(const basic_simd& b) {    \
    if constexpr (in_register)                                                   \
      lanes_ op## = b.lanes_;                                                    \
    else                                                                         \
      for (std::size_t i = 0; i < size(); ++i) lanes_[i] op## = b.lanes_[i];     \
    return *this;                                                                \
  }                                                                              \
  friend WEFT_FORCEINLINE_FUNCTION basic_simd operator op(const basic_simd& a,   \
                                                          const basic_simd& b) { \
    return basic_simd(a) op## = b;                                               \
  }
#define WEFT_DETAIL_COMPARISON(op)                                                         \
  friend WEFT_FORCEINLINE_FUNCTION mask_type operator op(const basic_simd& a,              \
                                                         const basic_simd& b) {            \
    mask_type result;                                                                      \
    if constexpr (in_register)                                                             \
      result.raw() = reinterpret_cast<typename mask_type::raw_type>(a.lanes_ op b.lanes_); \
    else                                                                                   \
      result = mask_type([&](std::size_t i) { return a[i] op b[i]; });                     \
    return result;                                                                         \
  }
  // NOLINTEND(bugprone-macro-parentheses)
  WEFT_DETAIL_UNARY(+)
  WEFT_DETAIL_UNARY(-)
  WEFT_DETAIL_UNARY(~)
  WEFT_DETAIL_BINARY(+)
  WEFT_DETAIL_BINARY(-)
  WEFT_DETAIL_BINARY(*)
  WEFT_DETAIL_BINARY(/)
  WEFT_DETAIL_BINARY(%)
  WEFT_DETAIL_BINARY(&)
  WEFT_DETAIL_BINARY(|)
  WEFT_DETAIL_BINARY(^)
  WEFT_DETAIL_BINARY(<<)
  WEFT_DETAIL_BINARY(>>)
  WEFT_DETAIL_COMPARISON(==)
  WEFT_DETAIL_COMPARISON(!=)
  WEFT_DETAIL_COMPARISON(<)
  WEFT_DETAIL_COMPARISON(<=)
  WEFT_DETAIL_COMPARISON(>)
  WEFT_DETAIL_COMPARISON(>=)
#undef WEFT_DETAIL_UNARY
#undef WEFT_DETAIL_BINARY
#undef WEFT_DETAIL_COMPARISON

 private:
  WEFT_DETAIL_EITHER_SIDE
  template <class G, std::size_t... I>
  WEFT_FORCEINLINE_FUNCTION basic_simd(G& generator, std::index_sequence<I...> /*lanes*/)
      : lanes_{static_cast<T>(generator(std::integral_constant<std::size_t, I>()))...} {}

  alignas(detail::lanes_alignment<T, Abi::lanes>) raw_type lanes_;
};

/// Ensures: result[i] is mask[i] ? a[i] : b[i].
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(
    const basic_simd_mask<T, Abi>& mask, const std::type_identity_t<basic_simd<T, Abi>>& a,
    const std::type_identity_t<basic_simd<T, Abi>>& b) {
  basic_simd<T, Abi> result;
  if constexpr (detail::in_register<T, Abi::lanes>)
    result.raw() = mask.raw() ? a.raw() : b.raw();
  else
    result = basic_simd<T, Abi>([&](std::size_t i) { return mask[i] ? a[i] : b[i]; });
  return result;
}
template <class T>
WEFT_FORCEINLINE_FUNCTION constexpr T condition(bool mask, const T& a, const T& b) {
  return mask ? a : b;
}

}  // namespace weft
