// The five kernels on host threads: each takes a stretch of the repetitions, and all their slots.
#include "pattern/space_trial.hpp"

namespace bench::pattern {
namespace {

using Space = weft::DefaultHostExecutionSpace;

/// How many lists lie between a slot and its element.
enum Lists { None, One, Two };

template <Lists Depth>
Index offset_through(const Side& side, Index slot) {
  if constexpr (Depth == None) return slot;
  return side.list[Depth == Two ? side.inner[slot] : slot];
}

/// Reads the lists anew for each repetition, and stores every element.
template <Lists From, Lists To, bool Atomic>
struct Move {
  Work work;

  void operator()(Index worker, Word& checksum) const {
    // Copies, which no store can change, so that they stay in registers.
    const Side from = work.source, to = work.target;
    const Index slots = work.slots;
    const Index first = work.shares.first(worker), last = work.shares.first(worker + 1);
    const Word* in = from.data + first % from.rows * from.delta;
    Word* out = to.data + (To == None ? worker * work.shares.pitch : first * to.delta);
    const Word* const in_end = from.data + (From == None ? from.rows * slots : 0);
    Word* const out_begin = out;
    const Word* const out_end = out + (To == None ? to.rows * slots : 0);

    Word sum = 0;
    const auto move = [&](Index slot) {
      const Word value = in[offset_through<From>(from, slot)];
      Word* const element = out + offset_through<To>(to, slot);
      if constexpr (To == None) sum += value;
      if constexpr (Atomic) weft::atomic_exchange(element, value);
      if constexpr (!Atomic) weft::atomic_store(element, value);  // A plain store that may race.
    };
    for (Index r = first; r < last; ++r) {
      Index slot = 0;
      for (; slot + 4 <= slots; slot += 4) move(slot), move(slot + 1), move(slot + 2), move(slot + 3);
      for (; slot < slots; ++slot) move(slot);
      in += from.delta;
      out += to.delta;
      if (From == None && in == in_end) in = from.data;
      if (To == None && out == out_end) out = out_begin;
    }
    checksum += sum;
  }
};

class HostKernels {
 public:
  HostKernels(const Space& space, const Work& work)
      : work_(work), workers_(space, 0, work.shares.workers) {}

  void launch() const { sum_of_loads(); }

  Word sum_of_loads() const {
    if (work_.source.inner != nullptr) return run<Two, None>();
    if (work_.target.inner != nullptr) return run<None, Two>();
    if (work_.target.list == nullptr) return run<One, None>();
    if (work_.source.list == nullptr) return run<None, One>();
    return run<One, One>();
  }

 private:
  template <Lists From, Lists To>
  Word run() const {
    Word sum = 0;
    if (work_.atomic) {
      weft::parallel_reduce("pattern", workers_, Move<From, To, To != None>{work_}, sum);
    } else {
      weft::parallel_reduce("pattern", workers_, Move<From, To, false>{work_}, sum);
    }
    return sum;
  }

  Work work_;
  weft::RangePolicy<Space> workers_;
};

}  // namespace

std::unique_ptr<Trial> make_trial(const Pattern& pattern, [[maybe_unused]] std::optional<int> gpu,
                                  Index workers) {
#ifdef WEFT_ENABLE_GPU
  if (gpu) return make_gpu_trial(pattern, *gpu);
#endif
  return std::make_unique<SpaceTrial<Space, HostKernels>>(Space(), pattern, workers);
}

}  // namespace bench::pattern
