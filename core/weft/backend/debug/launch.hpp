// Launches on DebugDevice. They go to its queue, and from there to the host's loops, for which the
// compiled runtime deals out one point at a time in a shuffled order.
#pragma once

#include <weft/backend/host/for.hpp>
#include <weft/backend/host/team.hpp>

namespace weft::detail {

/// An argument of a kernel. As on a GPU, its bytes are copied, and no constructor runs.
struct DebugArgument {
  template <class T>
  DebugArgument(const T& value)
      : data(__builtin_addressof(value)), bytes(sizeof(T)), alignment(alignof(T)) {}
  const void* data;
  std::size_t bytes, alignment;
};

using DebugKernel = void (*)(const char* label, const void* body, const void* work);

/// Queues kernel(label, body, work), and with `wait` runs the instance's queue.
void launch_debug_kernel(Executor executor, const char* label, DebugKernel kernel,
                         DebugArgument body, DebugArgument work, bool wait);

/// Throws Error if no GPU could start the league's teams.
void require_launchable(const League& league);
inline void require_launchable(const Loop& loop) { (void)loop.size(); }

/// Queues run(shape, body, reduction), where `run` has no state, and `shape` is a Loop or a League.
template <class Shape, class Body, class Reduction, class Run>
void launch_late(const Shape& shape, const Body& body, const Reduction& reduction, Run /*run*/) {
  struct Work {
    Shape shape;
    Reduction reduction;
  };
  const DebugKernel kernel = [](const char* label, const void* own_body, const void* own_work) {
    const Work& work = *static_cast<const Work*>(own_work);
    Shape named = work.shape;
    named.label = label;
    Run()(named, *static_cast<const Body*>(own_body), work.reduction);
  };
  // The result of an array reduction is described on the caller's stack.
  bool wait = ArrayReduction<Reduction>;
  if constexpr (requires { reduction.delivers_on_host(); }) wait = reduction.delivers_on_host();
  require_launchable(shape);
  launch_debug_kernel(shape.executor, shape.label, kernel, body, Work{shape, reduction}, wait);
}

template <class Policy, class Shape, class Body>
void debug_for(const Shape& shape, const Body& body) {
  launch_late(shape, body, nullptr,
              [](const Shape& late, const Body& own, auto) { host_for<Policy>(late, own); });
}

template <class Policy, class Shape, class Body, class Reduction>
void debug_reduce(const Shape& shape, const Body& body, const Reduction& reduction) {
  launch_late(shape, body, reduction, [](const Shape& late, const Body& own, const Reduction& how) {
    host_reduce<Policy>(late, own, how);
  });
}

}  // namespace weft::detail
