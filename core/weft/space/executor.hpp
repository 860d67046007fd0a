// Execution and memory spaces as plain data, the form in which the compiled runtime sees them.
#pragma once

#include <weft/base/macros.hpp>

namespace weft::detail {

enum class Backend : char { Serial, OpenMP, Threads, Gpu, Debug };
enum class Memory : char { Host, Device, Managed, Pinned };

WEFT_FUNCTION constexpr bool host_can_access(Memory memory) { return memory != Memory::Device; }
WEFT_FUNCTION constexpr bool gpu_can_access(Memory memory) { return memory != Memory::Host; }

/// Whether its work is queued, and its memory is not the host's: a GPU, or DebugDevice.
WEFT_FUNCTION constexpr bool is_accelerator(Backend backend) { return backend >= Backend::Gpu; }
WEFT_FUNCTION constexpr bool can_access(Backend backend, Memory memory) {
  return is_accelerator(backend) ? gpu_can_access(memory) : host_can_access(memory);
}

/// A stream of one GPU, with the buffers that its reductions and scans share.
struct GpuQueue;

/// An instance of an execution space.
struct Executor {
  Backend backend = Backend::Serial;
  int threads = 0;            ///< On the host, 0 is the default count. On DebugDevice, the queue.
  GpuQueue* queue = nullptr;  ///< On a GPU; null is the default queue.
};

constexpr bool is_gpu(Executor executor) { return executor.backend == Backend::Gpu; }

/// The back end of DefaultHostExecutionSpace.
#if defined(WEFT_DEFAULT_SERIAL)
inline constexpr Executor default_host{Backend::Serial};
#elif defined(WEFT_ENABLE_OPENMP)
inline constexpr Executor default_host{Backend::OpenMP};
#else
inline constexpr Executor default_host{Backend::Threads};
#endif

/// The default instance of the back end that has device memory.
#ifdef WEFT_ENABLE_GPU
inline constexpr Executor default_accelerator{Backend::Gpu};
#else
inline constexpr Executor default_accelerator{Backend::Debug};
#endif

/// How many threads the instance runs at once.
int concurrency(Executor executor);

/// Waits for the instance's work. Throws Error if a kernel failed.
void fence(Executor executor);

/// Waits for all work on every GPU in use, the streams that Weft does not know included.
void fence_all();

}  // namespace weft::detail
