// Turns a plan into a launch: the widest word, a tile, and its layout in shared memory.
#include <algorithm>
#include <cstring>
#include <numeric>

#include "copy/gpu.hpp"
#include "copy/gpu_kernel.hpp"
#include "gpu/runtime.hpp"

namespace weft::detail::copy {
namespace {

constexpr const char* operation = "deep_copy";

/// A row of this many bytes is read at full speed in any order of rows.
constexpr Index long_row = 256;

/// The widest word that divides `bits` and the plan's addresses and strides. It leaves out the
/// destination's stride on axis `but_to`, and the source's on `but_from`.
Index widest_word(const Plan& plan, Index bits, int but_to = -1, int but_from = -1) {
  bits |=
      Index{sizeof(Wide)} | reinterpret_cast<Index>(plan.to) | reinterpret_cast<Index>(plan.from);
  for (int d = 0; d < plan.rank; ++d) {
    bits |= (d != but_to ? plan.axis[d].to : 0) | (d != but_from ? plan.axis[d].from : 0);
  }
  return bits & -bits;
}

/// Describes the inside of a tile, and returns the bytes of shared memory that it needs.
Index describe_tile(Job& job, const Plan& plan, const PerAxis<Index>& tile, Index cell_bytes) {
  // Both orders start with the same axes, whose cells form `common`, up to `turn`.
  PerAxis<int> order = source_order(plan);
  int turn = 0;
  Index common = 1;
  for (; turn < plan.rank && order[turn] == turn; ++turn) common *= tile[turn];
  job.turns = turn < plan.rank && common * plan.run < long_row;
  if (!job.turns) std::iota(order.begin(), order.end(), 0);

  PerAxis<unsigned> slot_stride{};
  const Index bank = std::max(common, 4 / cell_bytes);
  Index slots = 1;
  job.cells = 1;
  const auto tile_axis = [&](int d, Index stride) {
    return TileAxis{Divisor(tile[d]), static_cast<unsigned>(stride / plan.run), slot_stride[d]};
  };
  for (int k = 0; k < plan.rank; ++k) {
    const int d = order[k];
    // Neighbours in the destination lie an odd distance apart, and so in different banks.
    if (d == turn) slots = (divide_up(slots, bank) | 1) * bank;
    slot_stride[d] = static_cast<unsigned>(slots);
    slots *= tile[d];
    job.cells *= tile[d];
    if (tile[d] > 1) job.read[job.tile_rank++] = tile_axis(d, plan.axis[d].from);
  }
  for (int d = 0, k = 0; d < plan.rank; ++d) {
    if (tile[d] > 1) job.write[k++] = tile_axis(d, plan.axis[d].to);
  }
  return job.turns ? slots * cell_bytes : 0;
}

/// Requires: the plan's run is one Word, and each of its indices stands for a cell.
template <class Word, int Side = 1>
void launch(GpuQueue& queue, const Plan& plan, Job job) {
  constexpr Index cell_bytes = sizeof(Cell<Word, Side>);
  const PerAxis<Index> tile =
      choose_tile(plan, {Index{cells_per_thread<Cell<Word, Side>>} * block_threads});
  Index tiles = 1;
  for (int d = 0; d < plan.rank; ++d) {
    const auto [extent, to, from] = plan.axis[d];
    const Index count = divide_up(extent, tile[d]);
    if (count == 1) continue;
    tiles *= count;
    if (tiles >= Divisor::limit) {
      for (const Plan& piece : cut(plan, plan.bytes() / 2)) launch<Word, Side>(queue, piece, job);
      return;
    }
    job.grid[job.grid_rank++] = {Divisor(count), static_cast<unsigned>(tile[d]), extent - tile[d],
                                 to / plan.run, from / plan.run};
  }
  job.to = plan.to;
  job.from = plan.from;
  job.tiles = static_cast<unsigned>(tiles);
  const std::size_t shared_bytes = describe_tile(job, plan, tile, cell_bytes);
  // Short-lived blocks keep neighbouring tiles close in time, which memory rewards. A block takes
  // only as many as repay its set-up, whose cost rises with the rank.
  const Index repaying = divide_up(4 * std::max(job.tile_rank, 1), cell_bytes);
  const Index each = std::min(repaying, divide_up(tiles, 4 * Index{multiprocessors_of(queue)}));
  const auto blocks = static_cast<unsigned>(divide_up(tiles, each));
  void* arguments[] = {&job};
  check_launch(vendor::launch(reinterpret_cast<const void*>(move_tiles<Word, Side>), dim3(blocks),
                              dim3(block_threads), arguments, shared_bytes, stream_of(queue)),
               operation);
}

void launch_words(GpuQueue& queue, Plan plan, Index word, const Job& job) {
  plan.split_run(word);
  if (word == 1) return launch<std::uint8_t>(queue, plan, job);
  if (word == 2) return launch<std::uint16_t>(queue, plan, job);
  if (word == 4) return launch<std::uint32_t>(queue, plan, job);
  if (word == 8) return launch<std::uint64_t>(queue, plan, job);
  launch<Wide>(queue, plan, job);
}

/// Transposes elements of 1 or 2 bytes in squares whose rows are 4 bytes, if alignment allows.
bool launch_squares(GpuQueue& queue, Plan plan) {
  constexpr Index word = 4;
  const int across = source_order(plan)[0];
  Axis &down = plan.axis[0], &along = plan.axis[across];
  if (plan.run > 2 || across == 0 || down.to != plan.run || along.from != plan.run ||
      widest_word(plan, (down.extent | along.extent) * plan.run, 0, across) < word) {
    return false;
  }
  Job job{};
  job.to_step = along.to / word;
  job.from_step = down.from / word;
  const Index side = word / plan.run;
  for (Axis* axis : {&down, &along}) {
    *axis = {axis->extent / side, axis->to * side, axis->from * side};
  }
  plan.run = word;
  (side == 4 ? launch<std::uint32_t, 4> : launch<std::uint32_t, 2>)(queue, plan, job);
  return true;
}

}  // namespace

void gpu_copy(Executor gpu, const Plan& plan) {
  GpuQueue& queue = activate(gpu);
  if (plan.rank == 0) {
    check_launch(vendor::copy(plan.to, plan.from, plan.run, stream_of(queue)), operation);
  } else if (!launch_squares(queue, plan)) {
    launch_words(queue, plan, widest_word(plan, plan.run), {});
  }
}

void gpu_fill(Executor gpu, const Plan& plan, Pattern pattern) {
  GpuQueue& queue = activate(gpu);
  if (plan.rank == 0 && pattern.period == 1) {
    const int value = static_cast<int>(*pattern.bytes);
    return check_launch(vendor::set_bytes(plan.to, value, plan.run, stream_of(queue)), operation);
  }
  const Index word = widest_word(plan, plan.run);
  if (word % pattern.period != 0) {
    // The value may lie in pinned memory, which an upload would read after this call has returned.
    const std::vector<std::byte> value(pattern.bytes, pattern.bytes + pattern.period);
    Workspace workspace(queue);
    pattern.bytes = static_cast<const std::byte*>(workspace.upload(value.data(), pattern.period));
    return gpu_copy(gpu, broadcast(plan, pattern));
  }
  Job job{};
  for (Index at = 0; at < word; at += pattern.period) {
    std::memcpy(reinterpret_cast<std::byte*>(&job.pattern) + at, pattern.bytes, pattern.period);
  }
  launch_words(queue, broadcast(plan, {nullptr, plan.run}), word, job);
}

}  // namespace weft::detail::copy
