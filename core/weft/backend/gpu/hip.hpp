// Every HIP name that Weft uses.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <weft/base/macros.hpp>

namespace weft::detail::vendor {

using Status = hipError_t;
using Stream = hipStream_t;
using Event = hipEvent_t;
using Graph = hipGraphExec_t;
using Properties = hipDeviceProp_t;
using KernelLimits = hipFuncAttributes;

inline constexpr const char* name = "HIP";
inline constexpr Status success = hipSuccess;
inline constexpr Status not_ready = hipErrorNotReady;
inline constexpr Status out_of_memory = hipErrorOutOfMemory;

/// Bytes of arguments that one kernel takes.
inline constexpr std::size_t max_argument_bytes = 4096;
/// Blocks along x in a grid whose blocks have up to 1024 threads: HIP counts threads in 32 bits.
inline constexpr unsigned max_blocks = 0xffffffff / 1024;
/// Whether a kernel's system fence shows its writes to the host and to other devices. HIP promises
/// that of device memory only once the stream has been waited for.
inline constexpr bool fence_reaches_all = false;
/// Whether a graph's launch waits for its earlier ones, in whichever streams they are. HIP does not
/// promise it.
inline constexpr bool orders_graph_launches = false;

inline const char* describe(Status status) { return hipGetErrorString(status); }
inline void clear_error() { (void)hipGetLastError(); }

inline Status count_devices(int* count) { return hipGetDeviceCount(count); }
inline Status get_device(int* device) { return hipGetDevice(device); }
inline Status set_device(int device) { return hipSetDevice(device); }
inline Status get_properties(Properties* out, int device) {
  return hipGetDeviceProperties(out, device);
}
inline Status get_memory(std::size_t* free, std::size_t* total) {
  return hipMemGetInfo(free, total);
}
inline Status device_of(int* device, const void* pointer) {
  hipPointerAttribute_t attributes{};
  const Status status = hipPointerGetAttributes(&attributes, pointer);
  *device = attributes.device;
  return status;
}
inline Status wait_for_device() { return hipDeviceSynchronize(); }

inline Status allocate_device(void** out, std::size_t bytes) { return hipMalloc(out, bytes); }
/// Coarse-grained where the system allows: in fine-grained memory, an MI200's floating-point atomic
/// instructions lose their updates.
inline Status allocate_managed(void** out, std::size_t bytes) {
  int device = 0;
  const Status status = hipMallocManaged(out, bytes);
  if (status == success && get_device(&device) == success &&
      hipMemAdvise(*out, bytes, hipMemAdviseSetCoarseGrain, device) != success)
    clear_error();
  return status;
}
/// Host memory that every GPU reaches at the same address, coherently.
inline Status allocate_pinned(void** out, std::size_t bytes) {
  return hipHostMalloc(out, bytes,
                       hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent);
}
inline Status free_device(void* block) { return hipFree(block); }
inline Status free_pinned(void* block) { return hipHostFree(block); }
/// Pins ordinary host memory, for the copies of every GPU.
inline Status pin(void* data, std::size_t bytes) {
  return hipHostRegister(data, bytes, hipHostRegisterPortable);
}
inline Status unpin(void* data) { return hipHostUnregister(data); }

inline Status create_stream(Stream* out) { return hipStreamCreate(out); }
/// A stream that is not ordered with the null stream.
inline Status create_detached_stream(Stream* out) {
  return hipStreamCreateWithFlags(out, hipStreamNonBlocking);
}
inline Status destroy_stream(Stream stream) { return hipStreamDestroy(stream); }
inline Status wait_for_stream(Stream stream) { return hipStreamSynchronize(stream); }
inline Status query_stream(Stream stream) { return hipStreamQuery(stream); }
/// Whether the stream is being recorded into a graph, and so cannot be waited for.
inline bool is_capturing(Stream stream) {
  hipStreamCaptureStatus status{};
  return hipStreamIsCapturing(stream, &status) != success || status != hipStreamCaptureStatusNone;
}
inline Status begin_capture(Stream stream) {
  return hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed);
}
inline Status end_capture(Graph* out, Stream stream) {
  hipGraph_t recorded = nullptr;
  if (const Status status = hipStreamEndCapture(stream, &recorded); status != success)
    return status;
  const Status status = hipGraphInstantiate(out, recorded, nullptr, nullptr, 0);
  (void)hipGraphDestroy(recorded);
  return status;
}
/// Adds a call on the host to what the stream is recording. The library of ROCm 5.2 lacks
/// hipLaunchHostFunc.
inline Status capture_host_call(Stream stream, void (*call)(void*), void* argument) {
  hipStreamCaptureStatus capturing{};
  unsigned long long id = 0;
  hipGraph_t graph = nullptr;
  const hipGraphNode_t* latest = nullptr;
  std::size_t count = 0;
  const hipHostNodeParams parameters{call, argument};
  hipGraphNode_t node = nullptr;
  Status status = hipStreamGetCaptureInfo_v2(stream, &capturing, &id, &graph, &latest, &count);
  if (status == success) status = hipGraphAddHostNode(&node, graph, latest, count, &parameters);
  if (status != success) return status;
  return hipStreamUpdateCaptureDependencies(stream, &node, 1, hipStreamSetCaptureDependencies);
}
inline Status launch_graph(Graph graph, Stream stream) { return hipGraphLaunch(graph, stream); }
inline Status destroy_graph(Graph graph) { return hipGraphExecDestroy(graph); }

