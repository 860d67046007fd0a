// One measurement of `pattern` as a plain record: which elements it moves, and what is counted.
#pragma once

#include <string>
#include <vector>

#include "framework/numbers.hpp"

namespace bench::pattern {

enum class Kernel { Gather, Scatter, GatherScatter, MultiGather, MultiScatter };

/// As --kernel spells it.
const char* name_of(Kernel kernel);

/// Takes any letter case. Throws, naming the `place`, for another name.
Kernel kernel_named(const std::string& place, const std::string& name);

/// An array that is reached through a list. Slot s of repetition r lies at offset(s) + r * delta.
struct Sparse {
  std::vector<Index> list;
  std::vector<Index> inner;  ///< If not empty, the slots: places in `list`.
  Index delta = 0;

  Index slots() const { return static_cast<Index>(inner.empty() ? list.size() : inner.size()); }
  Index offset(Index slot) const { return list[inner.empty() ? slot : inner[slot]]; }
  /// The elements that `count` repetitions span, as a double so that it cannot overflow.
  double elements(Index count) const;
};

/// Each of `count` repetitions moves one element of 8 bytes per slot from the source to the
/// target. A side with no list is dense: slot s of repetition r lies at s + slots * (r mod wrap).
struct Pattern {
  Kernel kernel = Kernel::Gather;
  Sparse source, target;
  Index count = 1;
  Index wrap = 1;
  bool atomic = false;  ///< Whether it scatters by atomic exchange.

  bool gathers() const { return !source.list.empty(); }
  bool scatters() const { return !target.list.empty(); }
  Index slots() const { return gathers() ? source.slots() : target.slots(); }

  /// The bytes of the sparse sides in one run. Lists and the dense side do not count.
  double bytes() const;
  /// The rows of a dense side that are used. Each of a gather's workers has so many to itself.
  Index dense_rows(Index workers) const;
  double footprint(Index workers) const;  ///< Bytes allocated.
};

}  // namespace bench::pattern
