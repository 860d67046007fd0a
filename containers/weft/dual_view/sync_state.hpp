// Which side of a DualView is newer. Its copies and subviews share one such record.
#pragma once

#include <cstddef>
#include <weft/space/spaces.hpp>
#include <weft/view/physical_layout.hpp>

namespace weft::detail {

/// Whether a DualView in this memory space has a second set of elements, for the host.
template <class MemorySpace>
inline constexpr bool needs_host_copy = !host_can_access(MemorySpace::memory);

enum class DualSide : char { Neither, Host, Device };

/// The elements that one DualView or subview refers to.
struct DualPart {
  const void* first;
  std::size_t size, extent[max_rank], stride[max_rank];

  static DualPart of(const PhysicalLayout& layout) {
    DualPart part{layout.data, layout.size(), {}, {}};
    for (int d = 0; d < layout.rank; ++d)
      part.extent[d] = layout.extent[d], part.stride[d] = layout.stride[d];
    return part;
  }
  friend bool operator==(const DualPart&, const DualPart&) = default;
};

/// Starts as zero bytes.
struct SyncState {
  std::size_t whole_size;
  /// What was marked: one part, or {} for several.
  DualPart marked;
  DualSide newer;
  /// Whether to mark the other side now would surely lose changes.
  bool unsaved;

  void mark(DualSide side, const DualPart& part) {
    marked = newer != side || marked == part ? part : DualPart{};
    newer = side;
    unsaved = true;
  }

  bool all_marks_lie_in(const DualPart& part) const {
    return part.size == whole_size || part == marked;
  }

  /// The mark stays for as long as other marked elements may still have to be copied.
  void note_copy(const DualPart& part) {
    if (all_marks_lie_in(part)) newer = DualSide::Neither;
    unsaved = false;
  }
};

}  // namespace weft::detail
