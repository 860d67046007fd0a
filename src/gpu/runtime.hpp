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
void wait_for_queue(GpuQueue* queue);

/// Waits for each GPU that has started. It starts none.
void wait_for_gpus();

}  // namespace weft::detail
