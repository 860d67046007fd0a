// The interface of the compiled copy engine, which moves bytes between any two layouts and spaces.
#pragma once

#include <weft/space/executor.hpp>
#include <weft/view/physical_layout.hpp>

namespace weft::detail {

/// All that the compiled runtime knows of a View.
struct ViewInfo {
  PhysicalLayout layout;
  Memory memory = Memory::Host;
  const char* label = "";
};

/// Throws Error, with both labels and shapes, unless the extents are equal.
void require_same_extents(const char* operation, const ViewInfo& dst, const ViewInfo& src);

// The calls below touch the bytes of dst's elements and no others.
//
// With a null `order` they wait for all earlier work, and return when done. With a GPU instance
// they run in the order of its stream, and may return sooner. With a host instance they use its
// threads for host work, and return when done.

/// Requires: equal ranks and element sizes.
/// Ensures:  each element of dst holds the bytes that the same element of src held before the
///           call, even if the two overlap. Unequal extents throw Error, and change nothing.
void copy_bytes(const Executor* order, const ViewInfo& dst, const ViewInfo& src);

/// Ensures: each element of dst holds the bytes at `value`, which is host memory and is read
///          before the call returns. A null `value` stands for zero bytes.
void fill_bytes(const Executor* order, const ViewInfo& dst, const void* value);

}  // namespace weft::detail
