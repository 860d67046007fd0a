// Copies in which a GPU takes part: on one stream where one GPU reaches both sides, and otherwise
// piece by piece through pinned memory.
#include <algorithm>
#include <weft/space/allocation.hpp>

#include "copy/gpu.hpp"
#include "copy/host.hpp"
#include "gpu/runtime.hpp"
#include "host/topology.hpp"
#include "local_rank.hpp"
#include "pins.hpp"
#include "settings.hpp"

namespace weft::detail::copy {
namespace {

/// The pinned ring is small enough to stay in the host's last cache.
constexpr std::size_t slots = 3;
constexpr Index slot_bytes = 4'000'000;
/// Below this, the driver's own staging of ordinary memory is the quicker.
constexpr Index staged_bytes = Index{1} << 20;
/// So many host threads keep the ring as fast as a GPU moves pinned memory.
constexpr int threads_to_fill_link = 8;
/// What the ranks on a node may pin together, by default.
constexpr std::size_t pinned_share_of_memory = 8;

/// Has `gpu` do the work at the place of `order` in time.
template <class Work>
void in_place_of(Executor order, Executor gpu, const Work& work) {
  if (is_gpu(order) && gpu.queue == order.queue) return work();
  if (is_gpu(order)) fence(order);
  work();
  fence(gpu);
}

/// Does a contiguous copy by DMA if its side in ordinary host memory is pinned, or is worth
/// pinning.
bool copy_if_pinned(Executor order, Executor gpu, Executor host, const Plan& plan,
                    const void* host_side) {
  if (plan.rank > 0) return false;
  static const std::size_t share = host_bytes() / pinned_share_of_memory / local_rank().size;
  const bool gains =
      plan.run >= staged_bytes && concurrency(host) < threads_to_fill_link && !is_recording_graph();
  const std::size_t bound = gains ? settings().pin_bytes.value_or(share) : 0;
  const GpuQueue& queue = activate(gpu);
  if (!gpu_pins().pin_for_copy(host_side, plan.run, device_of(queue), bound)) return false;
  in_place_of(order, gpu, [&] { gpu_copy(gpu, plan); });
  // As before it was pinned, the host's side is free on return.
  if (!vendor::is_capturing(stream_of(queue))) fence(gpu);
  return true;
}

/// A single run as a row of words, if it is aligned, so that a kernel moves it. While the host's
/// threads are busy with the same memory, a kernel keeps its pace better than DMA.
Plan as_words(Plan plan) {
  constexpr Index word = 8;
  const Index bits = bytes_into_line(plan.to) | bytes_into_line(plan.from) | plan.run;
  if (plan.rank == 0 && bits % word == 0) plan.split_run(word);
  return plan;
}

/// One side of a staged copy: the host's threads, whose work is done when it returns, or a GPU.
class Mover {
 public:
  explicit Mover(Executor executor) : executor_(executor) {}
  Mover(const Mover&) = delete;
  Mover& operator=(const Mover&) = delete;
  ~Mover() {
    for (const vendor::Event event : done_)
      if (event != nullptr) (void)vendor::destroy_event(event);
  }

  void start(std::size_t slot, Plan part, Stores stores) {
    part.simplify();
    if (!is_gpu(executor_)) return host_copy(executor_, part, stores);
    gpu_copy(executor_, as_words(part));
    if (done_[slot] == nullptr) check(vendor::create_event(&done_[slot]), "deep_copy");
    check(vendor::record_event(done_[slot], stream_of(activate(executor_))), "deep_copy");
  }

  void finish(std::size_t slot) const {
    if (done_[slot] != nullptr) check(vendor::wait_for_event(done_[slot]), "deep_copy");
  }

 private:
  Executor executor_;
  vendor::Event done_[slots] = {};
};

/// The reader packs pieces into a ring of pinned slots, and the writer unpacks them. Pieces lie
/// there in the host's order, so that a transposition falls to the GPU.
void stage(Executor to, Executor from, Plan plan) {
  if (!is_gpu(from)) {
    const Plan by_destination = plan;
    const PerAxis<int> order = source_order(plan);
    for (int k = 0; k < plan.rank; ++k) plan.axis[k] = by_destination.axis[order[k]];
  }
  // One side idles during the first and the last piece, and each piece costs a wait.
  const Index piece_bytes =
      std::clamp(plan.bytes() / 8 / line_bytes * line_bytes, staged_bytes, slot_bytes);
  const std::vector<Plan> pieces = cut(plan, piece_bytes);
  const Shared buffer = allocate(Memory::Pinned, is_gpu(to) ? to : from,
                                 "deep_copy's staging buffer", slots, slot_bytes);
  const auto detour = [&](std::size_t piece) {
    return through(static_cast<std::byte*>(allocation_of(buffer).data) + piece % slots * slot_bytes,
                   pieces[piece]);
  };

  Mover reader(from), writer(to);
  const std::size_t lead = is_gpu(from) ? slots - 1 : 0;
  for (std::size_t read = 0; read < pieces.size() + lead; ++read) {
    if (read < pieces.size()) {
      writer.finish(read % slots);
      reader.start(read % slots, detour(read).in, Stores::Cached);
    }
    if (read < lead) continue;
    const std::size_t written = read - lead;
    reader.finish(written % slots);
    writer.start(written % slots, detour(written).out, stores_for(2 * plan.bytes()));
  }
  fence(to);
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
    if (copy_if_pinned(order, gpu, host, plan, to == Memory::Host ? plan.to : plan.from)) return;
    // A lone thread empties the ring more slowly than the driver does its own.
    const bool lone = to == Memory::Host && concurrency(host) == 1;
    direct = plan.rank == 0 && (plan.run < staged_bytes || lone);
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
