// where(mask, x): the chosen lanes of x, to assign to or to store.
#pragma once

#include <weft/base/associated.hpp>
#include <weft/simd/memory.hpp>

namespace weft {

/// `M` and `V` are a mask and its simd, or bool and a number. It refers to the value, so it is for
/// use within one expression.
template <class M, class V>
class const_where_expression : Kokkos::WeftAssociated<const_where_expression<M, V>> {
 public:
  WEFT_FORCEINLINE_FUNCTION const_where_expression(const M& mask, const V& value)
      : mask_(mask), value_(value) {}

  WEFT_FORCEINLINE_FUNCTION const M& mask() const { return mask_; }
  WEFT_FORCEINLINE_FUNCTION const V& value() const { return value_; }

  template <class U, class... F>
  WEFT_FORCEINLINE_FUNCTION void copy_to(U* memory, simd_flags<F...> flags = {}) const {
    if constexpr (!std::is_same_v<M, bool>)
      weft::simd_unchecked_store(value_, memory, mask_, flags);
    else if (mask_)
      *memory = value_;
  }
  template <class U, class Index>
  WEFT_FORCEINLINE_FUNCTION void scatter_to(U* memory, const Index& index) const {
    weft::unchecked_scatter_to(value_, memory, mask_, index);
  }

 private:
  M mask_;
  const V& value_;
};

/// The other lanes keep their values.
template <class M, class V>
class where_expression : public const_where_expression<M, V> {
 public:
  WEFT_FORCEINLINE_FUNCTION where_expression(const M& mask, V& value)
      : const_where_expression<M, V>(mask, value), target_(value) {}

  WEFT_FORCEINLINE_FUNCTION void operator=(const V& x) {
    target_ = weft::condition(this->mask(), x, target_);
  }
  WEFT_FORCEINLINE_FUNCTION void operator+=(const V& x) { *this = target_ + x; }
  WEFT_FORCEINLINE_FUNCTION void operator-=(const V& x) { *this = target_ - x; }
  WEFT_FORCEINLINE_FUNCTION void operator*=(const V& x) { *this = target_ * x; }
  /// A lane that is left out may hold a zero divisor.
  WEFT_FORCEINLINE_FUNCTION void operator/=(const V& x) {
    target_ /= weft::condition(this->mask(), x, V(1));
  }

  template <class U, class... F>
  WEFT_FORCEINLINE_FUNCTION void copy_from(const U* memory, simd_flags<F...> flags = {}) {
    if constexpr (!std::is_same_v<M, bool>)
      *this = V(memory, this->mask(), flags);
    else if (this->mask())
      target_ = *memory;
  }
  template <class U, class Index>
  WEFT_FORCEINLINE_FUNCTION void gather_from(const U* memory, const Index& index) {
    *this = weft::unchecked_gather_from<V>(memory, this->mask(), index);
  }

 private:
  V& target_;
};

template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const typename basic_simd<T, Abi>::mask_type& mask, basic_simd<T, Abi>& x) {
  return {mask, x};
}
template <class T, class Abi>
WEFT_FORCEINLINE_FUNCTION const_where_expression<basic_simd_mask<T, Abi>, basic_simd<T, Abi>> where(
    const typename basic_simd<T, Abi>::mask_type& mask, const basic_simd<T, Abi>& x) {
  return {mask, x};
}
template <class T>
WEFT_FORCEINLINE_FUNCTION where_expression<bool, T> where(bool mask, T& x) {
  return {mask, x};
}
template <class T>
WEFT_FORCEINLINE_FUNCTION const_where_expression<bool, T> where(bool mask, const T& x) {
  return {mask, x};
}

}  // namespace weft
