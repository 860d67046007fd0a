// PredicateVector: which elements of a Fragment a load or a store touches.
#pragma once

#include <cstdint>
#include <weft/tile/shape.hpp>

namespace weft {

/// N flags, 32 to a word. The spare bits of the last word are always 0.
template <int N>
class PredicateVector {
  static_assert(N > 0, "PredicateVector: there must be at least one flag");

 public:
  WEFT_FORCEINLINE_FUNCTION constexpr explicit PredicateVector(bool value = true) { fill(value); }

  WEFT_FUNCTION static constexpr int size() { return N; }

  /// Requires: n < N.
  WEFT_FORCEINLINE_FUNCTION constexpr bool operator[](int n) const {
    return (words_[n / 32] >> n % 32 & 1) != 0;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr void set(int n, bool value = true) {
    const Word bit = Word{1} << n % 32;
    words_[n / 32] = value ? words_[n / 32] | bit : words_[n / 32] & ~bit;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr void fill(bool value) {
    for (int w = 0; w < words; ++w) words_[w] = value ? used(w) : 0;
  }

  WEFT_FORCEINLINE_FUNCTION constexpr bool all() const { return *this == PredicateVector(true); }
  WEFT_FORCEINLINE_FUNCTION constexpr bool none() const { return *this == PredicateVector(false); }
  WEFT_FORCEINLINE_FUNCTION constexpr bool any() const { return !none(); }

  WEFT_FORCEINLINE_FUNCTION constexpr bool operator==(const PredicateVector& other) const {
    Word differing = 0;
    for (int w = 0; w < words; ++w) differing |= words_[w] ^ other.words_[w];
    return differing == 0;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr PredicateVector& operator&=(const PredicateVector& other) {
    for (int w = 0; w < words; ++w) words_[w] &= other.words_[w];
    return *this;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr PredicateVector& operator|=(const PredicateVector& other) {
    for (int w = 0; w < words; ++w) words_[w] |= other.words_[w];
    return *this;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr PredicateVector operator&(PredicateVector other) const {
    return other &= *this;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr PredicateVector operator|(PredicateVector other) const {
    return other |= *this;
  }
  WEFT_FORCEINLINE_FUNCTION constexpr PredicateVector operator~() const {
    PredicateVector result;
    for (int w = 0; w < words; ++w) result.words_[w] ^= words_[w];
    return result;
  }

 private:
  using Word = std::uint32_t;
  static constexpr int words = (N + 31) / 32;

  WEFT_FORCEINLINE_FUNCTION static constexpr Word used(int word) {
    return ~Word{0} >> (word == words - 1 ? 32 * words - N : 0);
  }

  Word words_[words] = {};
};

}  // namespace weft
