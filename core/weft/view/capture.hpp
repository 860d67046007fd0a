// Borrow mode. A launch copies its body once in this mode. Each View copied with it stops owning,
// so that nothing is counted in the kernel, and tells the launch how it lies in memory.
#pragma once

#include <cstdint>
#include <weft/base/shared.hpp>
#include <weft/space/executor.hpp>
#include <weft/view/physical_layout.hpp>

namespace weft::detail {

/// A launch, a copy or a wait, while the profiler or a tool watches it.
struct Span;

/// What a launch asks of the Views that its body captured, and their answers.
struct Capture {
  /// The rank and upper bounds of a box loop that seeks an order; rank 0 asks nothing.
  int rank = 0;
  const std::int64_t* end = nullptr;
  /// Whether the Views' labels must be readable on the GPU.
  bool gpu_labels = false;
  /// If not null, the profiler asks to hear of each View.
  Span* witness = nullptr;

  /// Among the Views of at least that rank: those fastest in their first axis, their last, or
  /// another.
  int left = 0, right = 0, other = 0;
  /// How far their extents are from the loop's bounds, if the body indexes them in the order of
  /// its arguments, and if in reverse.
  double forward_misfit = 0, reverse_misfit = 0;
  /// Whether results depend on which thread takes which point, so that no timing may choose.
  bool has_thread_state = false;
  double bytes = 0;  ///< Of all their elements.
};

/// An element that holds what each host thread has of its own says so by a member type.
template <class T>
concept ThreadState = requires {
  typename T::weft_thread_state;
};

/// Not null while the calling thread copies a body.
extern __thread Capture* active_capture;

void note_layout(Capture& capture, const PhysicalLayout& layout);
/// Tells the witness of a View. One of rank 0 or 1 has no layout to choose, and gives none.
void note_view(Span& witness, const Counted* record, Memory memory, std::size_t bytes,
               const PhysicalLayout* layout);

/// A twin of the record that kernels can read. There is one for each label, and it is never freed.
const Counted* gpu_readable(const Counted* record);

/// A copy of the body whose Views borrow from the original's.
template <class Body>
Body borrow(const Body& body, Capture& capture) {
  struct Scope {
    Capture* outer;
    ~Scope() { active_capture = outer; }
  } const scope{active_capture};
  active_capture = &capture;
  return body;
}

}  // namespace weft::detail
