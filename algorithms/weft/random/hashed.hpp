// Numbers straight from a hash of their position: no state, no division and no branch, so a loop of
// them vectorises.
#pragma once

#include <weft/random/xorshift.hpp>

namespace weft::detail {

template <class T>
concept DrawsByHash = std::is_same_v<T, float> || std::is_same_v<T, double> ||
    (std::is_integral_v<T> && sizeof(T) <= 4);

/// Requires: end - start is finite, and for integers not negative.
template <DrawsByHash T>
struct HashedDrawer {
  std::uint64_t key;
  T start, end;

  WEFT_FUNCTION HashedDrawer of_chunk(std::int64_t /*chunk*/) const { return *this; }
  WEFT_FORCEINLINE_FUNCTION T operator()(std::uint64_t number) const {
    const std::uint64_t bits = split_mix(key, number);
    if constexpr (std::is_integral_v<T>) {
      // bits * count / 2^64. No value is likelier than another by more than one part in 2^32.
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): the sign must extend.
      const auto first = static_cast<std::uint32_t>(start);
      const std::uint64_t count = static_cast<std::uint32_t>(end) - first;
      const std::uint64_t scaled = (bits >> 32) * count + ((bits & 0xFFFFFFFF) * count >> 32);
      return static_cast<T>(first + static_cast<std::uint32_t>(scaled >> 32));
    } else {
      T fraction = 0;
      if constexpr (std::is_same_v<T, float>)
        fraction = static_cast<float>(static_cast<std::int32_t>(bits >> 40)) * 0x1p-24F;
      else
        fraction = __builtin_bit_cast(double, bits >> 12 | 0x3FF0000000000000) - 1;
      const T value = start + fraction * (end - start);
      return value != end ? value : start;
    }
  }
};

}  // namespace weft::detail
