#include "copy/streaming.hpp"

#include <algorithm>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace weft::detail::copy {

#ifdef __x86_64__
namespace {

// Each requires a destination of whole, aligned lines.
void stream_sse2(std::byte* to, const std::byte* from, Index count) {
  for (Index at = 0; at < count; at += 16) {
    _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                     _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + at)));
  }
}

[[gnu::target("avx")]] void stream_avx(std::byte* to, const std::byte* from, Index count) {
  for (Index at = 0; at < count; at += 32) {
    _mm256_stream_si256(reinterpret_cast<__m256i*>(to + at),
                        _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + at)));
  }
}

}  // namespace

void stream_bytes(std::byte* to, const std::byte* from, Index count) {
  const Index gap = (line_bytes - bytes_into_line(to)) % line_bytes;
  const Index head = std::min(count, gap), tail = (count - head) % line_bytes;
  const auto stream_lines = __builtin_cpu_supports("avx") ? stream_avx : stream_sse2;
  if (head > 0) std::memcpy(to, from, head);
  stream_lines(to + head, from + head, count - head - tail);
  if (tail > 0) std::memcpy(to + count - tail, from + count - tail, tail);
}

void finish_streaming() { _mm_sfence(); }

#else

// Arm's server cores see that whole lines are being written, and skip the read by themselves.
void stream_bytes(std::byte* to, const std::byte* from, Index count) {
  std::memcpy(to, from, count);
}

void finish_streaming() {}

#endif

}  // namespace weft::detail::copy
