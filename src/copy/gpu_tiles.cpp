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

/// The widest word that divides the bits, and each address and stride of the plan but those given.
Index widest_word(const Plan& plan, Index bits, int but_to = -1, int but_from = -1) {
  bits |=
      Index{sizeof(Wide)} | reinterpret_cast<Index>(plan.to) | reinterpret_cast<Index>(plan.from);
  for (int d = 0; d < plan.rank; ++d) {
    bits |= (d != but_to ? plan.axis[d].to : 0) | (d != but_from ? plan.axis[d].from : 0);
  }
  return bits & -bits;
}

/// Describes the inside of a tile, and returns the cells of shared memory that it needs.
unsigned describe_tile(Job& job, const Plan& plan, const PerAxis<Index>& tile) {
  // Both orders start with the same axes, whose cells form `common`, up to `turn`.
  PerAxis<int> order = source_order(plan);
  int turn = 0;
  Index common = 1;
  for (; turn < plan.rank && order[turn] == turn; ++turn) common *= tile[turn];
  job.turns = turn < plan.rank && common * plan.run < long_row;
  if (!job.turns) std::iota(order.begin(), order.end(), 0);

  PerAxis<unsigned> slot_stride{};
  Index slots = 1;
  job.cells = 1;
  const auto tile_axis = [&](int d, Index stride) {
    return TileAxis{Divisor(tile[d]), static_cast<unsigned>(stride / plan.run), slot_stride[d]};
  };
  for (int k = 0; k < plan.rank; ++k) {
    const int d = order[k];
    // Neighbours in the destination lie an odd distance apart, and so in different banks.
    if (d == turn) slots = (slots / common | 1) * common;
    slot_stride[d] = static_cast<unsigned>(slots);
    slots *= tile[d];
    job.cells *= tile[d];
    if (tile[d] > 1) job.read[job.tile_rank++] = tile_axis(d, plan.axis[d].from);
  }
  for (int d = 0, k = 0; d < plan.rank; ++d) {
    if (tile[d] > 1) job.write[k++] = tile_axis(d, plan.axis[d].to);
  }
  return job.turns ? static_cast<unsigned>(slots) : 0;
}

/// Requires: the plan's run is one Word, and each of its indices stands for a cell.
template <class Word, int Side, int Count, int Blocks>
void launch_as(GpuQueue& queue, const Plan& plan, Job job) {
  const PerAxis<Index> tile = choose_tile(plan, {Index{Count} * block_threads, TUNE(4, 1)});
  Index tiles = 1;
  const PerAxis<int> order = source_order(plan);
  for (int k = 0; k < plan.rank; ++k) {
    const int d = TUNE(5, 1) == 1 ? k : order[k];
    const auto [extent, to, from] = plan.axis[d];
    const Index count = divide_up(extent, tile[d]);
    if (count == 1) continue;
    tiles *= count;
    if (tiles >= Divisor::limit) {
      for (const Plan& piece : cut(plan, plan.bytes() / 2))
        launch_as<Word, Side, Count, Blocks>(queue, piece, job);
      return;
    }
    job.grid[job.grid_rank++] = {Divisor(count), static_cast<unsigned>(tile[d]), extent - tile[d],
                                 to / plan.run, from / plan.run};
  }
  job.to = plan.to;
  job.from = plan.from;
  job.tiles = static_cast<unsigned>(tiles);
  const std::size_t shared_bytes = describe_tile(job, plan, tile) * sizeof(Cell<Word, Side>);
  const auto blocks = static_cast<unsigned>(std::min<Index>(
      tiles, std::max<Index>(Index{multiprocessors_of(queue)} * Blocks, tiles / TUNE(6, 4))));
  void* arguments[] = {&job};
  check_launch(
      queue,
      vendor::launch(reinterpret_cast<const void*>(move_tiles<Word, Side, Count, Blocks>),
                     dim3(blocks), dim3(block_threads), arguments, shared_bytes, stream_of(queue)),
      operation);
}

template <class Word, int Side = 1>
void launch(GpuQueue& queue, const Plan& plan, const Job& job) {
  constexpr int size = sizeof(Word) * Side;
#ifdef WEFT_TUNE
  if (TUNE(7, 1) == 2)
    return launch_as<Word, Side,
                     (size == 16  ? 2
                      : size == 8 ? 4
                                  : 8),
                     (size >= 8 ? 6 : 5)>(queue, plan, job);
  if (TUNE(7, 1) == 3) return launch_as<Word, Side, (size == 16 ? 8 : 16), 2>(queue, plan, job);
#endif
  launch_as<Word, Side,
            (size == 16  ? 4
             : size == 8 ? 8
                         : 16),
            (size >= 8 ? 4 : 3)>(queue, plan, job);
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
  for (Axis* axis : {&down, &along})
    *axis = {axis->extent / side, axis->to * side, axis->from * side};
  plan.run = word;
  (side == 4 ? launch<std::uint32_t, 4> : launch<std::uint32_t, 2>)(queue, plan, job);
  return true;
}

}  // namespace

void gpu_copy(Executor gpu, const Plan& plan) {
  GpuQueue& queue = activate(gpu);
  if (plan.rank == 0) {
    check_launch(queue, vendor::copy(plan.to, plan.from, plan.run, stream_of(queue)), operation);
  } else if (!launch_squares(queue, plan)) {
    launch_words(queue, plan, widest_word(plan, plan.run), {});
  }
}

void gpu_fill(Executor gpu, const Plan& plan, Pattern pattern) {
  GpuQueue& queue = activate(gpu);
  if (plan.rank == 0 && pattern.period == 1) {
    const int value = static_cast<int>(*pattern.bytes);
    return check_launch(queue, vendor::set_bytes(plan.to, value, plan.run, stream_of(queue)),
                        operation);
  }
  const Index word = widest_word(plan, plan.run);
  if (word % pattern.period != 0) {
    Workspace workspace(queue);
    pattern.bytes = static_cast<const std::byte*>(workspace.upload(pattern.bytes, pattern.period));
    return gpu_copy(gpu, broadcast(plan, pattern));
  }
  Job job{};
  for (Index at = 0; at < word; at += pattern.period) {
    std::memcpy(reinterpret_cast<std::byte*>(&job.pattern) + at, pattern.bytes, pattern.period);
  }
  launch_words(queue, broadcast(plan, {nullptr, plan.run}), word, job);
}

}  // namespace weft::detail::copy
