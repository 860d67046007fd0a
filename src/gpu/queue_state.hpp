// The insides of a GPU queue.
#pragma once

#include <mutex>
#include <string>
#include <weft/base/shared.hpp>

#include "gpu/runtime.hpp"

namespace weft::detail {

class GraphMemory;

/// The message for a workspace that does not fit.
std::string no_workspace(Memory memory, std::size_t bytes);

/// Memory that grows to the largest size asked of it.
class GrowingBuffer {
 public:
  explicit GrowingBuffer(Memory memory) : memory_(memory) {}
  GrowingBuffer(const GrowingBuffer&) = delete;
  GrowingBuffer& operator=(const GrowingBuffer&) = delete;
  ~GrowingBuffer() { release(); }

  /// When it grows, it starts again as zeros, in the order of the stream.
  void* reserve(std::size_t bytes, vendor::Stream stream);
  /// Waits for the GPU, as the vendor's free does.
  void release() noexcept;
  void* data() const { return data_; }
  /// From now on it grows within a graph's memory, and frees nothing.
  void draw_on(GraphMemory* lender) { lender_ = lender; }

 private:
  Memory memory_;
  GraphMemory* lender_ = nullptr;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

struct GpuQueue : Counted {
  int device = 0;
  int multiprocessors = 0;
  vendor::Stream stream = nullptr;
  GraphMemory* graph_memory = nullptr;  ///< Not null if the queue records a branch of a Graph.

  /// Keeps other threads' kernels from between a kernel and the profiler's two timestamps.
  mutable std::mutex timed_launch;

  std::recursive_mutex mutex;  ///< Guards all below.
  unsigned ticket = 0;
  GrowingBuffer counter{Memory::Device}, buffer{Memory::Device}, board{Memory::Device},
      argument{Memory::Device}, scratch{Memory::Device}, mailbox{Memory::Pinned};

  void release_buffers() noexcept {
    const std::lock_guard lock(mutex);
    for (GrowingBuffer* each : {&counter, &buffer, &board, &argument, &scratch, &mailbox})
      each->release();
  }
};

/// While a thread records a node of a Graph, what it gives to one queue goes to another, and its
/// waits for that queue return at once. It cannot wait for the whole GPU.
struct Diversion {
  const GpuQueue* from;
  GpuQueue* to;
  bool memory_was_freed = false;
};
extern __thread Diversion* diversion;

/// Throws Error, naming the latest kernel, unless the wait succeeded.
void check_wait(vendor::Status status);

}  // namespace weft::detail
