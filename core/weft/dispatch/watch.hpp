// How the profiler and Kokkos tools learn of a launch or a copy. With neither, it costs one test.
#pragma once

#include <typeinfo>
#include <weft/policy/loop.hpp>
#include <weft/view/capture.hpp>
#include <weft/view/copy_engine.hpp>

namespace weft::detail {

struct League;

enum class Pattern { For, Reduce, Scan };

/// False once it is known that nothing listens.
extern bool watched;
inline bool is_watched() {
  return __builtin_expect(__atomic_load_n(&watched, __ATOMIC_RELAXED), false);
}

/// What names a kernel that has no label: a TypeList of its body and its tag.
#ifdef __GXX_RTTI
#define WEFT_DETAIL_KERNEL_TYPE(...) &typeid(TypeList<__VA_ARGS__>)
#else
#define WEFT_DETAIL_KERNEL_TYPE(...) nullptr
#endif

// Each returns null for work that counts as part of an outer span. A launch's may set
// capture.witness, to hear of the Views; its loop must then outlive the span.
Span* open_span(Pattern pattern, const std::type_info* type, const Loop& loop, bool states_order,
                Capture& capture);
Span* open_span(Pattern pattern, const std::type_info* type, const League& league,
                Capture& capture);
/// A copy; with a null `src`, a fill. `order` is as in copy_bytes.
Span* open_span(const Executor* order, const ViewInfo& dst, const ViewInfo* src);
/// A kernel that is no loop of Weft's, such as a vendor's sort.
Span* open_span(const char* label, Executor executor, std::size_t items);
void close_span(Span* span) noexcept;

/// A span that lasts as long as this object. It takes the arguments of open_span.
class Watch {
 public:
  template <class... Arguments>
  explicit Watch(Arguments&&... arguments)
      : span_(is_watched() ? open_span(arguments...) : nullptr) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() {
    if (span_ != nullptr) close_span(span_);
  }

 private:
  Span* span_;
};

/// Tells a tool that one side of a DualView was marked as modified, or else brought up to date.
void report_dual_view(const ViewInfo& device, bool modified, bool on_device);

}  // namespace weft::detail
