// parallel_reduce on a GPU, in one launch. The last block awaits the values of all blocks, and
// joins them in the order of their numbers, so a rerun gives the same bits.
#pragma once

#include <weft/backend/gpu/reduce_array.hpp>
#include <weft/backend/gpu/walk.hpp>
#include <weft/backend/gpu/warp.hpp>
#include <weft/policy/reduction.hpp>

namespace weft::detail {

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
  TicketedWord* board;
  bool host_joins;  ///< Whether the board is the mailbox, and no block awaits the others.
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

      // A loop, so that the last block finds the instructions of its second round in the cache.
#pragma unroll 1
    for (bool has_all = gridDim.x == 1;; has_all = true) {
      block_reduce<Walk::max_threads>(value, join);
      if (has_all) break;
      __syncthreads();
      if (threadIdx.x == 0) {
        // What the body wrote goes ahead of the value.
        host_joins ? __threadfence_system() : __threadfence();
        post(board + std::size_t{blockIdx.x} * words_in<T>, value, mail.ticket);
      }
      // No other block waits for anything, so all of them get to run.
      if (host_joins || blockIdx.x + 1 < gridDim.x) return;
      vendor::before_awaiting_lane();  // The board also holds this block's own value.
      reduction.init(body, value);
      for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x) {
        T posted = value;
        await(board + std::size_t{block} * words_in<T>, posted, mail.ticket);
        join(value, posted);
      }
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

/// The host joins the values of a few blocks sooner than a kernel does. Up to this many, its tree
/// is the one of block_reduce, so the bits are the same.
inline constexpr unsigned most_blocks_joined_by_host = 64;

template <class Body, class Reduction>
void join_on_host(Workspace& workspace, unsigned blocks, const Body& body,
                  const Reduction& reduction) {
  typename Reduction::value_type values[most_blocks_joined_by_host];
  workspace.receive(values, blocks * sizeof *values);
  for (unsigned gap = 1; gap < blocks; gap *= 2)
    for (unsigned n = 0; n + gap < blocks; n += 2 * gap)
      reduction.join(body, values[n], values[n + gap]);
  reduction.deliver(values[0], Side::AfterKernel);
}

template <class Policy, class Walk, class Body, class Reduction>
void launch_reduction(Workspace& workspace, const char* label, const Walk& walk, Grid grid,
                      const Body& body, const Reduction& reduction) {
  using T = typename Reduction::value_type;
  if (grid.blocks == 0) grid.blocks = 1;  // An empty league still starts and delivers its value.
  constexpr bool host_can_join = joins_anywhere<Reduction, Body> && sizeof(T) % 4 == 0;
  const bool host_joins = host_can_join && reduction.delivers_on_host() && grid.blocks > 1 &&
                          grid.blocks <= most_blocks_joined_by_host &&
                          grid.threads >= most_blocks_joined_by_host;
  const std::size_t words = std::size_t{grid.blocks} * words_in<T>;
  TicketedWord* const board = host_joins ? workspace.mailbox(words) : workspace.board(words);
  const ReduceWork<Policy, Walk, Reduction> work{walk, reduction, board, host_joins,
                                                 Mail(workspace, reduction)};
  launch_kernel(workspace.queue(), label, grid, body, work);
  if constexpr (host_can_join) {
    if (host_joins) return join_on_host(workspace, grid.blocks, body, reduction);
  }
  work.mail.receive(workspace, reduction);
}

template <class Policy, class Body, class Reduction>
void gpu_reduce(const Loop& loop, const Body& body, const Reduction& reduction) {
  Workspace workspace(activate(loop.executor));
  using Walk = WalkOf<Policy, Body, true>;
  const void* const kernel = kernel_address<Body, WorkFor<Policy, Walk, Reduction>>();
  const Walk walk(loop, inspect(workspace.queue(), loop.label, kernel, Walk::threads));
  launch_reduction<Policy>(workspace, loop.label, walk, walk.grid(), body, reduction);
}

}  // namespace weft::detail
