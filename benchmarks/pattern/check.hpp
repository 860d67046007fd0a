// Checks the whole result of a pattern, on the device, straight from the definition.
#pragma once

#include <weft/weft.hpp>

#include "framework/text.hpp"
#include "pattern/pattern.hpp"
#include "pattern/side.hpp"

namespace bench::pattern {

/// Calls `wrong(row, slot)` all over a box, and returns the first point at which it is true, as
/// row * slots + slot; or -1.
template <class Test>
struct FirstFault {
  Test wrong;
  Index slots;

  WEFT_FUNCTION void operator()(Index row, Index slot, Index& first) const {
    if (wrong(row, slot) && row * slots + slot < first) first = row * slots + slot;
  }

  template <class Space>
  Index search(const Space& space, Index rows) const {
    using Order = weft::Rank<2, weft::Iterate::Right, weft::Iterate::Right>;
    const weft::MDRangePolicy<Space, Order> box(space, {Index{0}, Index{0}}, {rows, slots});
    Index first = 0;
    weft::parallel_reduce("check", box, *this, weft::Min<Index>(first));
    return first < rows * slots ? first : -1;
  }
};

/// The dense rows of all workers, each of which must hold the last repetition that used it.
struct WrongInDense {
  Side source, dense;
  Shares shares;

  WEFT_FUNCTION bool operator()(Index any_row, Index slot) const {
    const Index worker = any_row / dense.rows, row = any_row % dense.rows;
    const Index first = shares.first(worker), later = shares.first(worker + 1) - first - 1 - row;
    const Word found = dense.data[worker * shares.pitch + row * dense.delta + slot];
    if (later < 0) return found != unwritten;
    return found != value_at(source.position(first + row + later / dense.rows * dense.rows, slot));
  }
};

/// Where scatters overlap, any of their values may last. So each scatter marks its element if it
/// finds its own value there, and is at fault only if nothing was written.
struct MarkOwn {
  static constexpr Word mark = ~Word{0};
  Side source, target;

  WEFT_FUNCTION bool operator()(Index r, Index slot) const {
    Word* const element = target.data + target.position(r, slot);
    const Word found = weft::atomic_load(element);
    if (found == value_at(source.position(r, slot))) weft::atomic_store(element, mark);
    return found == unwritten;
  }
};

/// After MarkOwn: an element that was written, but with no value of a scatter to it.
struct Unmarked {
  const Word* data;

  WEFT_FUNCTION bool operator()(Index, Index i) const {
    return data[i] != unwritten && data[i] != MarkOwn::mark;
  }
};

/// The sum of all that a gather loads, in closed form, since value_at is linear.
inline Word checksum_of(const Pattern& pattern) {
  const auto n = static_cast<Word>(pattern.count);
  const Word shifts = n % 2 == 0 ? n / 2 * (n - 1) : (n - 1) / 2 * n;
  Word sum = 0;
  for (Index slot = 0; slot < pattern.slots(); ++slot) {
    sum += n * value_at(pattern.source.offset(slot)) + shifts * pattern.source.delta * value_at(0);
  }
  return sum;
}

template <class... Parts>
[[noreturn]] void fail_check(const Pattern& pattern, const Parts&... parts) {
  fail("pattern: ", name_of(pattern.kernel), " gave a wrong result: ", parts...);
}

template <class Space>
void check_dense_rows(const Space& space, const Pattern& pattern, const WrongInDense& test) {
  const Index slots = pattern.slots(), rows = test.shares.workers * test.dense.rows;
  if (const Index at = FirstFault<WrongInDense>{test, slots}.search(space, rows); at >= 0) {
    fail_check(pattern, "slot ", at % slots, " of dense row ", at / slots, " holds another value");
  }
}

template <class Space>
void check_scatter(const Space& space, const Pattern& pattern, const MarkOwn& test, Index size) {
  // If the target stands still, the repetitions after a round of the source's rows add nothing.
  const Index slots = pattern.slots(),
              rows = pattern.target.delta == 0 ? test.source.rows : pattern.count;
  if (const Index at = FirstFault<MarkOwn>{test, slots}.search(space, rows); at >= 0) {
    fail_check(pattern, "slot ", at % slots, " of repetition ", at / slots, " was never written");
  }
  if (const Index at = FirstFault<Unmarked>{{test.target.data}, size}.search(space, 1); at >= 0) {
    fail_check(pattern, "element ", at, " holds a value that no scatter sends there");
  }
}

}  // namespace bench::pattern
