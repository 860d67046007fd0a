// Reports of a misused View. The host's are formatted in the compiled library.
#pragma once

#include <weft/base/debug_place.hpp>
#include <weft/base/error.hpp>
#include <weft/view/copy_engine.hpp>
#include <weft/view/layouts.hpp>

namespace weft::detail {

/// Extents that a View's type refused, with what it fixes.
struct BadExtents {
  int rank, rank_dynamic;
  int given;  ///< How many the caller passed; -1 for a layout object.
  std::size_t extent[max_rank], fixed[max_rank];
};

[[noreturn]] void throw_bad_extents(const char* operation, const char* label,
                                    const BadExtents& extents);
[[noreturn]] void throw_bad_conversion(const ViewInfo& from, const PhysicalLayout& to);
[[noreturn]] void throw_out_of_bounds(const ViewInfo& view, const std::ptrdiff_t* index);
[[noreturn]] void throw_bad_slice(const ViewInfo& view, int axis, std::ptrdiff_t begin,
                                  std::ptrdiff_t end);
[[noreturn]] void throw_inaccessible(const ViewInfo& view);
[[noreturn]] void throw_overlap(const ViewInfo& dst, const ViewInfo& src);

template <class Shape, class Layout>
[[noreturn]] __attribute__((cold, noinline)) WEFT_FUNCTION void fail_extents(
    [[maybe_unused]] const char* operation, [[maybe_unused]] const char* label,
    [[maybe_unused]] Layout layout, [[maybe_unused]] int given) {
#ifdef WEFT_ON_DEVICE
  weft::abort("View: an extent is missing, negative or at odds with the data type");
#else
  BadExtents extents{Shape::rank, Shape::rank_dynamic, given, {}, {}};
  for (int d = 0; d < max_rank; ++d) {
    extents.extent[d] = layout.dimension[d];
    extents.fixed[d] = Shape::static_extent(d);
  }
  throw_bad_extents(operation, label, extents);
#endif
}

[[noreturn]] __attribute__((cold, noinline)) WEFT_INLINE_FUNCTION void fail_conversion(
    const ViewInfo& from, [[maybe_unused]] const PhysicalLayout& to) {
#ifdef WEFT_ON_DEVICE
  ::printf("View '%s' has extents or strides that the new type cannot hold\n", from.label);
  trap();
#else
  throw_bad_conversion(from, to);
#endif
}

#ifdef WEFT_ON_DEVICE
/// Numbers as text, where there is no snprintf.
struct NumberList {
  template <class Number>
  WEFT_DEVICE NumberList(const Number* numbers, int count, const char* separator) {
    char* end = text;
    for (int n = 0; n < count; ++n) {
      for (const char* next = separator; n > 0 && *next != '\0';) *end++ = *next++;
      auto size = static_cast<std::size_t>(numbers[n]);
      if (static_cast<std::ptrdiff_t>(size) < 0) *end++ = '-', size = 0 - size;
      std::size_t unit = 1;
      while (size / unit >= 10) unit *= 10;
      for (; unit > 0; unit /= 10) *end++ = static_cast<char>('0' + size / unit % 10);
    }
    *end = '\0';
  }
  char text[max_rank * 24];
};
#endif

[[noreturn]] __attribute__((cold, noinline)) WEFT_INLINE_FUNCTION void fail_bounds(
    const ViewInfo& view, const std::ptrdiff_t* index) {
#ifdef WEFT_ON_DEVICE
  // One call, since many threads may print at once.
  ::printf("View '%s': index (%s) is out of bounds for extents %s\n", view.label,
           NumberList(index, view.layout.rank, ", ").text,
           NumberList(view.layout.extent, view.layout.rank, " x ").text);
  trap();
#else
  throw_out_of_bounds(view, index);
#endif
}

[[noreturn]] __attribute__((cold, noinline)) WEFT_INLINE_FUNCTION void fail_slice(
    const ViewInfo& view, int axis, std::ptrdiff_t begin, std::ptrdiff_t end) {
#ifdef WEFT_ON_DEVICE
  ::printf("subview of '%s': [%lld, %lld) is out of bounds on axis %d, of extent %llu\n",
           view.label, static_cast<long long>(begin), static_cast<long long>(end), axis,
           static_cast<unsigned long long>(view.layout.extent[axis]));
  trap();
#else
  throw_bad_slice(view, axis, begin, end);
#endif
}

[[noreturn]] __attribute__((cold, noinline)) WEFT_INLINE_FUNCTION void fail_access(
    const ViewInfo& view) {
#ifdef WEFT_ON_DEVICE
  ::printf("View '%s' is in host memory, which a GPU kernel cannot access\n", view.label);
  trap();
#else
  throw_inaccessible(view);
#endif
}

#ifdef WEFT_CHECKED
constexpr bool checked = true;
#else
constexpr bool checked = false;
#endif

/// The host always checks how a View is made. A GPU kernel does so only under WEFT_CHECKED.
WEFT_FORCEINLINE_FUNCTION constexpr bool checks_views_here() {
#ifdef WEFT_ON_DEVICE
  return checked;
#else
  return true;
#endif
}

WEFT_FORCEINLINE_FUNCTION bool can_access_here(Memory memory) {
#ifdef WEFT_ON_DEVICE
  return gpu_can_access(memory);
#else
  if (in_debug_body()) return gpu_can_access(memory);
  return host_can_access(memory) || checked_debug_place() == DebugPlace::Queue;
#endif
}

/// In a body on DebugDevice: whether a GPU could read the object at this address.
bool is_on_debug_device(const void* object);
[[noreturn]] void throw_view_on_host(const char* label);

}  // namespace weft::detail
