// The algorithms that give elements new places, or leave some out.
#pragma once

#include <weft/std_algorithms/modify.hpp>
#include <weft/std_algorithms/where.hpp>

namespace weft::detail::standard {

struct Swap {
  template <class T>
  WEFT_FUNCTION void operator()(T& a, T& b) const {
    weft::swap_values(a, b);
  }
};

WEFT_FUNCTION auto swap_ranges(const auto& where, auto a, auto b) {
  standard::require_room(where, b, a.size);
  where.each(a.size, standard::map(Swap(), a.first, b.first));
  return b.first + a.size;
}

WEFT_FUNCTION void turn_round(const auto& where, auto first, Index n) {
  where.each(n / 2, standard::map(Swap(), first, standard::backwards(first, n)));
}
WEFT_FUNCTION void reverse(const auto& where, auto in) {
  standard::turn_round(where, in.first, in.size);
}

WEFT_FUNCTION void require_position(const auto& where, const auto& in, Index at) {
  standard::require(0 <= at && at <= in.size, where, Fault::NoPosition, in, at);
}

/// Three reversals need no spare memory, and move no more than a copy there and back.
WEFT_FUNCTION auto rotate(const auto& where, auto in, Index middle) {
  standard::require_position(where, in, middle);
  if (middle > 0 && middle < in.size) {
    standard::turn_round(where, in.first, middle);
    standard::turn_round(where, in.first + middle, in.size - middle);
    standard::turn_round(where, in.first, in.size);
  }
  return in.first + (in.size - middle);
}
WEFT_FUNCTION auto rotate_copy(const auto& where, auto in, Index middle, auto out) {
  standard::require_position(where, in, middle);
  standard::require_room(where, out, in.size);
  out.first = standard::write(where, in.size - middle, in.first + middle, out);
  return standard::write(where, middle, in.first, out);
}

// Given three iterators, `front` lies between the first two.
WEFT_FUNCTION auto through(const auto& where, auto front, const auto& last) {
  front.size = last.first - front.first;
  standard::require(front.size >= 0, where, Fault::Reversed, front, front.size);
  return front;
}
template <class It>
WEFT_FUNCTION auto rotate(const auto& where, auto front, Range<It> last) {
  return standard::rotate(where, standard::through(where, front, last), front.size);
}
template <class It>
WEFT_FUNCTION auto rotate_copy(const auto& where, auto front, Range<It> last, auto out) {
  return standard::rotate_copy(where, standard::through(where, front, last), front.size, out);
}

WEFT_FUNCTION auto shift_left(const auto& where, auto in, Index by) {
  standard::require(by >= 0, where, Fault::NegativeShift, in, by);
  const Index n = by < in.size ? in.size - by : 0;
  if (by > 0 && n > 0) where.slide(n, standard::moved(in.first + by), in.first, false);
  return in.first + n;
}
WEFT_FUNCTION auto shift_right(const auto& where, auto in, Index by) {
  standard::require(by >= 0, where, Fault::NegativeShift, in, by);
  const Index n = by < in.size ? in.size - by : 0;
  if (by > 0 && n > 0) where.slide(n, standard::moved(in.first), in.first + by, true);
  return in.first + (in.size - n);
}

/// Copies the in[i] with keep[i]. Only afterwards does it know whether they all had room.
template <class It, class Keep, class Out>
WEFT_FUNCTION Out select(const auto& where, Range<It> in, const Keep& keep, Range<Out> out) {
  const Index n = standard::gather_kept(where, in.size, keep, in.first, out.first, out.size);
  standard::require_room(where, out, n);
  return out.first + n;
}

WEFT_FUNCTION auto copy_if(const auto& where, auto in, auto out, auto test) {
  return standard::select(where, in, standard::map(test, in.first), out);
}
WEFT_FUNCTION auto remove_copy_if(const auto& where, auto in, auto out, auto test) {
  return standard::select(where, in, standard::negated(standard::map(test, in.first)), out);
}
WEFT_FUNCTION auto remove_copy(const auto& where, auto in, auto out, auto value) {
  return standard::remove_copy_if(where, in, out, standard::is(value));
}
WEFT_FUNCTION auto remove_if(const auto& where, auto in, auto test) {
  return in.first + where.pack(in.size, standard::negated(standard::map(test, in.first)), in.first);
}
WEFT_FUNCTION auto remove(const auto& where, auto in, auto value) {
  return standard::remove_if(where, in, standard::is(value));
}

template <class It, class Same>
struct StartsRun {
  It it;
  Same same;
  WEFT_FUNCTION bool operator[](Index i) const { return i == 0 || !same(it[i - 1], it[i]); }
};

template <class It, class Same = Equal>
WEFT_FUNCTION It unique(const auto& where, Range<It> in, Same same = {}) {
  return in.first + where.pack(in.size, StartsRun<It, Same>{in.first, same}, in.first);
}
template <class It, class Same = Equal>
WEFT_FUNCTION auto unique_copy(const auto& where, Range<It> in, auto out, Same same = {}) {
  return standard::select(where, in, StartsRun<It, Same>{in.first, same}, out);
}

template <class Test, class It, class Yes, class No>
struct Partition {
  Test test;
  It it;
  Range<Yes> yes;
  Range<No> no;
  WEFT_FUNCTION void operator()(Index i, Index& before, bool final) const {
    const bool holds = static_cast<bool>(test(it[i]));
    if (final && holds && before < yes.size) yes.first[before] = it[i];
    if (final && !holds && i - before < no.size) no.first[i - before] = it[i];
    before += holds;
  }
};

template <class It, class Yes, class No, class Test>
WEFT_FUNCTION pair<Yes, No> partition_copy(const auto& where, Range<It> in, Range<Yes> yes,
                                           Range<No> no, Test test) {
  const Partition<Test, It, Yes, No> body{test, in.first, yes, no};
  const Index n = where.template scan<Index>(in.size, body);
  standard::require_room(where, yes, n);
  standard::require_room(where, no, in.size - n);
  return {yes.first + n, no.first + (in.size - n)};
}

}  // namespace weft::detail::standard
