#include "gpu/graph_memory.hpp"

#include <algorithm>

#include "divide_up.hpp"
#include "fail.hpp"
#include "gpu/queue_state.hpp"

namespace weft::detail {

GraphMemory::~GraphMemory() {
  for (const auto* chunks : {&kept_, &boards_})
    for (const Chunk& chunk : *chunks) gpu_free(Memory::Device, chunk.data);
}

void* GraphMemory::take(std::vector<Chunk>& chunks, std::size_t bytes) {
  constexpr std::size_t alignment = 256, least_chunk = 256 << 10;
  bytes = divide_up(bytes, alignment) * alignment;
  if (chunks.empty() || chunks.back().used + bytes > chunks.back().bytes) {
    const std::size_t size = std::max(bytes, least_chunk);
    chunks.reserve(chunks.size() + 1);
    auto* const data = static_cast<char*>(gpu_allocate(Memory::Device, size));
    if (data == nullptr)
      fail(no_workspace(Memory::Device, size), "; release_cached_memory() may make room");
    chunks.push_back({data, size, 0});
    check(vendor::set_bytes(data, 0, size, stream_), "clearing GPU workspace");
  }
  Chunk& chunk = chunks.back();
  chunk.used += bytes;
  return chunk.data + chunk.used - bytes;
}

const void* GraphMemory::copy_of(const void* argument, std::size_t bytes) {
  void* const copy = take(kept_, bytes);
  check(vendor::copy(copy, argument, bytes, stream_), "passing a large body to the GPU");
  return copy;
}

void GraphMemory::clear_boards(vendor::Stream recording) const {
  for (const Chunk& chunk : boards_)
    check(vendor::set_bytes(chunk.data, 0, chunk.used, recording), "clearing GPU workspace");
}

}  // namespace weft::detail
