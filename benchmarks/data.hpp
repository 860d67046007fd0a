// The inputs of the kernels. Each value is a function of its index alone, so the check can
// recompute it and needs no copy of a device's arrays.
#pragma once

#include <cstdint>
#include <weft/base/macros.hpp>

#include "workload.hpp"

namespace bench {

/// Independent sequences of pseudo-random numbers.
enum class Sequence : std::uint64_t { Neighbour, RealA, ImagA, RealB, ImagB, Stream, Signed };

/// Uniform in [0, 1).
WEFT_INLINE_FUNCTION double uniform(Sequence sequence, Index i, Index seed = 0) {
  std::uint64_t x = static_cast<std::uint64_t>(i) * 8 + static_cast<std::uint64_t>(sequence) + 1;
  x = x * 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(seed) * 0xD1342543DE82EF95ULL;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
  return static_cast<double>(static_cast<Index>(x >> 16)) * 0x1p-48;
}

/// Entity i's j-th neighbour: (r + i - D/2 + N) mod N, with r uniform in [0, D).
WEFT_INLINE_FUNCTION Index neighbour(const Gather& gather, Index i, Index j) {
  const double draw = uniform(Sequence::Neighbour, i * gather.gathers + j, gather.seed);
  const Index n = static_cast<Index>(draw * gather.distance) + i - gather.distance / 2;
  if (n < 0) return n + gather.entities;
  return n < gather.entities ? n : n - gather.entities;
}

/// A real or a complex T; a real one drops the second part.
template <class T>
WEFT_INLINE_FUNCTION T make_scalar(double real, [[maybe_unused]] double imag) {
  if constexpr (sizeof(T) > sizeof(double)) {
    return T(real, imag);
  } else {
    return static_cast<T>(real);
  }
}

/// Each part is in [1, 2].
template <class T>
WEFT_INLINE_FUNCTION T value_of_a(Index n) {
  return make_scalar<T>(1 + uniform(Sequence::RealA, n), 1 + uniform(Sequence::ImagA, n));
}

/// Each part is in [1/2, 1] / F: small enough that F rounds of a += b * a stay finite and turn a
/// complex value too little for sums to cancel, and large enough that a missing round shows.
template <class T>
WEFT_INLINE_FUNCTION T value_of_b(Index n, Index rounds) {
  const double scale = 0.5 / static_cast<double>(rounds);
  return make_scalar<T>((1 + uniform(Sequence::RealB, n)) * scale,
                        (1 + uniform(Sequence::ImagB, n)) * scale);
}

/// What stride and sweep kernels read: whole numbers from 1 to 4096, so that a sum is exact in any
/// order.
WEFT_INLINE_FUNCTION double stream_value(Index position) {
  return 1 + static_cast<int>(4096 * uniform(Sequence::Stream, position));
}

/// What fills an array that a kernel reads: stream_value, or BabelStream's x or y.
enum class Input { Whole, X, Y };

/// x and y are whole numbers from -4 to 4, but never 0. Every partial sum of their products then
/// stays far below 2^24, so a dot product is exact in any order, even in floats, and one term more
/// or less changes it.
WEFT_INLINE_FUNCTION double input_value(Input input, Index position) {
  if (input == Input::Whole) return stream_value(position);
  const int bits = static_cast<int>(64 * uniform(Sequence::Signed, position));
  const int octal = input == Input::X ? bits & 7 : bits >> 3;
  return octal - 4 + (octal >> 2);
}

/// Where the k-th node of the cycle lies, in words. It shuffles the numbers below the next power of
/// two, and does so again for as long as the result is no node, which is a permutation too.
WEFT_INLINE_FUNCTION Index place_in_cycle(const Chase& chase, Index k) {
  int bits = 1;
  while ((Index{1} << bits) < chase.nodes) ++bits;
  const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
  auto x = static_cast<std::uint64_t>(k % chase.nodes);
  do {
    for (int round = 1; round <= 4; ++round) {
      x = (x * 0x9E3779B97F4A7C15ULL + static_cast<std::uint64_t>(chase.seed) + round) & mask;
      x ^= x >> (bits + 1) / 2;
    }
  } while (static_cast<Index>(x) >= chase.nodes);
  return static_cast<Index>(x) * Chase::node_words;
}

/// What lies between the elements that a strided kernel writes.
inline constexpr double gap_value = -1;

}  // namespace bench
