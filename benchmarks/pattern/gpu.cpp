// The five kernels on a GPU. Neighbouring threads take neighbouring slots, and each keeps its slot
// for several repetitions, so that it has several loads in flight.
#include <bit>
#include <weft/backend/gpu/divisor.hpp>

#include "pattern/space_trial.hpp"

namespace bench::pattern {
namespace {

using Space = weft::DefaultExecutionSpace;

/// A band of threads takes 2^shift repetitions abreast, and moves on by so many, `steps` times.
struct Bands {
  weft::detail::Divisor slots;
  int shift = 0, steps = 1;
  unsigned threads = 0;  ///< Of all bands.

  Bands(const Space& space, const Work& work) : slots(work.slots) {
    constexpr Index block = 256, waves = 4, most_steps = 16;
    const Index count = work.shares.count, elements = count * work.slots;
    while ((work.slots << shift) < block) ++shift;
    const Index filling = std::clamp<Index>(elements / (waves * space.concurrency()), 1, most_steps);
    // The second term keeps the threads below the Divisor's limit.
    steps = static_cast<int>(std::max<Index>(std::bit_floor<Word>(filling), (elements >> 30) + 1));
    threads = static_cast<unsigned>(((count - 1) / (Index{steps} << shift) + 1) * work.slots << shift);
  }

  /// How many of a thread's repetitions, which start at `first`, lie before `end`.
  WEFT_DEVICE int steps_before(Index end, Index first) const {
    const Index room = end > first ? ((end - first - 1) >> shift) + 1 : 0;
    return room < steps ? static_cast<int>(room) : steps;
  }
};

/// One side's elements in one slot, as a thread comes to them.
class Cursor {
 public:
  /// From one of a thread's elements to the next, and back by all rows of a dense side.
  struct Strides {
    Index step, back;

    Strides(const Side& side, int shift)
        : step((Index{1} << shift) % side.rows * side.delta), back(side.rows * side.delta) {}
  };

  WEFT_DEVICE Cursor(const Side& side, const Strides& strides, Index r, Index slot)
      : strides_(strides) {
    data_ = side.data + side.offset(slot);
    at_ = side.delta * side.row(r);
  }

  WEFT_DEVICE Word* next() {
    Word* const element = data_ + at_;
    at_ += strides_.step;
    if (at_ >= strides_.back) at_ -= strides_.back;
    return element;
  }

 private:
  Word* data_;
  Index at_;
  Strides strides_;
};

enum class Way { Gather, Store, Exchange };

template <Way How>
struct Move {
  Side source, target;
  Index count;
  Bands bands;
  Cursor::Strides reads, writes;
  Word* checksum;
  /// A thread's sum counts from this value on. The compiler cannot know that it is mostly the
  /// largest, so every load stays.
  Word least_sum = ~Word{0};

  Move(const Work& work, const Bands& plan, Word* sums)
      : source(work.source),
        target(work.target),
        count(work.shares.count),
        bands(plan),
        reads(source, plan.shift),
        writes(target, plan.shift),
        checksum(sums) {}

  WEFT_DEVICE void operator()(unsigned thread) const {
    const Index slot = bands.slots.take_digit(thread);
    const Index band = thread >> bands.shift, lane = thread - (band << bands.shift);
    Index r = (band * bands.steps << bands.shift) + lane;
    int left = bands.steps_before(count, r);

    Word sum = 0;
    if constexpr (How == Way::Gather) {
      // Stores that a later repetition replaces would race with it, and queue at the same few lines.
      const int unstored = bands.steps_before(count - target.rows, r);
      const Index offset = source.offset(slot) + r * source.delta;
      for (int k = 0; k < unstored; ++k) sum += source.data[offset + k * reads.step];
      left -= unstored;
      r += Index{unstored} << bands.shift;
    }
    if (left > 0) sum += move(r, slot, left);
    if (How == Way::Gather && sum >= least_sum) weft::atomic_add(checksum, sum);
  }

  WEFT_DEVICE Word move(Index r, Index slot, int left) const {
    Cursor from(source, reads, r, slot), to(target, writes, r, slot);
    Word sum = 0;
    const auto put = [&](Word value) {
      sum += value;
      if constexpr (How == Way::Exchange) weft::atomic_exchange(to.next(), value);
      if constexpr (How != Way::Exchange) *to.next() = value;
    };
    constexpr int batch = 4;
#pragma unroll 1
    for (; left >= batch; left -= batch) {
      Word values[batch];
      for (Word& value : values) value = *from.next();
      for (const Word value : values) put(value);
    }
#pragma unroll 1
    for (; left > 0; --left) put(*from.next());
    return sum;
  }
};

class GpuKernels {
 public:
  GpuKernels(const Space& space, const Work& work)
      : work_(work), bands_(space, work), threads_(space, 0, bands_.threads) {}

  void launch() const {
    if (work_.target.list == nullptr) return run(Move<Way::Gather>(work_, bands_, sum_.data()));
    if (work_.atomic) return run(Move<Way::Exchange>(work_, bands_, nullptr));
    run(Move<Way::Store>(work_, bands_, nullptr));
  }

  Word sum_of_loads() const {
    Move<Way::Gather> move(work_, bands_, sum_.data());
    move.least_sum = 0;
    weft::deep_copy(threads_.space(), sum_, 0);
    run(move);
    Word sum = 0;
    weft::deep_copy(sum, sum_);
    return sum;
  }

 private:
  template <class Body>
  void run(const Body& body) const {
    weft::parallel_for("pattern", threads_, body);
  }

  Work work_;
  Bands bands_;
  weft::RangePolicy<Space, weft::IndexType<unsigned>> threads_;
  weft::View<Word, Space> sum_{weft::view_alloc(threads_.space(), "sum")};
};

}  // namespace

std::unique_ptr<Trial> make_gpu_trial(const Pattern& pattern, int id) {
  return std::make_unique<SpaceTrial<Space, GpuKernels>>(Space::on_device(id), pattern, 1);
}

}  // namespace bench::pattern
