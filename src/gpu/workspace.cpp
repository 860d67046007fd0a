// GPU memory from the vendor, and the buffers that a queue lends to its launches.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <weft/space/allocation.hpp>

#include "block_cache.hpp"
#include "fail.hpp"
#include "gpu/graph_memory.hpp"
#include "gpu/queue_state.hpp"
#include "host/spin.hpp"

namespace weft::detail {

void* gpu_allocate(Memory memory, std::size_t bytes) {
  void* block = nullptr;
  const vendor::Status status = memory == Memory::Device ? vendor::allocate_device(&block, bytes)
                                : memory == Memory::Managed
                                    ? vendor::allocate_managed(&block, bytes)
                                    : vendor::allocate_pinned(&block, bytes);
  if (status == vendor::out_of_memory) {
    vendor::clear_error();
    return nullptr;
  }
  check(status, "allocating GPU memory");
  return block;
}

void gpu_free(Memory memory, void* block) noexcept {
  // It fails only after a kernel's fault, or once the process is ending.
  (void)(memory == Memory::Pinned ? vendor::free_pinned(block) : vendor::free_device(block));
}

std::string no_workspace(Memory memory, std::size_t bytes) {
  return "cannot allocate " + std::to_string(bytes) + " bytes (" + describe_bytes(bytes) +
         ") of GPU workspace" + in_running_kernel() + ": Views hold " +
         describe_bytes(bytes_in_use(memory)) + " there now";
}

void* GrowingBuffer::reserve(std::size_t bytes, vendor::Stream stream) {
  if (bytes <= bytes_) return data_;
  if (lender_ != nullptr) {
    data_ = lender_->zeros(bytes);
    bytes_ = bytes;
    return data_;
  }
  release();
  const std::size_t roomy = std::max<std::size_t>(bytes + bytes / 4, 64 << 10);
  data_ = gpu_allocate(memory_, roomy);
  if (data_ != nullptr) {
    bytes = roomy;
  } else {
    release_cached_memory();
    data_ = gpu_allocate(memory_, bytes);
  }
  if (data_ == nullptr) fail(no_workspace(memory_, bytes));
  bytes_ = bytes;
  if (memory_ == Memory::Pinned)
    std::memset(data_, 0, bytes);
  else
    check(vendor::set_bytes(data_, 0, bytes, stream), "clearing GPU workspace");
  return data_;
}

void GrowingBuffer::release() noexcept {
  if (data_ == nullptr || lender_ != nullptr) return;
  wait_for_gpus_quietly();
  gpu_free(memory_, data_);
  data_ = nullptr;
  bytes_ = 0;
}

Workspace::Workspace(GpuQueue& queue) : queue_(queue) {
  queue.mutex.lock();
  // Before tickets repeat, the words that hold old ones go.
  if (++queue.ticket == 0) {
    queue.board.release();
    queue.mailbox.release();
    ++queue.ticket;
  }
  ticket_ = queue.ticket;
}

Workspace::~Workspace() { queue_.mutex.unlock(); }

unsigned* Workspace::counter() {
  return static_cast<unsigned*>(queue_.counter.reserve(sizeof(unsigned), queue_.stream));
}

void* Workspace::buffer(std::size_t bytes) { return queue_.buffer.reserve(bytes, queue_.stream); }

TicketedWord* Workspace::board(std::size_t words) {
  const std::size_t bytes = words * sizeof(TicketedWord);
  if (queue_.graph_memory != nullptr) return queue_.graph_memory->board(bytes);
  void* const board = queue_.board.reserve(bytes, queue_.stream);
  // A graph repeats its ticket each time that it runs.
  if (vendor::is_capturing(queue_.stream))
    check(vendor::set_bytes(board, 0, bytes, queue_.stream), "clearing GPU workspace");
  return static_cast<TicketedWord*>(board);
}

TicketedWord* Workspace::mailbox(std::size_t words) {
  if (queue_.graph_memory != nullptr) fail("a result cannot go to host memory");
  return static_cast<TicketedWord*>(
      queue_.mailbox.reserve(words * sizeof(TicketedWord), queue_.stream));
}

void Workspace::receive(void* value, std::size_t bytes) {
  // The caller goes on to use all that the kernel wrote, perhaps from another stream or by MPI.
  if constexpr (!vendor::fence_reaches_all) check_wait(vendor::wait_for_stream(queue_.stream));
  using Clock = std::chrono::steady_clock;
  // Watching the mailbox is quicker than asking the driver, but only the driver knows of a fault.
  constexpr auto patience = std::chrono::microseconds(200);
  const auto* const words = static_cast<const TicketedWord*>(queue_.mailbox.data());
  auto next_query = Clock::now() + patience;
  for (std::size_t done = 0; done < bytes;) {
    const TicketedWord word = __atomic_load_n(words + done / 4, __ATOMIC_ACQUIRE);
    if (word >> 32 == ticket_) {
      const auto payload = static_cast<unsigned>(word);
      std::memcpy(static_cast<char*>(value) + done, &payload,
                  std::min<std::size_t>(4, bytes - done));
      done += 4;
    } else if (Clock::now() < next_query) {
      relax();
    } else {
      const vendor::Status status = vendor::query_stream(queue_.stream);
      if (status != vendor::not_ready) check_wait(status);
      next_query = Clock::now() + patience;
    }
  }
}

const void* Workspace::upload(const void* argument, std::size_t bytes) {
  if (queue_.graph_memory != nullptr) return queue_.graph_memory->copy_of(argument, bytes);
  void* const copy = queue_.argument.reserve(bytes, queue_.stream);
  // From ordinary memory, the vendor has read the source by the time the call returns.
  check(vendor::copy(copy, argument, bytes, queue_.stream), "passing a large body to the GPU");
  return copy;
}

}  // namespace weft::detail
