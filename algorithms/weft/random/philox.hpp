// Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw (SC11).
#pragma once

#include <weft/base/array.hpp>
#include <weft/random/generator.hpp>

namespace weft {

/// Ensures: for one key, different counters give different results.
WEFT_FORCEINLINE_FUNCTION constexpr Array<std::uint32_t, 4> philox4x32(
    Array<std::uint32_t, 4> counter, Array<std::uint32_t, 2> key) {
  for (int round = 0; round < 10; ++round) {
    const std::uint64_t a = std::uint64_t{0xD2511F53} * counter[0];
    const std::uint64_t b = std::uint64_t{0xCD9E8D57} * counter[2];
    counter[0] = static_cast<std::uint32_t>(b >> 32) ^ counter[1] ^ key[0];
    counter[1] = static_cast<std::uint32_t>(b);
    counter[2] = static_cast<std::uint32_t>(a >> 32) ^ counter[3] ^ key[1];
    counter[3] = static_cast<std::uint32_t>(a);
    key[0] += 0x9E3779B9;
    key[1] += 0xBB67AE85;
  }
  return counter;
}

namespace detail {

struct PhiloxEngine {
  std::uint64_t seed, index, block;
  Array<std::uint32_t, 4> words = {};
  int left = 0;

  WEFT_FORCEINLINE_FUNCTION std::uint32_t next32() {
    if (left == 0) {
      words = philox4x32({{low(block), low(block >> 32), low(index), low(index >> 32)}},
                         {{low(seed), low(seed >> 32)}});
      ++block;
      left = 4;
    }
    // The words move up, since an array with a run-time index cannot live in registers.
    const std::uint32_t first = words[0];
    words = {{words[1], words[2], words[3], 0}};
    --left;
    return first;
  }
  WEFT_FORCEINLINE_FUNCTION std::uint64_t next64() {
    const std::uint64_t first = next32();
    return first | std::uint64_t{next32()} << 32;
  }
  WEFT_FORCEINLINE_FUNCTION static std::uint32_t low(std::uint64_t x) {
    return static_cast<std::uint32_t>(x);
  }
};

}  // namespace detail

/// A generator that is made where it is used. What it draws depends on its arguments alone.
/// Ensures: the calls of urand() give the words of philox4x32({block, index}, {seed}), then those
/// for block + 1, and so on. The low half of each 64-bit number comes first.
class Philox : public detail::Generator<detail::PhiloxEngine> {
 public:
  WEFT_FUNCTION explicit Philox(std::uint64_t seed, std::uint64_t index = 0,
                                std::uint64_t block = 0)
      : Generator({seed, index, block}) {}

  /// The generator whose index is `distance` higher, at the first block that this has not begun.
  WEFT_FUNCTION Philox stream(std::uint64_t distance) const {
    return Philox(engine_.seed, engine_.index + distance, engine_.block);
  }
};

}  // namespace weft
