// What the steps of a sort are made of: strided elements, scratch memory and a loop.
#pragma once

#include <weft/dispatch/parallel_for.hpp>

namespace weft::detail::sorting {

/// Whether a T is cheap to copy, and may be assigned to memory that holds none yet.
template <class T>
inline constexpr bool is_plain =
    std::is_trivially_copy_constructible_v<T>&& std::is_copy_assignable_v<T> && sizeof(T) <= 64;

/// A View of rank 1 without its type, so that a sort compiles once for all layouts and traits.
template <class T>
struct Elements {
  T* data;
  std::int64_t stride = 1;
  WEFT_FUNCTION T& operator[](std::int64_t i) const { return data[i * stride]; }
};

template <class V>
WEFT_FUNCTION Elements<typename V::value_type> elements_of(const V& view) {
  static_assert(!lies_in_chunks<V>, "a sort in a team takes a View, and no DynamicView");
  return {view.data(), static_cast<std::int64_t>(view.stride(0))};
}

/// Uninitialised memory. On a GPU, freeing it waits for the kernels that use it.
template <class T>
struct Scratch {
  template <class Space>
  Scratch(const Space& space, std::size_t count, const char* label = "weft::sort")
      : owner(allocate(memory_of<Space>, executor_of(space), label, count, sizeof(T), alignof(T))),
        data(static_cast<T*>(allocation_of(owner).data)) {}
  Shared owner;
  T* data;
};

/// Keeps a host sort out of the GPU compiler's device pass, so that it may use types and
/// comparators that only the host has.
template <bool OnGpu, class Body>
struct Step {
  Body body;
  WEFT_FUNCTION void operator()([[maybe_unused]] std::int64_t i) const {
#ifdef WEFT_ON_DEVICE
    if constexpr (OnGpu) body(i);
#else
    body(i);
#endif
  }
};

template <class Space, class Body>
void for_each(const Space& space, std::int64_t count, const Body& body) {
  weft::parallel_for("weft::sort", RangePolicy<Space, IndexType<std::int64_t>>(space, 0, count),
                     Step<runs_on_gpu<Space>, Body>{body});
}

}  // namespace weft::detail::sorting
