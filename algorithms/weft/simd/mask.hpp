// basic_simd_mask: a bool for each lane.
#pragma once

#include <utility>
#include <weft/simd/instructions.hpp>

namespace weft {

template <class T, class Abi>
class basic_simd_mask {
  using Lane = detail::MaskLane<T>;

 public:
  using value_type = bool;
  using abi_type = Abi;
  using simd_type = basic_simd<T, Abi>;
  using raw_type = typename detail::LanesOf<Lane, Abi::lanes>::type;

  /// Stands for one lane.
  class reference {
   public:
    WEFT_FUNCTION reference(basic_simd_mask& mask, std::size_t i) : mask_(mask), i_(i) {}
    reference(const reference&) = default;
    WEFT_FUNCTION operator bool() const { return mask_.lanes_[i_] != 0; }
    WEFT_FUNCTION reference& operator=(bool value) {
      mask_.lanes_[i_] = lane(value);
      return *this;
    }
    WEFT_FUNCTION reference& operator=(const reference& other) { return *this = bool{other}; }

   private:
    basic_simd_mask& mask_;
    std::size_t i_;
  };

  WEFT_FUNCTION static constexpr std::size_t size() { return Abi::lanes; }

  basic_simd_mask() = default;
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd_mask(bool value)
      : basic_simd_mask([&](std::size_t) { return value; }) {}
  template <detail::LaneGenerator<bool> G>
  WEFT_FORCEINLINE_FUNCTION explicit basic_simd_mask(G generator)
      : basic_simd_mask(generator, std::make_index_sequence<Abi::lanes>()) {}
  template <class U>
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask(const basic_simd_mask<U, Abi>& other)
      : basic_simd_mask([&](std::size_t i) { return other[i]; }) {}

  WEFT_FORCEINLINE_FUNCTION bool operator[](std::size_t i) const& { return lanes_[i] != 0; }
  WEFT_FORCEINLINE_FUNCTION reference operator[](std::size_t i) & { return {*this, i}; }

  /// The compiler's vector, or an array, of integers that are 0 or -1.
  WEFT_FORCEINLINE_FUNCTION const raw_type& raw() const { return lanes_; }
  WEFT_FORCEINLINE_FUNCTION raw_type& raw() { return lanes_; }

  WEFT_FORCEINLINE_FUNCTION basic_simd_mask operator!() const {
    return *this ^ basic_simd_mask(true);
  }
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask operator~() const { return !*this; }

  // NOLINTBEGIN(bugprone-macro-parentheses): `op` is an operator.
#define WEFT_DETAIL_OPERATOR(op, result)                                                   \
  friend WEFT_FORCEINLINE_FUNCTION basic_simd_mask operator op(const basic_simd_mask& a,   \
                                                               const basic_simd_mask& b) { \
    return result;                                                                         \
  }
#define WEFT_DETAIL_BITWISE(op)                                                         \
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask& operator op##=(const basic_simd_mask& b) { \
    if constexpr (detail::in_register<T, Abi::lanes>)                                   \
      lanes_ op## = b.lanes_;                                                           \
    else                                                                                \
      for (std::size_t i = 0; i < size(); ++i) lanes_[i] op## = b.lanes_[i];            \
    return *this;                                                                       \
  }                                                                                     \
  WEFT_DETAIL_OPERATOR(op, basic_simd_mask(a) op## = b)
  // NOLINTEND(bugprone-macro-parentheses)
  // clang-format off
  WEFT_DETAIL_BITWISE(&)
  WEFT_DETAIL_BITWISE(|)
  WEFT_DETAIL_BITWISE(^)
  WEFT_DETAIL_OPERATOR(&&, a & b)
  WEFT_DETAIL_OPERATOR(||, a | b)
  WEFT_DETAIL_OPERATOR(==, ~a ^ b)
  WEFT_DETAIL_OPERATOR(!=, a ^ b)
  WEFT_DETAIL_OPERATOR(<, ~a & b)
  WEFT_DETAIL_OPERATOR(<=, ~a | b)
  WEFT_DETAIL_OPERATOR(>, a & ~b)
  WEFT_DETAIL_OPERATOR(>=, a | ~b)
  // clang-format on
#undef WEFT_DETAIL_BITWISE
#undef WEFT_DETAIL_OPERATOR

 private:
  WEFT_FORCEINLINE_FUNCTION static Lane lane(bool value) { return value ? -1 : 0; }

  WEFT_DETAIL_EITHER_SIDE
  template <class G, std::size_t... I>
  WEFT_FORCEINLINE_FUNCTION basic_simd_mask(G& generator, std::index_sequence<I...> /*lanes*/)
      : lanes_{lane(generator(std::integral_constant<std::size_t, I>()))...} {}

  alignas(detail::lanes_alignment<T, Abi::lanes>) raw_type lanes_;
};

template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool any_of(const basic_simd_mask<T, Abi>& mask) {
  return detail::any_lane(mask.raw());
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool none_of(const basic_simd_mask<T, Abi>& mask) {
  return !weft::any_of(mask);
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION bool all_of(const basic_simd_mask<T, Abi>& mask) {
  return !weft::any_of(!mask);
}

// For code that serves both a simd and a plain number.
WEFT_FORCEINLINE_FUNCTION constexpr bool any_of(bool mask) { return mask; }
WEFT_FORCEINLINE_FUNCTION constexpr bool none_of(bool mask) { return !mask; }
WEFT_FORCEINLINE_FUNCTION constexpr bool all_of(bool mask) { return mask; }

}  // namespace weft
