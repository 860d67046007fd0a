// parallel_scan on a GPU, in one pass. The body is called twice for each index: once to learn what
// that index adds, and once, as final, with its prefix.
#pragma once

#include <weft/backend/gpu/look_back.hpp>
#include <weft/backend/gpu/reduce.hpp>

namespace weft::detail {

template <class Policy, class T>
using ScanBounds =
    KernelBounds<typename Policy::launch_bounds,
                 (sizeof(T) > 128) ? 64 : block_threads<typename Policy::launch_bounds>>;

template <class Policy, class Reduction, class T = typename Reduction::value_type>
struct ScanWork : ScanBounds<Policy, T> {
  static_assert(sizeof(T) <= 640, "parallel_scan: on a GPU, the value has 640 bytes at most");
  static constexpr int threads = ScanBounds<Policy, T>::threads;
  /// Indices for each thread. An odd number keeps shared memory free of bank conflicts.
  static constexpr int items = sizeof(T) <= 4 ? 23 : (92 / sizeof(T)) | 1;
  static constexpr int tile_size = threads * items;

  std::int64_t begin, size;
  Reduction reduction;
  LookBack<T> look_back;
  unsigned* counter;
  Mail mail;

  template <class Body>
  WEFT_DEVICE void operator()(const Body& body) const {
    using Index = LoopIndex<Policy, Body, TypeList<T&, bool>>;
    using Tag = typename Policy::work_tag;
    __shared__ Uninitialized<T, tile_size> values;
    __shared__ unsigned claimed;
    const int me = static_cast<int>(threadIdx.x);

    // Tiles are claimed by ticket, so each one waits only for tiles that are running or done.
    if (me == 0) claimed = atomicInc(counter, gridDim.x - 1);
    __syncthreads();
    const unsigned tile = claimed;
    const std::int64_t start = std::int64_t{tile} * tile_size;
    const int count = size - start < tile_size ? static_cast<int>(size - start) : tile_size;
    const auto first = static_cast<Index>(begin + start);

    T identity;
    reduction.init(body, identity);
    T added[items];
    for (int k = 0; k < items; ++k) {
      added[k] = identity;
      if (const int n = k * threads + me; n < count)
        call_on_gpu<Tag>(body, static_cast<Index>(first + n), added[k], false);
    }
    for (int k = 0; k < items; ++k) values[k * threads + me] = added[k];
    __syncthreads();

    scan_tile(&values[me * items], tile, identity,
              [&](T& a, const T& b) { reduction.join(body, a, b); });
    __syncthreads();

    for (int k = 0; k < items; ++k) {
      if (const int n = k * threads + me; n < count) {
        T value = values[n];
        call_on_gpu<Tag>(body, static_cast<Index>(first + n), value, true);
        if (n == count - 1) values[n] = value;
      }
    }
    const int last = count > 0 ? count - 1 : 0;
    if (tile + 1 == gridDim.x && me == last % threads) mail.send(reduction, values[last]);
  }

 private:
  /// Replaces this thread's `items` neighbouring values with their prefixes.
  template <class Join>
  WEFT_DEVICE void scan_tile(T* mine, unsigned tile, const T& identity, const Join& join) const {
    constexpr int warps = threads / warp_size;
    __shared__ Uninitialized<T, warps + 1> shared;  // The warps' totals, then the tile's prefix.

    T through_me = mine[0];
    for (int k = 1; k < items; ++k) join(through_me, mine[k]);
    warp_scan(through_me, join);
    const T before_me = shuffle(through_me, lane_id() - 1);
    if (lane_id() == warp_size - 1) shared[warp_id()] = through_me;
    __syncthreads();

    if (warp_id() == 0) {
      T total = shared[0];
      for (int w = 1; w < warps; ++w) join(total, shared[w]);
      const T prefix = look_back.prefix(tile, total, identity, join);
      if (lane_id() == 0) shared[warps] = prefix;
    }
    __syncthreads();

    T running = shared[warps];
    for (int w = 0; w < warp_id(); ++w) join(running, shared[w]);
    if (lane_id() > 0) join(running, before_me);
    for (int k = 0; k < items; ++k) {
      const T next = mine[k];
      mine[k] = running;
      join(running, next);
    }
  }
};

template <class Policy, class Body, class Reduction>
void gpu_scan(const Loop& loop, const Body& body, const Reduction& reduction) {
  using Work = ScanWork<Policy, Reduction>;
  Workspace workspace(activate(loop.executor));
  const std::int64_t size = loop.size();
  const unsigned tiles =
      checked_blocks(loop.label, size > 0 ? (size - 1) / Work::tile_size + 1 : 1);
  const Work work{{},
                  loop.begin[0],
                  size,
                  reduction,
                  {workspace, tiles},
                  workspace.counter(),
                  Mail(workspace, reduction)};
  launch_kernel(workspace.queue(), loop.label, {tiles, Work::threads}, body, work);
  // The last tile need not be the last to finish.
  if (reduction.delivers_on_host()) fence(loop.executor);
  work.mail.receive(workspace, reduction);
}

}  // namespace weft::detail
