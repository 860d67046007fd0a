// A stable merge sort for any comparator. Every thread writes an equal piece of each round's
// output, and finds its inputs by a binary search along the merge path.
#pragma once

#include <weft/base/min_max.hpp>
#include <weft/sort/steps.hpp>

namespace weft::detail::sorting {

inline constexpr std::int64_t insertion_run = 8;

/// One round: `from` holds sorted runs of `width` elements, and `to` gets runs of twice that.
template <class T, class Less>
struct Round {
  Elements<T> from, to;
  std::int64_t count, piece, width;
  mutable Less less;  // As in std::sort, its call need not be const.

  /// Writes [begin, end) of `out`, within one of its runs. Those of `in` hold `run`, a power of 2.
  WEFT_FUNCTION void merge(Elements<T> in, Elements<T> out, std::int64_t run, std::int64_t begin,
                           std::int64_t end) const {
    const std::int64_t first = begin & -(2 * run);
    const std::int64_t middle = weft::min(first + run, count),
                       last = weft::min(middle + run, count);
    // Whatever precedes `begin` in the output is [first, left) and [middle, middle + begin - left).
    std::int64_t left = weft::max(first, begin - (last - middle));
    for (std::int64_t limit = weft::min(begin, middle); left < limit;) {
      const std::int64_t guess = left + (limit - left) / 2;
      if (less(in[middle + begin - guess - 1], in[guess]))
        limit = guess;
      else
        left = guess + 1;
    }
    std::int64_t right = middle + begin - left;
    for (; begin < end && left < middle && right < last; ++begin) {
      // Arithmetic, since a branch here would be mispredicted half the time.
      const std::int64_t step = less(in[right], in[left]) ? 1 : 0;
      out[begin] = in[left + ((right - left) & -step)];
      right += step;
      left += 1 - step;
    }
    for (std::int64_t rest = left < middle ? left : right; begin < end;) out[begin++] = in[rest++];
  }

  WEFT_FUNCTION void operator()(std::int64_t i) const {
    merge(from, to, width, i * piece, weft::min((i + 1) * piece, count));
  }
};

/// Sorts each piece of `from` on one thread, with `to` as its scratch.
template <class T, class Less>
struct SortPieces {
  Round<T, Less> round;

  WEFT_FUNCTION void operator()(std::int64_t i) const {
    const Elements<T> items = round.from, spare = round.to;
    const std::int64_t begin = i * round.piece, end = weft::min(begin + round.piece, round.count);
    for (std::int64_t next = begin; next < end; ++next) {
      T item = items[next];
      std::int64_t hole = next;
      for (; hole % insertion_run > 0 && round.less(item, items[hole - 1]); --hole)
        items[hole] = items[hole - 1];
      items[hole] = item;
    }
    for (std::int64_t run = insertion_run; run < end - begin; run *= 4) {
      for (std::int64_t at = begin; at < end; at += 2 * run)
        round.merge(items, spare, run, at, weft::min(at + 2 * run, end));
      for (std::int64_t at = begin; at < end; at += 4 * run)
        round.merge(spare, items, 2 * run, at, weft::min(at + 4 * run, end));
    }
  }
};

/// Requires: is_plain<T>, or T is an Entry.
template <class Space, class T, class Less>
void merge_sort(const Space& space, Elements<T> items, std::int64_t count, const Less& less) {
  // Rounds come in pairs, to end where they began, so a piece is insertion_run times a power of 4.
  constexpr std::int64_t piece = runs_on_gpu<Space> ? insertion_run : 256 * insertion_run;
  const std::int64_t pieces = (count + piece - 1) / piece;
  const Scratch<T> scratch(space, count);
  const Elements<T> spare{scratch.data};
  sorting::for_each(space, pieces, SortPieces<T, Less>{{items, spare, count, piece, 0, less}});
  for (std::int64_t width = piece; width < count; width *= 4) {
    sorting::for_each(space, pieces, Round<T, Less>{items, spare, count, piece, width, less});
    sorting::for_each(space, pieces, Round<T, Less>{spare, items, count, piece, 2 * width, less});
  }
}

}  // namespace weft::detail::sorting
