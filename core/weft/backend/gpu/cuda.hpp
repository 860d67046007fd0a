// Every CUDA name that Weft uses.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <weft/base/macros.hpp>

namespace weft::detail::vendor {

using Status = cudaError_t;
using Stream = cudaStream_t;
using Event = cudaEvent_t;
using Graph = cudaGraphExec_t;
using Properties = cudaDeviceProp;
using KernelLimits = cudaFuncAttributes;

inline constexpr const char* name = "CUDA";
inline constexpr Status success = cudaSuccess;
inline constexpr Status not_ready = cudaErrorNotReady;
inline constexpr Status out_of_memory = cudaErrorMemoryAllocation;

/// Bytes of arguments that one kernel takes. The larger limit needs CUDA 12.1 and Volta.
inline constexpr std::size_t max_argument_bytes = CUDART_VERSION >= 12010 ? 32764 : 4096;
/// Blocks along x in a grid whose blocks have up to 1024 threads.
inline constexpr unsigned max_blocks = 0x7fffffff;
/// Whether a kernel's system fence shows its writes to the host and to other devices.
inline constexpr bool fence_reaches_all = true;
/// Whether a graph's launch waits for its earlier ones, in whichever streams they are.
inline constexpr bool orders_graph_launches = true;

inline const char* describe(Status status) { return cudaGetErrorString(status); }
inline void clear_error() { (void)cudaGetLastError(); }

inline Status count_devices(int* count) { return cudaGetDeviceCount(count); }
inline Status get_device(int* device) { return cudaGetDevice(device); }
inline Status set_device(int device) { return cudaSetDevice(device); }
inline Status get_properties(Properties* out, int device) {
  return cudaGetDeviceProperties(out, device);
}
inline Status get_memory(std::size_t* free, std::size_t* total) {
  return cudaMemGetInfo(free, total);
}
inline Status device_of(int* device, const void* pointer) {
  cudaPointerAttributes attributes{};
  const Status status = cudaPointerGetAttributes(&attributes, pointer);
  *device = attributes.device;
  return status;
}
inline Status wait_for_device() { return cudaDeviceSynchronize(); }

inline Status allocate_device(void** out, std::size_t bytes) { return cudaMalloc(out, bytes); }
inline Status allocate_managed(void** out, std::size_t bytes) {
  return cudaMallocManaged(out, bytes);
}
/// Host memory that every GPU reaches at the same address, coherently.
inline Status allocate_pinned(void** out, std::size_t bytes) {
  return cudaHostAlloc(out, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
}
inline Status free_device(void* block) { return cudaFree(block); }
inline Status free_pinned(void* block) { return cudaFreeHost(block); }
/// Pins ordinary host memory, for the copies of every GPU.
inline Status pin(void* data, std::size_t bytes) {
  return cudaHostRegister(data, bytes, cudaHostRegisterPortable);
}
inline Status unpin(void* data) { return cudaHostUnregister(data); }

inline Status create_stream(Stream* out) { return cudaStreamCreate(out); }
/// A stream that is not ordered with the null stream.
inline Status create_detached_stream(Stream* out) {
  return cudaStreamCreateWithFlags(out, cudaStreamNonBlocking);
}
inline Status destroy_stream(Stream stream) { return cudaStreamDestroy(stream); }
inline Status wait_for_stream(Stream stream) { return cudaStreamSynchronize(stream); }
inline Status query_stream(Stream stream) { return cudaStreamQuery(stream); }
/// Whether the stream is being recorded into a graph, and so cannot be waited for.
inline bool is_capturing(Stream stream) {
  cudaStreamCaptureStatus status{};
  return cudaStreamIsCapturing(stream, &status) != success || status != cudaStreamCaptureStatusNone;
}
inline Status begin_capture(Stream stream) {
  return cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
}
inline Status end_capture(Graph* out, Stream stream) {
  cudaGraph_t recorded = nullptr;
  if (const Status status = cudaStreamEndCapture(stream, &recorded); status != success)
    return status;
  const Status status = cudaGraphInstantiate(out, recorded, 0);
  (void)cudaGraphDestroy(recorded);
  return status;
}
/// Adds a call on the host to what the stream is recording.
inline Status capture_host_call(Stream stream, void (*call)(void*), void* argument) {
  return cudaLaunchHostFunc(stream, call, argument);
}
inline Status launch_graph(Graph graph, Stream stream) { return cudaGraphLaunch(graph, stream); }
inline Status destroy_graph(Graph graph) { return cudaGraphExecDestroy(graph); }

inline Status create_event(Event* out) {
  return cudaEventCreateWithFlags(out, cudaEventDisableTiming);
}
inline Status create_timed_event(Event* out) { return cudaEventCreate(out); }
inline Status destroy_event(Event event) { return cudaEventDestroy(event); }
inline Status record_event(Event event, Stream stream) { return cudaEventRecord(event, stream); }
inline Status wait_for_event(Event event) { return cudaEventSynchronize(event); }
inline Status follow_event(Stream stream, Event event) {
  return cudaStreamWaitEvent(stream, event, 0);
}
inline Status query_event(Event event) { return cudaEventQuery(event); }
inline Status milliseconds_between(float* out, Event earlier, Event later) {
  return cudaEventElapsedTime(out, earlier, later);
}

inline Status copy(void* to, const void* from, std::size_t bytes, Stream stream) {
  return cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream);
}
inline Status set_bytes(void* to, int value, std::size_t bytes, Stream stream) {
  return cudaMemsetAsync(to, value, bytes, stream);
}
inline Status get_limits(KernelLimits* out, const void* kernel) {
  return cudaFuncGetAttributes(out, kernel);
}
/// For one block, with allow_shared_bytes.
inline std::size_t most_shared_bytes(const Properties& gpu) { return gpu.sharedMemPerBlockOptin; }
inline Status allow_shared_bytes(const void* kernel, int bytes) {
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
}
inline Status count_resident_blocks(int* count, const void* kernel, int threads) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(count, kernel, threads, 0);
}

