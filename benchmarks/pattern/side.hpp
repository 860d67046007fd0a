// The source or the target of a pattern as a kernel sees it, and the values that kernels move.
#pragma once

#include <cstdint>
#include <weft/base/macros.hpp>

#include "framework/numbers.hpp"

namespace bench::pattern {

/// As large as a double. Sums of integers are exact in any order.
using Word = std::uint64_t;

/// What a source holds. No two positions have the same value, and none has 0.
WEFT_INLINE_FUNCTION Word value_at(Index position) {
  return static_cast<Word>(position + 1) * 0x9E3779B97F4A7C15ULL;
}

/// What a target holds at first.
inline constexpr Word unwritten = 0;

/// Slot s of repetition r lies at data[offset(s) + delta * (r mod rows)].
struct Side {
  Word* data = nullptr;
  const Index* list = nullptr;   ///< Null on a dense side.
  const Index* inner = nullptr;  ///< Null unless the list is reached through another.
  Index delta = 0;
  Index rows = 1;

  WEFT_FUNCTION Index offset(Index slot) const {
    return list == nullptr ? slot : list[inner == nullptr ? slot : inner[slot]];
  }
  WEFT_FUNCTION Index row(Index r) const { return r < rows ? r : rows == 1 ? 0 : r % rows; }
  WEFT_FUNCTION Index position(Index r, Index slot) const { return offset(slot) + delta * row(r); }
};

/// How the repetitions are dealt to workers, each of which gathers into dense rows of its own.
struct Shares {
  Index count = 1, workers = 1;
  Index pitch = 0;  ///< From one worker's dense rows to the next one's.

  WEFT_FUNCTION Index first(Index worker) const {
    const Index longer = count % workers;
    return count / workers * worker + (worker < longer ? worker : longer);
  }
};

/// All that a launch needs.
struct Work {
  Side source, target;
  Shares shares;
  Index slots = 1;
  bool atomic = false;
};

}  // namespace bench::pattern
