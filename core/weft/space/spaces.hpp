// What execution and memory spaces have in common: traits, defaults and accessibility.
#pragma once

#include <cstddef>
#include <type_traits>
#include <weft/base/associated.hpp>
#include <weft/space/executor.hpp>

namespace weft {

struct LayoutLeft;
struct LayoutRight;
class Serial;
class OpenMP;
class Threads;
class Cuda;
class HIP;
class DebugDevice;
template <class ExecutionSpace>
class ScratchMemorySpace;

#if defined(WEFT_DEFAULT_SERIAL)
using DefaultHostExecutionSpace = Serial;
#elif defined(WEFT_ENABLE_OPENMP)
using DefaultHostExecutionSpace = OpenMP;
#else
using DefaultHostExecutionSpace = Threads;
#endif

#if defined(WEFT_ENABLE_CUDA)
using DefaultExecutionSpace = Cuda;
#elif defined(WEFT_ENABLE_HIP)
using DefaultExecutionSpace = HIP;
#elif defined(WEFT_DEFAULT_DEBUG_DEVICE)
using DefaultExecutionSpace = DebugDevice;
#else
using DefaultExecutionSpace = DefaultHostExecutionSpace;
#endif

/// An execution space paired with a memory space other than its own.
template <class ExecutionSpace, class MemorySpace>
struct Device {
  using execution_space = ExecutionSpace;
  using memory_space = MemorySpace;
  using device_type = Device;
};

template <class T>
inline constexpr bool is_execution_space_v = requires {
  requires std::is_base_of_v<typename T::execution_space, T>;
};
template <class T>
inline constexpr bool is_memory_space_v = requires {
  requires std::is_base_of_v<typename T::memory_space, T>;
};
template <class T>
inline constexpr bool is_device_v = requires {
  requires std::is_base_of_v<typename T::device_type, T>;
};
template <class T>
inline constexpr bool is_space_v =
    is_execution_space_v<T> || is_memory_space_v<T> || is_device_v<T>;

template <class T>
struct is_execution_space : std::bool_constant<is_execution_space_v<T>> {};
template <class T>
struct is_memory_space : std::bool_constant<is_memory_space_v<T>> {};
template <class T>
struct is_device : std::bool_constant<is_device_v<T>> {};
template <class T>
struct is_space : std::bool_constant<is_space_v<T>> {};

namespace detail {

template <class Space>
inline constexpr bool runs_on_gpu = Space::execution_space::backend == Backend::Gpu;
template <class Space>
inline constexpr bool runs_on_debug_device = Space::execution_space::backend == Backend::Debug;
template <class Space>
inline constexpr bool runs_on_accelerator = is_accelerator(Space::execution_space::backend);

template <class Space>
inline constexpr Memory memory_of = Space::memory_space::memory;

void* allocate_raw(Memory memory, Executor near, const char* label, std::size_t bytes);
void* reallocate_raw(Memory memory, void* data, std::size_t bytes);
void free_raw(Memory memory, void* data);

template <class Self, Memory Kind, class ExecutionSpace>
struct MemorySpaceBase : Kokkos::WeftAssociated<Self> {
  using memory_space = Self;
  using execution_space = ExecutionSpace;
  using device_type = Device<ExecutionSpace, Self>;
  using size_type = decltype(sizeof(0));
  static constexpr Memory memory = Kind;

  /// As malloc and free. With an instance, device memory lies on its GPU.
  void* allocate(size_type bytes) const { return allocate("", bytes); }
  void* allocate(const char* label, size_type bytes) const {
    return allocate_raw(Kind, {}, label, bytes);
  }
  template <class Instance, class = typename Instance::execution_space>
  void* allocate(const Instance& near, size_type bytes) const {
    return allocate(near, "", bytes);
  }
  template <class Instance, class = typename Instance::execution_space>
  void* allocate(const Instance& near, const char* label, size_type bytes) const {
    return allocate_raw(Kind, executor_of(near), label, bytes);
  }
  void deallocate(void* data, size_type /*bytes*/) const { free_raw(Kind, data); }
  void deallocate(const char* /*label*/, void* data, size_type /*bytes*/) const {
    free_raw(Kind, data);
  }
};

}  // namespace detail

/// Ordinary host memory.
struct HostSpace
    : detail::MemorySpaceBase<HostSpace, detail::Memory::Host, DefaultHostExecutionSpace> {
  static constexpr const char* name() { return "Host"; }
};

/// Memory in some space that the type does not tell. A View in it can refer to any other's
/// elements, and any other to its; it neither allocates nor takes part in deep_copy.
struct AnonymousSpace
    : detail::MemorySpaceBase<AnonymousSpace, detail::Memory::Managed, DefaultExecutionSpace> {
  static constexpr const char* name() { return "Anonymous"; }
};

namespace detail {
template <class Space>
inline constexpr bool is_anonymous = std::is_same_v<typename Space::memory_space, AnonymousSpace>;
}

/// `accessible`: the execution space of Space can touch MemorySpace.
/// `assignable`: a View in the memory space of Space can refer to MemorySpace.
/// `space`: where Space can use such data: in place if it is accessible, and otherwise as a copy.
template <class Space, class MemorySpace>
struct SpaceAccessibility {
 private:
  using Memory = detail::Memory;
  static constexpr Memory own = detail::memory_of<Space>, other = detail::memory_of<MemorySpace>;

 public:
  static constexpr bool accessible =
      detail::is_anonymous<Space> || detail::can_access(Space::execution_space::backend, other);
  static constexpr bool assignable = own == other || detail::is_anonymous<Space> ||
                                     detail::is_anonymous<MemorySpace> ||
                                     (own == Memory::Host && other == Memory::Pinned) ||
                                     (own == Memory::Device && other == Memory::Managed);
  static constexpr bool deepcopy = true;
  using space = std::conditional_t<
      accessible && own != other,
      Device<typename Space::execution_space, typename MemorySpace::memory_space>, Space>;
};

}  // namespace weft
