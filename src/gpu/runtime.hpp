// The GPU runtime, as the rest of src/ sees it.
#pragma once

#include <weft/backend/gpu/queue.hpp>

namespace weft::detail {

/// Throws Error, with the operation and the vendor's words, unless the call succeeded.
void check(vendor::Status status, const char* operation);

/// The default instance of the GPU that holds this device or managed memory.
Executor executor_near(const void* pointer);

/// The number of the queue's GPU.
int device_of(const GpuQueue& queue);

/// The default instance's GPU, whether or not it has started.
int default_device();

int gpu_concurrency(Executor executor);
/// Throws Error if there is no such GPU.
const vendor::Properties& properties_of(int device);

/// On the current GPU. Null if memory has run out.
void* gpu_allocate(Memory memory, std::size_t bytes);
void gpu_free(Memory memory, void* block) noexcept;

void wait_for_queue(GpuQueue* queue);

/// Waits for each GPU that has started. It starts none.
void wait_for_gpus();
/// The same, for destructors. A failed kernel stays failed, so the next wait still reports it.
void wait_for_gpus_quietly() noexcept;

/// Whether the calling thread is recording a node of a Graph, and so must not wait for a GPU.
bool is_recording_graph();

/// Whether a wait has thrown a kernel's failure.
bool gpu_failure_was_thrown();

/// Frees the buffers of the default queues. They come back on use.
void release_gpu_buffers() noexcept;

}  // namespace weft::detail
