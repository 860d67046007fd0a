// The five kernels on a GPU. Neighbouring threads take neighbouring slots. Each either moves one
// element, or keeps its slot for several repetitions, so that it has several loads in flight.
#include <array>
#include <bit>
#include <numeric>
#include <weft/backend/gpu/divisor.hpp>

#include "pattern/space_trial.hpp"

namespace bench::pattern {
namespace {

using Space = weft::DefaultExecutionSpace;

constexpr int block = 256;

/// The most elements of a thread, by shape. On an H100, gathers from the cache are fastest with
/// many, and scatters that overlap or have wide strides with 1.
constexpr std::array<Index, 3> most_steps = {1, 4, 16};

/// A band of threads takes 2^shift repetitions abreast, and moves on by so many, `steps` times.
struct Bands {
  weft::detail::Divisor slots;
  int shift = 0, steps = 1;
  unsigned threads = 0;  ///< Of all bands.

  Bands(const Space& space, const Work& work, Index most) : slots(work.slots) {
    constexpr Index waves = 4;
    const Index count = work.shares.count, elements = count * work.slots;
    while ((work.slots << shift) < block) ++shift;
    const Index filling = std::clamp<Index>(elements / (waves * space.concurrency()), 1, most);
    // The second term keeps the threads below the Divisor's limit.
    steps = static_cast<int>(std::max<Index>(std::bit_floor<Word>(filling), (elements >> 30) + 1));
    threads =
        static_cast<unsigned>(((count - 1) / (Index{steps} << shift) + 1) * work.slots << shift);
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

/// Where a gather's loads go, so that the compiler cannot drop them.
struct Checksum {
  static constexpr unsigned parts = 4096;  ///< So that threads seldom queue at one.
  Word* sums;
  Word least;  ///< What is smaller is not added: all but the largest Word, in a timed launch.

  WEFT_DEVICE void add(unsigned thread, Word sum) const {
    if (sum >= least) weft::atomic_add(sums + thread % parts, sum);
  }
};

template <Way How>
WEFT_DEVICE void store(Word* element, Word value) {
  if constexpr (How == Way::Exchange) weft::atomic_exchange(element, value);
  if constexpr (How != Way::Exchange) *element = value;
}

/// Teams, since a range would give each thread of so light a body several points.
using Teams = weft::TeamPolicy<Space, weft::LaunchBounds<block>>;

/// One element a thread, of the repetitions from `first` on.
template <Way How>
struct MoveOne {
  Side source, target;
  weft::detail::Divisor slots;
  unsigned threads;
  Index first, count;
  Checksum checksum;

  WEFT_DEVICE void operator()(const Teams::member_type& team) const {
    const auto thread = static_cast<unsigned>(team.league_rank() * block + team.team_rank());
    if (thread >= threads) return;
    unsigned row = thread;
    const Index slot = slots.take_digit(row), r = first + row;
    if constexpr (How == Way::Gather) {
      const Word value = source.data[source.offset(slot) + r * source.delta];
      if (r >= count - target.rows) target.data[target.position(r, slot)] = value;
      checksum.add(thread, value);
    } else {
      const Word value = source.data[source.position(r, slot)];
      store<How>(target.data + target.offset(slot) + r * target.delta, value);
    }
  }
};

template <Way How>
struct MoveSeveral {
  Side source, target;
  Index count;
  Bands bands;
  Cursor::Strides reads, writes;
  Checksum checksum;

  MoveSeveral(const Work& work, const Bands& plan, Checksum sums)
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
      // Stores that a later repetition replaces would race with it, and queue at the same few
      // lines.
      const int unstored = bands.steps_before(count - target.rows, r);
      const Index offset = source.offset(slot) + r * source.delta;
      for (int k = 0; k < unstored; ++k) sum += source.data[offset + k * reads.step];
      left -= unstored;
      r += Index{unstored} << bands.shift;
    }
    if (left > 0) sum += move(r, slot, left);
    if constexpr (How == Way::Gather) checksum.add(thread, sum);
  }

  WEFT_DEVICE Word move(Index r, Index slot, int left) const {
    Cursor from(source, reads, r, slot), to(target, writes, r, slot);
    Word sum = 0;
    const auto put = [&](Word value) {
      sum += value;
      store<How>(to.next(), value);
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
  static constexpr int shapes = most_steps.size();

  GpuKernels(const Space& space, const Work& work, int shape)
      : space_(space), work_(work), bands_(space, work, most_steps.at(shape)), one_(shape == 0) {}

  void launch() const {
    if (work_.target.list == nullptr) return run<Way::Gather>();
    if (work_.atomic) return run<Way::Exchange>();
    run<Way::Store>();
  }

  Word sum_of_loads() const {
    weft::deep_copy(space_, sums_, 0);
    run<Way::Gather>(0);
    const auto sums = weft::create_mirror_view_and_copy(weft::HostSpace(), sums_);
    return std::accumulate(sums.data(), sums.data() + sums.size(), Word{0});
  }

 private:
  template <Way How>
  void run(Word least_sum = ~Word{0}) const {
    const Checksum checksum{sums_.data(), least_sum};
    if (!one_) {
      const weft::RangePolicy<Space, weft::IndexType<unsigned>> all(space_, 0, bands_.threads);
      return weft::parallel_for("pattern", all, MoveSeveral<How>(work_, bands_, checksum));
    }
    const Index count = work_.shares.count, most = weft::detail::Divisor::limit / 2 / work_.slots;
    for (Index first = 0; first < count; first += most) {
      const auto threads = static_cast<unsigned>(std::min(most, count - first) * work_.slots);
      weft::parallel_for(
          "pattern", Teams(space_, static_cast<int>((threads - 1) / block + 1), block),
          MoveOne<How>{work_.source, work_.target, bands_.slots, threads, first, count, checksum});
    }
  }

  Space space_;
  Work work_;
  Bands bands_;
  bool one_;
  weft::View<Word*, Space> sums_{weft::view_alloc(space_, "sums"), Checksum::parts};
};

}  // namespace

std::unique_ptr<Trial> make_gpu_trial(const Pattern& pattern, int id) {
  return std::make_unique<SpaceTrial<Space, GpuKernels>>(Space::on_device(id), pattern, 1);
}

}  // namespace bench::pattern
