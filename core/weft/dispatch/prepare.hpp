// What every launch does first: it looks at what the body captured, and settles the loop's order.
#pragma once

#include <weft/backend/host/walk.hpp>
#include <weft/dispatch/signature.hpp>
#include <weft/dispatch/watch.hpp>
#include <weft/policy/md_range_policy.hpp>
#include <weft/policy/range_policy.hpp>
#include <weft/view/capture.hpp>
#include <weft/view/view_errors.hpp>

namespace weft::detail {

/// What timing has shown of one body's two orders. It starts as zero bytes.
struct OrderTrial {
  std::int64_t size;
  int launches;
  bool decided;
  double seconds_in_other_order, seconds_in_default_order;
};

/// Sets the order of a box loop that states none, and which arrives in its back end's default.
///
/// It leaves the default if the captured Views all lie the other way, and their extents show that
/// the body does not index them in reverse. Where extents leave a doubt, and `trial` is given,
/// timing the first large launches decides.
class OrderChoice {
 public:
  OrderChoice(Loop& loop, const Capture& capture, OrderTrial* trial);
  /// Call it after the launch.
  void finish();

 private:
  bool try_orders(OrderTrial* trial);

  Loop& loop_;
  OrderTrial* timed_ = nullptr;
  double start_ = 0;
  /// If not 0, the default order is the likely one, and a launch this quick settles it.
  double seconds_if_right_ = 0;
};

template <class Space>
void require_compiler_for() {
  static_assert(checked || !runs_on_debug_device<Space>,
                "this file runs a loop on DebugDevice, so it needs the macro WEFT_CHECKED");
#ifndef WEFT_GPU_COMPILER
  static_assert(!runs_on_gpu<Space>,
                "this file runs a loop on the GPU, so the GPU compiler must compile it: in CMake, "
                "name it in weft_device_sources()");
#endif
}

template <class Body>
__attribute__((noinline, cold)) void show_views(const Body& body, Capture& capture) {
  (void)borrow(body, capture);
}

/// A body that the back end can use as it is: a borrowed copy, unless it runs on a GPU and nothing
/// is asked of its Views. Under WEFT_CHECKED a GPU kernel knows its Views' labels.
template <class Space, bool AsksViews, class Body>
decltype(auto) ready_body(const Body& body, [[maybe_unused]] Capture& capture) {
  require_compiler_for<Space>();
  capture.gpu_labels = runs_on_accelerator<Space> && checked;
  if constexpr (runs_on_gpu<Space> && !AsksViews && !checked) {
    if (capture.witness != nullptr) show_views(body, capture);
    return body;
  } else {
    return borrow(body, capture);
  }
}

/// Under WEFT_CHECKED, a launch on a GPU waits, so that a failure shows under its own label.
template <class Space>
class CheckedLaunch {
 public:
  explicit CheckedLaunch(const char* /*label*/) {}
  void finish(const Space& /*space*/) const {}
};
template <class Space>
requires(checked&& runs_on_gpu<Space>) class CheckedLaunch<Space> {
 public:
  explicit CheckedLaunch(const char* label) : running_(label) {}
  void finish(const Space& space) const { space.fence(); }

 private:
  RunningKernel running_;
};

template <class Policy>
struct Preparation {
  /// Calls launch(loop, body). `Extras` lists the body's arguments after its indices.
  template <Pattern Kind, class Extras, class Body, class Launch>
  static void run(const char* label, const Policy& policy, const Body& body, const Launch& launch) {
    using Space = typename Policy::execution_space;
    Loop loop = loop_of(policy);
    loop.label = label;
    if constexpr (narrows_to_int<Policy, Body, Extras>) require_int_indices(loop);

    Capture capture;
    const CheckedLaunch<Space> check(label);
    const Watch watch(Kind, WEFT_DETAIL_KERNEL_TYPE(Body, typename Policy::work_tag), loop,
                      stated_order<Policy> != Iterate::Default, capture);
    if constexpr (stated_order<Policy> == Iterate::Default && Space::backend != Backend::Serial &&
                  !runs_on_debug_device<Space>) {
      // A reduction on one thread keeps the order of Serial, and so its bits.
      if (Kind == Pattern::For || runs_on_gpu<Space> || count_parts(loop, true) > 1)
        capture.rank = loop.rank;
      capture.end = loop.end;
      const Body& ready = ready_body<Space, true>(body, capture);
      static __thread OrderTrial trial;
      OrderChoice order(loop, capture, Kind == Pattern::For ? &trial : nullptr);
      launch(loop, ready);
      order.finish();
    } else {
      launch(loop, ready_body<Space, false>(body, capture));
    }
    check.finish(policy.space());
  }
};

template <class Body>
struct SpaceOfBody {
  using type = DefaultExecutionSpace;
};
template <class Body>
requires requires { typename Body::execution_space; } || requires {
  typename Body::device_type;
}
struct SpaceOfBody<Body> {
  static auto find() {
    if constexpr (requires { typename Body::execution_space; })
      return std::type_identity<typename Body::execution_space::execution_space>();
    else
      return std::type_identity<typename Body::device_type::execution_space>();
  }
  using type = typename decltype(find())::type;
};

/// A policy as it is; a count as a range from 0, in the space that the body names or the default.
template <class Body, class Policy>
decltype(auto) as_policy(const Policy& policy) {
  if constexpr (is_execution_policy_v<Policy>)
    return static_cast<const typename Policy::execution_policy&>(policy);
  else
    return RangePolicy<typename SpaceOfBody<Body>::type>(0, policy);
}

/// Loops take it by value: a count may be a static member that has no definition.
template <class T>
concept PolicyOrCount = is_execution_policy_v<T> || Extent<T>;

}  // namespace weft::detail
