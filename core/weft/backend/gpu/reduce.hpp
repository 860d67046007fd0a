// parallel_reduce on a GPU, in one launch. The last block to finish joins the values of all blocks,
// in the order of their numbers, so a rerun gives the same bits.
#pragma once

#include <weft/backend/gpu/reduce_array.hpp>
#include <weft/backend/gpu/walk.hpp>
#include <weft/backend/gpu/warp.hpp>
#include <weft/policy/reduction.hpp>

namespace weft::detail {

/// Enough blocks to balance uneven work, and few enough for the last one to join quickly.
inline constexpr unsigned most_reducing_blocks = 4096;

/// The way from a kernel to a result that lies on the host.
struct Mail {
  TicketedWord* box;  ///< Null if the host waits for nothing.
  unsigned ticket;

  template <class Reduction>
  Mail(Workspace& workspace, const Reduction& reduction)
      : box(reduction.delivers_on_host()
                ? workspace.mailbox(words_in<typename Reduction::value_type>)
                : nullptr),
        ticket(workspace.ticket()) {}

  template <class Reduction, class T>
  WEFT_DEVICE void send(const Reduction& reduction, const T& value) const {
    reduction.deliver(value, Side::Kernel);
    if (box == nullptr) return;
    __threadfence_system();  // The host goes on at once, and may read what the body wrote.
    post(box, value, ticket);
  }

  template <class Reduction>
  void receive(Workspace& workspace, const Reduction& reduction) const {
    if (box == nullptr) return;
    typename Reduction::value_type value;
    workspace.receive(&value, sizeof value);
    reduction.deliver(value, Side::AfterKernel);
  }
};

template <class Policy, class Walk, class Reduction>
struct ReduceWork : Walk {
  using T = typename Reduction::value_type;
  Reduction reduction;
  T* block_values;
  unsigned* counter;
  Mail mail;

  template <class Body>
  WEFT_DEVICE void operator()(const Body& body) const {
    const auto join = [&](T& a, const T& b) { reduction.join(body, a, b); };
    T value;
    reduction.init(body, value);
    this->template for_each<Body, typename Reduction::Arguments>([&](auto&&... index) {
      accumulate<sizeof...(index)>(reduction, body, value, [&](auto&... arguments) {
        call_on_gpu<typename Policy::work_tag>(body, index..., arguments...);
      });
    });
    if (!this->contributes()) reduction.init(body, value);
    block_reduce<Walk::max_threads>(value, join);

    if (gridDim.x > 1) {
      if (threadIdx.x == 0) block_values[blockIdx.x] = value;
      if (!is_last_block(counter)) return;
      reduction.init(body, value);
      for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x)
        join(value, block_values[block]);
      block_reduce<Walk::max_threads>(value, join);
    }
    if (threadIdx.x == 0) {
      reduction.final(body, value);
      mail.send(reduction, value);
    }
  }
};

template <class Policy, class Walk, class Reduction>
using WorkFor =
    std::conditional_t<ArrayReduction<Reduction>, ArrayReduceWork<Policy, Walk, Reduction>,
                       ReduceWork<Policy, Walk, Reduction>>;

template <class Policy, class Walk, class Body, class Reduction>
void launch_reduction(Workspace& workspace, const char* label, const Walk& walk, Grid grid,
                      const Body& body, const Reduction& reduction) {
  using T = typename Reduction::value_type;
  if (grid.blocks == 0) grid.blocks = 1;  // An empty loop still starts and delivers its value.
  const ReduceWork<Policy, Walk, Reduction> work{
      walk, reduction, static_cast<T*>(workspace.buffer(grid.blocks * sizeof(T))),
      workspace.counter(), Mail(workspace, reduction)};
  launch_kernel(workspace.queue(), label, grid, body, work);
  work.mail.receive(workspace, reduction);
}

template <class Policy, class Body, class Reduction>
void gpu_reduce(const Loop& loop, const Body& body, const Reduction& reduction) {
  Workspace workspace(activate(loop.executor));
  const BoxWalk<Policy> walk(loop, workspace.queue());
  launch_reduction<Policy>(workspace, loop.label, walk, walk.grid(most_reducing_blocks), body,
                           reduction);
}

}  // namespace weft::detail