/// Whether await_earlier_kernel() does its job in this kernel. Older runtimes cannot put an early
/// launch in a graph.
inline bool may_start_early(const KernelLimits& kernel) {
  return CUDART_VERSION >= 12030 && kernel.ptxVersion >= 90;
}
/// An `early` kernel is set up while the one before it in the stream is still being retired.
inline Status launch(const void* kernel, dim3 grid, dim3 block, void** arguments,
                     std::size_t shared_bytes, Stream stream, bool early = false) {
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t config{grid, block, shared_bytes, stream, &overlap, early ? 1U : 0U};
  return cudaLaunchKernelExC(&config, kernel, arguments);
}

#ifdef WEFT_GPU_COMPILER
#define WEFT_GRID_CONSTANT __grid_constant__
#define WEFT_LAUNCH_BOUNDS(threads, blocks) __launch_bounds__(threads, blocks)

/// Ensures: the stream's earlier work is complete, and all that it wrote is visible.
WEFT_DEVICE void await_earlier_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

inline constexpr int warp_size = 32;

using LaneMask = unsigned;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

/// Between two looks at a word that another block will write.
WEFT_DEVICE void keep_waiting() {}

// The lanes of the mask, or else all, make these calls together. Lane numbers wrap around.
WEFT_DEVICE unsigned shuffle(unsigned word, int lane, LaneMask lanes) {
  return __shfl_sync(lanes, word, lane);
}
WEFT_DEVICE void sync_lanes(LaneMask lanes) { __syncwarp(lanes); }
/// Goes between one lane's store and another's wait for it. Here each lane advances by itself.
WEFT_DEVICE void before_awaiting_lane() {}
WEFT_DEVICE unsigned long long ballot(bool vote) { return __ballot_sync(~0U, vote); }
#endif

}  // namespace weft::detail::vendor
