// The kernel of a reduction whose value is an array of run-time length. Each thread has a row of
// global memory, and the rows join in a fixed tree.
#pragma once

#include <weft/backend/gpu/last_block.hpp>
#include <weft/backend/gpu/launch.hpp>
#include <weft/policy/reduction.hpp>

namespace weft::detail {

template <class Policy, class Walk, class Reduction>
struct ArrayReduceWork : Walk {
  using T = typename Reduction::element_type;
  Reduction reduction;
  T* rows;
  unsigned* counter;

  template <class Body>
  WEFT_DEVICE void operator()(const Body& body) const {
    const std::size_t count = reduction.count, block_pitch = count * blockDim.x;
    T* const row = rows + blockIdx.x * block_pitch + threadIdx.x * count;
    // A short array accumulates in local memory, where a warp's accesses coalesce.
    constexpr std::size_t most_local = sizeof(T) < 256 ? 256 / sizeof(T) : 1;
    T local[most_local];
    T* value = count <= most_local ? local : row;
    reduction.init(body, value);
    this->template for_each<Body, typename Reduction::Arguments>(
        [&](auto&&... index) { call_on_gpu<typename Policy::work_tag>(body, index..., value); });
    if (!this->contributes()) reduction.init(body, value);
    if (value != row)
      for (std::size_t n = 0; n < count; ++n) row[n] = value[n];

    join_rows(body, rows + blockIdx.x * block_pitch, blockDim.x, count);
    if (!is_last_block(counter)) return;
    join_rows(body, rows, gridDim.x, block_pitch);
    if (threadIdx.x == 0) reduction.final(body, rows);
  }

 private:
  /// The whole block calls it. Ensures: for thread 0, the first row holds the join of all.
  template <class Body>
  WEFT_DEVICE void join_rows(const Body& body, T* first, unsigned count, std::size_t pitch) const {
    for (; count > 1; count -= count / 2) {
      __syncthreads();
      for (unsigned n = threadIdx.x; n < count / 2; n += blockDim.x)
        reduction.join(body, first + n * pitch, first + (count - count / 2 + n) * pitch);
    }
  }
};

template <class Policy, class Walk, class Body, class T, class Tag>
void launch_reduction(Workspace& workspace, const char* label, const Walk& walk, Grid grid,
                      const Body& body, const ByElements<T, Tag>& reduction) {
  // Long arrays get fewer blocks, so that their rows stay within this.
  constexpr std::size_t most_bytes = 128 << 20;
  const std::size_t block_bytes = grid.threads * reduction.count * sizeof(T);
  if (grid.blocks * block_bytes > most_bytes)
    grid.blocks = static_cast<unsigned>(most_bytes / block_bytes);
  if (grid.blocks == 0) grid.blocks = 1;

  const Executor order{Backend::Gpu, 0, &workspace.queue()};
  Shared own_rows;
  if (block_bytes > most_bytes) own_rows = allocate(Memory::Device, order, label, block_bytes, 1);
  void* const rows = block_bytes > most_bytes ? allocation_of(own_rows).data
                                              : workspace.buffer(grid.blocks * block_bytes);
  launch_kernel(workspace.queue(), label, grid, body,
                ArrayReduceWork<Policy, Walk, ByElements<T, Tag>>{
                    walk, reduction, static_cast<T*>(rows), workspace.counter()});
  deliver_array(order, *reduction.result, rows);
}

}  // namespace weft::detail
