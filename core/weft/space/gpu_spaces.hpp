// The GPU execution space and its memories. They need no vendor header, so that any file can hold
// and copy GPU Views.
#pragma once

#include <weft/base/shared.hpp>
#include <weft/space/debug_spaces.hpp>
#include <weft/space/host_spaces.hpp>

struct CUstream_st;
struct ihipStream_t;

namespace weft {

#ifdef WEFT_ENABLE_GPU
namespace detail {

/// A queue on a user's stream, which must belong to the current GPU and outlive the queue.
Shared queue_on_stream(void* stream);
/// A queue with a stream of its own.
Shared queue_on_new_stream(int device);
/// The default queue of that GPU.
Shared queue_on_device(int device);
Executor gpu_executor(const Shared& queue);
void* native_stream(Executor executor);
int native_device(Executor executor);

template <class Self, class MemorySpace, class Stream>
class GpuInstance : Kokkos::WeftAssociated<Self> {
 public:
  using execution_space = Self;
  using memory_space = MemorySpace;
  using device_type = Device<Self, MemorySpace>;
  using scratch_memory_space = ScratchMemorySpace<Self>;
  using array_layout = LayoutLeft;
  using size_type = unsigned;
  static constexpr Backend backend = Backend::Gpu;

  /// The default instance. The GPU starts when it is first given work.
  GpuInstance() = default;
  explicit GpuInstance(Stream stream) : queue_(queue_on_stream(stream)) {}

  /// The default instance of another GPU, numbered as in gpu_info().
  static Self on_device(int device) {
    Self space;
    space.queue_ = queue_on_device(device);
    return space;
  }

  /// An instance on the same GPU, whose work is not ordered with this one's.
  Self on_new_stream() const {
    Self space;
    space.queue_ = queue_on_new_stream(device());
    return space;
  }

#ifdef WEFT_STATIC_CONCURRENCY
  static int concurrency() { return detail::concurrency(executor_of(GpuInstance())); }
#else
  int concurrency() const { return detail::concurrency(executor_of(*this)); }
#endif
  void fence(Label label = {}) const { detail::fence(executor_of(*this), label); }
  void print_configuration(std::ostream& out, bool /*verbose*/ = false) const {
    print_instance(out, Self::name(), executor_of(*this));
  }

  friend bool operator==(const GpuInstance& a, const GpuInstance& b) {
    return a.queue_.record() == b.queue_.record();
  }
  friend Executor executor_of(const GpuInstance& space) { return gpu_executor(space.queue_); }

 protected:
  Stream stream() const { return static_cast<Stream>(native_stream(executor_of(*this))); }
  int device() const { return native_device(executor_of(*this)); }

 private:
  Shared queue_;
};

}  // namespace detail
#endif

#if defined(WEFT_ENABLE_CUDA)

struct CudaSpace : detail::MemorySpaceBase<CudaSpace, detail::Memory::Device, Cuda> {
  static constexpr const char* name() { return "Cuda"; }
};
struct CudaUVMSpace : detail::MemorySpaceBase<CudaUVMSpace, detail::Memory::Managed, Cuda> {
  static constexpr const char* name() { return "CudaUVM"; }
};
struct CudaHostPinnedSpace : detail::MemorySpaceBase<CudaHostPinnedSpace, detail::Memory::Pinned,
                                                     DefaultHostExecutionSpace> {
  static constexpr const char* name() { return "CudaHostPinned"; }
};

class Cuda : public detail::GpuInstance<Cuda, CudaSpace, CUstream_st*> {
 public:
  using GpuInstance::GpuInstance;
  static constexpr const char* name() { return "Cuda"; }
  CUstream_st* cuda_stream() const { return stream(); }
  int cuda_device() const { return device(); }
};

using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;

#elif defined(WEFT_ENABLE_HIP)

struct HIPSpace : detail::MemorySpaceBase<HIPSpace, detail::Memory::Device, HIP> {
  static constexpr const char* name() { return "HIP"; }
};
struct HIPManagedSpace : detail::MemorySpaceBase<HIPManagedSpace, detail::Memory::Managed, HIP> {
  static constexpr const char* name() { return "HIPManaged"; }
};
struct HIPHostPinnedSpace : detail::MemorySpaceBase<HIPHostPinnedSpace, detail::Memory::Pinned,
                                                    DefaultHostExecutionSpace> {
  static constexpr const char* name() { return "HIPHostPinned"; }
};

class HIP : public detail::GpuInstance<HIP, HIPSpace, ihipStream_t*> {
 public:
  using GpuInstance::GpuInstance;
  static constexpr const char* name() { return "HIP"; }
  ihipStream_t* hip_stream() const { return stream(); }
  int hip_device() const { return device(); }
};

using SharedSpace = HIPManagedSpace;
using SharedHostPinnedSpace = HIPHostPinnedSpace;

#elif defined(WEFT_DEFAULT_DEBUG_DEVICE)

using SharedSpace = DebugSharedSpace;
using SharedHostPinnedSpace = DebugHostPinnedSpace;

#else

using SharedSpace = HostSpace;
using SharedHostPinnedSpace = HostSpace;

#endif

namespace detail {

/// The GPU that holds this memory; the default GPU for pinned memory.
int device_near(const void* pointer);

/// The default instance that is closest to this memory, or for a null pointer the default one.
template <class Space>
Space instance_near([[maybe_unused]] const void* pointer) {
  if constexpr (runs_on_gpu<Space>)
    if (pointer != nullptr) return Space::on_device(device_near(pointer));
  return Space();
}

}  // namespace detail

}  // namespace weft
