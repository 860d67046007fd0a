// The compilers' vector extensions, and the few operations that they lack. On x86 these need AVX2:
// only a function marked WEFT_VECTOR_TARGET may use them, and only if has_vectors().
#pragma once

#include <cstdint>
#include <cstring>

#include "copy/streaming.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#define WEFT_VECTOR_TARGET gnu::target("avx2"), gnu::flatten
#else
#ifdef __aarch64__
#include <arm_neon.h>
#endif
#define WEFT_VECTOR_TARGET gnu::flatten
#endif

namespace weft::detail::copy {

/// Shuffles are fast within lanes of this size.
inline constexpr int lane_bytes = 16;

template <class T, int Lanes>
struct VectorOf {
  using Type [[gnu::vector_size(Lanes * lane_bytes)]] = T;
};
template <int Lanes, class T = std::uint8_t>
using Vector = typename VectorOf<T, Lanes>::Type;

// permute:      byte k of each lane becomes the lane's byte order[k].
// join:         makes one vector of two lanes.
// stream_store: writes past the cache, and so spares the read that an ordinary store to memory
//               starts with. Requires: `to` is aligned to the vector.
#ifdef __x86_64__

inline constexpr int max_lanes = 2;
inline bool has_vectors() { return __builtin_cpu_supports("avx2"); }

[[WEFT_VECTOR_TARGET]] inline void permute(Vector<1>& bytes, const Vector<1>& order) {
  bytes = Vector<1>(_mm_shuffle_epi8(__m128i(bytes), __m128i(order)));
}
[[WEFT_VECTOR_TARGET]] inline void permute(Vector<2>& bytes, const Vector<1>& order) {
  bytes =
      Vector<2>(_mm256_shuffle_epi8(__m256i(bytes), _mm256_broadcastsi128_si256(__m128i(order))));
}
[[WEFT_VECTOR_TARGET]] inline void join(Vector<2>& both, const Vector<1>& low,
                                        const Vector<1>& high) {
  both = Vector<2>(_mm256_set_m128i(__m128i(high), __m128i(low)));
}
[[WEFT_VECTOR_TARGET]] inline void stream_store(void* to, const Vector<2>& bytes) {
  _mm256_stream_si256(static_cast<__m256i*>(to), __m256i(bytes));
}

#else

inline constexpr int max_lanes = 1;
inline bool has_vectors() { return true; }

inline void permute(Vector<1>& bytes, const Vector<1>& order) {
#ifdef __aarch64__
  bytes = Vector<1>(vqtbl1q_u8(uint8x16_t(bytes), uint8x16_t(order)));
#else
  const Vector<1> old = bytes;
  for (int at = 0; at < lane_bytes; ++at) bytes[at] = old[order[at]];
#endif
}

// Arm's server cores see that whole lines are being written, and skip the read by themselves.
inline void stream_store(void* to, const Vector<1>& bytes) { std::memcpy(to, &bytes, lane_bytes); }

#endif

/// Requires: has_vectors(), and `to` starts a line.
[[WEFT_VECTOR_TARGET]] inline void stream_line(std::byte* to, const std::byte* from) {
  Vector<max_lanes> part;
#pragma GCC unroll 4
  for (Index at = 0; at < line_bytes; at += sizeof part) {
    std::memcpy(&part, from + at, sizeof part);
    stream_store(to + at, part);
  }
}

}  // namespace weft::detail::copy
