// The inputs of the kernels. Each value is a function of its index alone, so the serial check can
// recompute it and needs no copy of a device's arrays.
#pragma once

#include <cstdint>
#include <weft/base/macros.hpp>

#include "workload.hpp"

namespace bench {

/// Independent sequences of pseudo-random numbers.
enum class Sequence : std::uint64_t { Neighbour, RealA, ImagA, RealB, ImagB, Stream };

/// Uniform in [0, 1).
WEFT_INLINE_FUNCTION double uniform(Sequence sequence, Index i) {
  std::uint64_t x = static_cast<std::uint64_t>(i) * 8 + static_cast<std::uint64_t>(sequence) + 1;
  x *= 0x9E3779B97F4A7C15ULL;
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL;
  return static_cast<double>(static_cast<Index>(x >> 16)) * 0x1p-48;
}

/// Entity i's j-th neighbour: (r + i - D/2 + N) mod N, with r uniform in [0, D).
WEFT_INLINE_FUNCTION Index neighbour(const Gather& gather, Index i, Index j) {
  const double draw = uniform(Sequence::Neighbour, i * gather.gathers + j);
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

/// What lies between the elements that a strided kernel writes.
inline constexpr double gap_value = -1;

}  // namespace bench
