// The five kernels on host threads: each takes a stretch of the repetitions, and all their slots.
#include <cstring>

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

/// One store in place of two, since a gather from the cache is bound by its stores.
void store_pair(Word* to, Word first, Word second) {
  using Pair [[gnu::vector_size(2 * sizeof(Word))]] = Word;
  const Pair pair = {first, second};
  std::memcpy(to, &pair, sizeof pair);
}

/// Sum stores too, and adds up all that it loads.
enum class Way { Store, Exchange, Sum };

/// Reads the lists anew for each repetition, and stores every element.
template <Lists From, Lists To, Way How>
struct Move {
  Work work;

  void operator()(Index worker) const { take_share(worker); }
  void operator()(Index worker, Word& checksum) const { checksum += take_share(worker); }

  Word take_share(Index worker) const {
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
    const auto get = [&](Index slot) { return in[offset_through<From>(from, slot)]; };
    const auto put = [&](Index slot, Word value) {
      Word* const element = out + offset_through<To>(to, slot);
      if constexpr (How == Way::Sum) sum += value;
      if constexpr (How == Way::Exchange) weft::atomic_exchange(element, value);
      if constexpr (How != Way::Exchange) weft::atomic_store(element, value);  // Plain; may race.
    };
    for (Index r = first; r < last; ++r) {
      Index slot = 0;
      for (; slot + 4 <= slots; slot += 4) {
        const Word a = get(slot), b = get(slot + 1), c = get(slot + 2), d = get(slot + 3);
        if constexpr (To == None) {
          store_pair(out + slot, a, b), store_pair(out + slot + 2, c, d);
          if constexpr (How == Way::Sum) sum += a + b + c + d;
        } else {
          put(slot, a), put(slot + 1, b), put(slot + 2, c), put(slot + 3, d);
        }
      }
      for (; slot < slots; ++slot) put(slot, get(slot));
      in += from.delta;
      out += to.delta;
      if (From == None && in == in_end) in = from.data;
      if (To == None && out == out_end) out = out_begin;
    }
    return sum;
  }
};

class HostKernels {
 public:
  static constexpr int shapes = 1;

  HostKernels(const Space& space, const Work& work, int /*shape*/)
      : work_(work), workers_(space, 0, work.shares.workers) {}

  void launch() const {
    if (work_.target.list == nullptr) {
      gather<Way::Store>();
    } else if (work_.atomic) {
      scatter<Way::Exchange>();
    } else {
      scatter<Way::Store>();
    }
  }

  Word sum_of_loads() const { return gather<Way::Sum>(); }

 private:
  template <Way How>
  Word gather() const {
    return work_.source.inner != nullptr ? run<Two, None, How>() : run<One, None, How>();
  }

  template <Way How>
  Word scatter() const {
    if (work_.source.list != nullptr) return run<One, One, How>();
    return work_.target.inner != nullptr ? run<None, Two, How>() : run<None, One, How>();
  }

  template <Lists From, Lists To, Way How>
  Word run() const {
    Word sum = 0;
    const Move<From, To, How> move{work_};
    if constexpr (How == Way::Sum) weft::parallel_reduce("pattern", workers_, move, sum);
    if constexpr (How != Way::Sum) weft::parallel_for("pattern", workers_, move);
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
