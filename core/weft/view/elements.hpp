// Allocating a View's memory, and beginning and ending the lives of its elements.
#pragma once

#include <new>
#include <type_traits>
#include <weft/space/allocation.hpp>
#include <weft/view/copy_engine.hpp>
#include <weft/view/view_alloc.hpp>

namespace weft {

template <class T>
class complex;

namespace detail {

/// Memory for the span of `view`, whose data pointer is ignored. With `zero`, it is filled as by
/// fill_bytes(order, ...). Throws Error if the size overflows or the memory cannot be had.
Shared allocate_view(const ViewInfo& view, std::size_t alignment, const Executor* order, bool zero);

/// The pitch that AllowPadding gives rows of `extent` elements.
std::size_t padded_pitch(std::size_t extent, std::size_t element_size);

/// Calls body(i) for each i below count, without waiting. The dispatch layer defines it.
template <class Space, class Body>
void for_each_element(const char* label, const Space& space, std::size_t count, const Body& body);

template <class T>
inline constexpr bool starts_as_zero_bytes =
    std::is_trivially_default_constructible_v<T> && !std::is_member_pointer_v<T>;
template <class T>
inline constexpr bool starts_as_zero_bytes<complex<T>> = true;

template <class T>
struct ConstructElement {
  T* data;
  WEFT_FUNCTION void operator()(std::int64_t i) const { ::new (static_cast<void*>(data + i)) T(); }
};

template <class T>
struct DestroyElement {
  T* data;
  WEFT_FUNCTION void operator()(std::int64_t i) const { data[i].~T(); }
};

/// Runs on the calling thread, and takes back what it built if a constructor throws. Elements with
/// destructors, such as Views, may allocate and free, so on the host they always come this way.
template <class T>
void construct_in_order(Allocation& block) {
  T* const data = static_cast<T*>(block.data);
  const std::size_t count = block.count;
  if constexpr (!std::is_trivially_destructible_v<T>) {
    block.destroy_elements = [](const Allocation& dying) {
      for (std::size_t i = dying.count; i-- > 0;) static_cast<T*>(dying.data)[i].~T();
    };
  }
  for (block.count = 0; block.count < count; ++block.count)
    ::new (static_cast<void*>(data + block.count)) T();
}

template <class T, class Space>
void construct_in_parallel(Allocation& block, const Space& space) {
  for_each_element(block.label, space, block.count,
                   ConstructElement<T>{static_cast<T*>(block.data)});
  if constexpr (!std::is_trivially_destructible_v<T>) {
    block.destroy_elements = [](const Allocation& dying) {
      fence_all();
      for_each_element(dying.label, instance_near<Space>(dying.data), dying.count,
                       DestroyElement<T>{static_cast<T*>(dying.data)});
    };
  }
}

template <class Traits, class Options>
Shared allocate_elements(const Options& options, const PhysicalLayout& layout) {
  using T = typename Traits::non_const_value_type;
  using Space = std::conditional_t<Options::has_instance, typename Options::execution_space,
                                   typename Traits::execution_space>;
  constexpr Memory memory = memory_of<Traits>;
  static_assert(!is_anonymous<Traits>, "View: AnonymousSpace cannot allocate; name a real space");
  static_assert(!Options::sequential || host_can_access(memory),
                "SequentialHostInit needs memory that the host can access");

  Space space;
  if constexpr (Options::has_instance) space = options.instance;
  const Executor executor = executor_of(space);
  // A Serial View is not worth waking other threads for, with or without an instance.
  const bool ordered =
      Options::has_instance || (Space::backend == Backend::Serial && memory == Memory::Host);
  constexpr bool zero =
      Options::initialize && starts_as_zero_bytes<T> && std::is_trivially_destructible_v<T>;
  Shared owner = allocate_view({layout, memory, options.label.c_str()}, alignof(T),
                               ordered ? &executor : nullptr, zero);

  if constexpr (Options::initialize && !zero) {
    static_assert(
        SpaceAccessibility<Space, typename Traits::memory_space>::accessible || Options::sequential,
        "View: this execution space cannot construct elements in this memory space");
    if constexpr (Options::sequential ||
                  (!runs_on_accelerator<Space> && !std::is_trivially_destructible_v<T>)) {
      construct_in_order<T>(allocation_of(owner));
    } else {
      construct_in_parallel<T>(allocation_of(owner), space);
      if constexpr (!Options::has_instance) space.fence();
    }
  }
  return owner;
}

}  // namespace detail
}  // namespace weft
