// What a GPU launch needs of the compiled runtime: a stream, buffers and error reports.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/backend/gpu/vendor.hpp>
#include <weft/space/executor.hpp>

namespace weft::detail {

/// The executor's queue, with its GPU current on the calling thread. The first call starts the
/// GPU, or throws Error if there is none.
GpuQueue& activate(Executor executor);

vendor::Stream stream_of(const GpuQueue& queue);
int multiprocessors_of(const GpuQueue& queue);

struct Grid {
  unsigned blocks, threads;
  std::size_t shared_bytes = 0;
};

/// What the driver knows of a kernel on one GPU.
struct Kernel {
  unsigned threads;  ///< Of a block.
  int multiprocessors;
  int registers;             ///< Of a thread. They tell a light body from a heavy one.
  unsigned reducing_blocks;  ///< The grid of a large reduction.
  bool may_start_early;
  /// A block that keeps the most threads running, for work whose threads need not be `threads`.
  unsigned fullest_threads;
};

/// It asks the driver once, so the answer is for the `threads` of the first call.
const Kernel& inspect(const GpuQueue& queue, const char* label, const void* kernel,
                      unsigned threads);

/// Requires: the kernel begins with vendor::await_earlier_kernel().
void launch_on(const GpuQueue& queue, const char* label, const void* kernel, Grid grid,
               void** arguments);

/// Throws Error if the launch failed. Otherwise notes the label, for a failure that shows later.
void check_launch(vendor::Status status, const char* label);

/// Returns `blocks`, or throws Error if no grid holds that many.
unsigned checked_blocks(const char* label, std::int64_t blocks);

/// A value on its way between blocks, or to the host, travels as 32-bit words, each beside the
/// ticket of its launch. A word that shows the ticket is valid, so neither side needs a fence, and
/// nothing is cleared between launches.
using TicketedWord = unsigned long long;

/// Sole use of a queue's buffers for one launch. The order of the stream protects them after that.
class Workspace {
 public:
  explicit Workspace(GpuQueue& queue);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  GpuQueue& queue() const { return queue_; }
  /// Not 0, and in no word of board() or mailbox().
  unsigned ticket() const { return ticket_; }
  /// A device word that is 0, and that the kernel must leave 0.
  unsigned* counter();
  /// Device memory with no particular contents.
  void* buffer(std::size_t bytes);
  /// Device memory that holds ticketed words only.
  TicketedWord* board(std::size_t words);
  /// Host memory that a kernel can write, and that holds ticketed words only.
  TicketedWord* mailbox(std::size_t words);
  /// Waits until the kernel has posted `bytes` to the mailbox, and copies them out.
  void receive(void* value, std::size_t bytes);
  /// A device copy of a kernel argument that is too large to pass by value.
  const void* upload(const void* argument, std::size_t bytes);

 private:
  GpuQueue& queue_;
  unsigned ticket_;
};

}  // namespace weft::detail
