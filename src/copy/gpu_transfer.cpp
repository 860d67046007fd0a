// Copies in which a GPU takes part: on one stream where one GPU reaches both sides, and otherwise
// piece by piece through pinned memory.
#include <algorithm>
#include <weft/space/allocation.hpp>

#include "copy/gpu.hpp"
#include "copy/host.hpp"
#include "gpu/runtime.hpp"

namespace weft::detail::copy {
namespace {

/// One of the two halves of the pinned buffer.
constexpr Index slot_bytes = 8'000'000;
/// Below this, the driver's own staging of ordinary memory is the quicker.
constexpr Index staged_bytes = Index{1} << 20;

bool is_gpu(Executor executor) { return executor.backend == Backend::Gpu; }

/// Has `gpu` do the work at the place of `order` in time.
template <class Work>
void in_place_of(Executor order, Executor gpu, const Work& work) {
  if (is_gpu(order) && gpu.queue == order.queue) return work();
  if (is_gpu(order)) fence(order);
  work();
  fence(gpu);
}

/// A single run as a row of words, if it is aligned, so that a kernel moves it.
Plan as_words(Plan plan) {
  constexpr Index word = 8;
  const Index bits = bytes_into_line(plan.to) | bytes_into_line(plan.from) | plan.run;
  if (plan.rank == 0 && bits % word == 0) plan.split_run(word);
  return plan;
}

/// The reader packs one piece into pinned memory while the writer unpacks the one before. Pieces
/// lie there in the host's order, so that a transposition falls to the GPU.
void stage(Executor writer, Executor reader, Plan plan) {
  if (!is_gpu(reader)) {
    const Plan by_destination = plan;
    const PerAxis<int> order = source_order(plan);
    for (int k = 0; k < plan.rank; ++k) plan.axis[k] = by_destination.axis[order[k]];
  }
  // One side idles during the first and the last piece, and each piece costs a wait.
  const Index piece_bytes =
      std::clamp(plan.bytes() / 8 / line_bytes * line_bytes, staged_bytes, slot_bytes);
  const std::vector<Plan> pieces = cut(plan, piece_bytes);
  // A GPU is slow to read what a core's own cache holds, so small pieces are streamed. A long
  // transfer is short of host bandwidth instead, and there a kernel keeps its pace better than DMA.
  const bool is_long = piece_bytes == slot_bytes;
  const Stores packing = is_long ? Stores::Cached : Stores::Streaming;
  const Shared buffer = allocate(Memory::Pinned, is_gpu(writer) ? writer : reader,
                                 "deep_copy's staging buffer", 2, slot_bytes);
  const auto start = [&](Executor side, std::size_t piece, Plan Detour::*half) {
    if (piece >= pieces.size()) return;
    auto* const slot = static_cast<std::byte*>(allocation_of(buffer).data) + piece % 2 * slot_bytes;
    Plan part = through(slot, pieces[piece]).*half;
    part.simplify();
    if (is_gpu(side)) return gpu_copy(side, is_long ? as_words(part) : part);
    host_copy(side, part, half == &Detour::in ? packing : stores_for(2 * plan.bytes()));
  };
  for (std::size_t piece = 0; piece <= pieces.size(); ++piece) {
    // A GPU starts first, since the host's part returns only when done.
    if (is_gpu(reader)) start(reader, piece, &Detour::in);
    if (piece > 0) start(writer, piece - 1, &Detour::out);
    if (!is_gpu(reader)) start(reader, piece, &Detour::in);
    if (is_gpu(reader)) fence(reader);
    if (is_gpu(writer)) fence(writer);
  }
}

}  // namespace

Executor gpu_for(Executor order, Memory memory, const void* pointer) {
  if (is_gpu(order) && memory != Memory::Device) return order;
  const Executor near = executor_near(pointer);
  return is_gpu(order) && device_of(activate(near)) == device_of(activate(order)) ? order : near;
}

void transfer(Executor order, const Plan& plan, Memory to, Memory from) {
  // Device memory ties the copy to its GPU; failing that, managed memory suggests one.
  const bool at_source = to != Memory::Device && (from == Memory::Device || to == Memory::Pinned);
  const Executor gpu = at_source ? gpu_for(order, from, plan.from) : gpu_for(order, to, plan.to);
  const Executor host = is_gpu(order) ? default_host : order;

  Executor writer = to == Memory::Host ? host : gpu, reader = from == Memory::Host ? host : gpu;
  bool direct = is_gpu(writer) && is_gpu(reader);
  if (!direct) {
    direct = plan.rank == 0 && plan.run < staged_bytes;
  } else if (to == from && to == Memory::Device && plan.rank > 0) {
    reader = gpu_for(gpu, from, plan.from);
    direct = reader.queue == gpu.queue;
  }
  if (direct) return in_place_of(order, gpu, [&] { gpu_copy(gpu, plan); });
  if (is_gpu(order)) fence(order);
  stage(writer, reader, plan);
}

void transfer(Executor order, const Plan& plan, Memory to, Pattern pattern) {
  const Executor gpu = gpu_for(order, to, plan.to);
  in_place_of(order, gpu, [&] { gpu_fill(gpu, plan, pattern); });
}

}  // namespace weft::detail::copy
