#include "copy/streaming.hpp"

#include <algorithm>

#include "copy/vectors.hpp"

namespace weft::detail::copy {
namespace {

[[WEFT_VECTOR_TARGET]] void stream_lines(std::byte* to, const std::byte* from, Index count) {
  for (Index at = 0; at < count; at += line_bytes) stream_line(to + at, from + at);
}

}  // namespace

void stream_bytes(std::byte* to, const std::byte* from, Index count) {
  const Index gap = has_vectors() ? (line_bytes - bytes_into_line(to)) % line_bytes : count;
  const Index head = std::min(count, gap), tail = (count - head) % line_bytes;
  if (head > 0) std::memcpy(to, from, head);
  if (head + tail < count) stream_lines(to + head, from + head, count - head - tail);
  if (tail > 0) std::memcpy(to + count - tail, from + count - tail, tail);
}

void finish_streaming() {
#ifdef __x86_64__
  _mm_sfence();
#endif
}

}  // namespace weft::detail::copy