inline Status create_event(Event* out) {
  return hipEventCreateWithFlags(out, hipEventDisableTiming);
}
inline Status create_timed_event(Event* out) { return hipEventCreate(out); }
inline Status destroy_event(Event event) { return hipEventDestroy(event); }
inline Status record_event(Event event, Stream stream) { return hipEventRecord(event, stream); }
inline Status wait_for_event(Event event) { return hipEventSynchronize(event); }
inline Status follow_event(Stream stream, Event event) {
  return hipStreamWaitEvent(stream, event, 0);
}
inline Status query_event(Event event) { return hipEventQuery(event); }
inline Status milliseconds_between(float* out, Event earlier, Event later) {
  return hipEventElapsedTime(out, earlier, later);
}

inline Status copy(void* to, const void* from, std::size_t bytes, Stream stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, stream);
}
inline Status set_bytes(void* to, int value, std::size_t bytes, Stream stream) {
  return hipMemsetAsync(to, value, bytes, stream);
}
inline Status get_limits(KernelLimits* out, const void* kernel) {
  return hipFuncGetAttributes(out, kernel);
}
/// For one block, with allow_shared_bytes.
inline std::size_t most_shared_bytes(const Properties& gpu) { return gpu.sharedMemPerBlock; }
inline Status allow_shared_bytes(const void* kernel, int bytes) {
  return hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, bytes);
}
inline Status count_resident_blocks(int* count, const void* kernel, int threads) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(count, kernel, threads, 0);
}

inline bool may_start_early(const KernelLimits& /*kernel*/) { return false; }
inline Status launch(const void* kernel, dim3 grid, dim3 block, void** arguments,
                     std::size_t shared_bytes, Stream stream, bool /*early*/ = false) {
  return hipLaunchKernel(kernel, grid, block, arguments, shared_bytes, stream);
}

#ifdef WEFT_GPU_COMPILER
#define WEFT_GRID_CONSTANT
// HIP reads the second bound as waves for each SIMD unit. Without a first, a block may be any size.
#define WEFT_LAUNCH_BOUNDS(threads, blocks) \
  __launch_bounds__(((threads) > 0 ? (threads) : 1024), ((blocks) > 0 ? (blocks) : 1))

WEFT_DEVICE void await_earlier_kernel() {}

// Each architecture has a pass of its own, so the host's value means nothing. Old compilers lack
// the macros of the families, and new ones that of the width.
#if !defined(WEFT_ON_DEVICE) || defined(__GFX8__) || defined(__GFX9__)
inline constexpr int warp_size = 64;
#elif defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
inline constexpr int warp_size = 32;
#else
inline constexpr int warp_size = __AMDGCN_WAVEFRONT_SIZE;
#endif

using LaneMask = unsigned long long;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

/// Between two looks at a word that another block will write.
WEFT_DEVICE void keep_waiting() {}

// The lanes of the mask, or else all, make these calls together. Lane numbers wrap around.
WEFT_DEVICE unsigned shuffle(unsigned word, int lane, LaneMask /*lanes*/) {
  return __shfl(word, lane & (warp_size - 1));
}
WEFT_DEVICE void sync_lanes(LaneMask /*lanes*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}
/// Goes between one lane's store and another's wait for it. Lanes run in step, so the wait would
/// never end if the compiler put its branch first.
WEFT_DEVICE void before_awaiting_lane() { __builtin_amdgcn_wave_barrier(); }
WEFT_DEVICE unsigned long long ballot(bool vote) { return __ballot(vote); }
#endif

}  // namespace weft::detail::vendor
