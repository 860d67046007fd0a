// parallel_for on a GPU.
#pragma once

#include <weft/backend/gpu/walk.hpp>

namespace weft::detail {

template <class Policy, class Walk>
struct ForWork : Walk {
  template <class Body>
  WEFT_DEVICE void operator()(const Body& body) const {
    this->template for_each<Body, TypeList<>>(
        [&](auto&&... index) { call_on_gpu<typename Policy::work_tag>(body, index...); });
  }
};

template <class Policy, class Body>
void gpu_for(const Loop& loop, const Body& body) {
  using Work = ForWork<Policy, WalkOf<Policy, Body, false>>;
  GpuQueue& queue = activate(loop.executor);
  Work work{{loop, inspect(queue, loop.label, kernel_address<Body, Work>(), Work::threads)}};
  for (; work.blocks > 0; work.advance(loop))
    launch_kernel(queue, loop.label, work.grid(), body, work);
}

}  // namespace weft::detail
