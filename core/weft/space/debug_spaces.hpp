// DebugDevice and its memories: the rules of a GPU, kept strictly, on one host thread.
#pragma once

#include <weft/space/host_spaces.hpp>

#ifndef WEFT_ENABLE_GPU

namespace weft {
namespace detail {

/// The number of a queue that no instance has yet.
int new_debug_queue();

/// For print_configuration: the library is the same, whichever space is a program's default.
extern bool debug_device_is_default;
#ifdef WEFT_DEFAULT_DEBUG_DEVICE
inline const bool debug_device_is_announced = debug_device_is_default = true;
#endif

}  // namespace detail

/// Only the kernels of DebugDevice may touch it.
struct DebugDeviceSpace
    : detail::MemorySpaceBase<DebugDeviceSpace, detail::Memory::Device, DebugDevice> {
  static constexpr const char* name() { return "DebugDevice"; }
};
struct DebugSharedSpace
    : detail::MemorySpaceBase<DebugSharedSpace, detail::Memory::Managed, DebugDevice> {
  static constexpr const char* name() { return "DebugShared"; }
};
struct DebugHostPinnedSpace : detail::MemorySpaceBase<DebugHostPinnedSpace, detail::Memory::Pinned,
                                                      DefaultHostExecutionSpace> {
  static constexpr const char* name() { return "DebugHostPinned"; }
};

/// Its work runs as late as a GPU's may, and its iterations in a shuffled order. Files that launch
/// on it need WEFT_CHECKED.
class DebugDevice : Kokkos::WeftAssociated<DebugDevice> {
 public:
  using execution_space = DebugDevice;
  using memory_space = DebugDeviceSpace;
  using device_type = Device<DebugDevice, DebugDeviceSpace>;
  using scratch_memory_space = ScratchMemorySpace<DebugDevice>;
  using array_layout = LayoutLeft;
  using size_type = unsigned;
  static constexpr detail::Backend backend = detail::Backend::Debug;

  static constexpr const char* name() { return "DebugDevice"; }
  /// The threads of the largest team.
  static constexpr int concurrency() { return 1024; }

  /// An instance whose work is not ordered with this one's.
  static DebugDevice on_new_stream() {
    DebugDevice space;
    space.queue_ = detail::new_debug_queue();
    return space;
  }

  void fence(detail::Label label = {}) const { detail::fence(executor_of(*this), label); }
  void print_configuration(std::ostream& out, bool /*verbose*/ = false) const {
    detail::print_instance(out, name(), executor_of(*this));
  }

  friend bool operator==(const DebugDevice& a, const DebugDevice& b) {
    return a.queue_ == b.queue_;
  }
  friend detail::Executor executor_of(const DebugDevice& space) { return {backend, space.queue_}; }

 private:
  int queue_ = 0;
};

}  // namespace weft

#endif
