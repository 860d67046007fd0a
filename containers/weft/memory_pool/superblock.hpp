// The books of a MemoryPool. Its memory is cut into superblocks, and each of those, for as long as
// any of it is in use, into blocks of one size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <weft/atomic.hpp>
#include <weft/base/bit.hpp>

namespace weft::detail {

/// The sizes are powers of two, and given by their exponents.
struct PoolShape {
  unsigned min_block = 0, max_block = 0, superblock = 0;
  unsigned superblocks = 0;
  unsigned words = 0;  ///< Of each superblock's bits.
};

/// One word, so that a block size changes only while no block is claimed.
struct SuperblockState {
  unsigned long long word;

  WEFT_FUNCTION unsigned block() const { return static_cast<unsigned>(word >> 32); }
  /// The blocks in use, and for a moment the claims that are about to be withdrawn.
  WEFT_FUNCTION unsigned claims() const { return static_cast<unsigned>(word); }
};

/// A thread first claims some block by the count, and then finds a particular one among the bits.
class Superblock {
 public:
  struct Claim {
    bool granted;
    unsigned block;  ///< The exponent of the size.
    /// The claims before this one. If it is refused, how many others were refused just now.
    unsigned rank;
  };

  WEFT_FUNCTION Superblock(unsigned long long* state, unsigned* bits, unsigned size)
      : state_(state), bits_(bits), size_(size) {}

  WEFT_FUNCTION SuperblockState state() const { return {weft::atomic_load(state_)}; }
  WEFT_FUNCTION unsigned capacity(unsigned block) const { return 1U << (size_ - block); }

  /// Claims a block of 2^least to 2^most bytes. It adds first and checks afterwards, since a GPU's
  /// threads would each repeat a compare-exchange once for every other thread.
  WEFT_FUNCTION Claim claim(unsigned least, unsigned most) const {
    const auto has_room = [&](SuperblockState s) {
      return s.block() >= least && s.block() <= most && s.claims() < capacity(s.block());
    };
    for (unsigned crowd = 0;;) {
      const SuperblockState seen = state();
      if (seen.claims() == 0) {
        const auto first = static_cast<unsigned long long>(least) << 32 | 1;
        if (weft::atomic_compare_exchange(state_, seen.word, first) == seen.word)
          return {true, least, 0};
        continue;
      }
      if (!has_room(seen)) return {false, 0, crowd};
      const SuperblockState before{weft::atomic_fetch_add(state_, 1)};
      if (has_room(before)) return {true, before.block(), before.claims()};
      weft::atomic_sub(state_, 1);
      if (before.block() == seen.block()) crowd = before.claims() - capacity(seen.block());
    }
  }

  /// Marks a free block, and returns its number. Claims that follow each other start at different
  /// bits, and scatter if those are taken.
  WEFT_FUNCTION unsigned take(const Claim& claim) const {
    const unsigned count = capacity(claim.block);
    const unsigned usable = count < 32 ? (1U << count) - 1 : ~0U;
    for (unsigned at = claim.rank, full_words = 0;;) {
      const unsigned bit = 1U << at % 32, before = weft::atomic_fetch_or(bits_ + at / 32, bit);
      if ((before & bit) == 0) return at;
      if (const unsigned vacant = ~before & usable; vacant != 0) {
        const int turn = static_cast<int>(at % 32);
        at = at / 32 * 32 + (at + weft::countr_zero(weft::rotr(vacant, turn))) % 32;
      } else {
        at = (full_words++ == 0 ? at * 0x9E3779B1U : at + 32) & (count - 1);
      }
    }
  }

  /// Whether the block was in use. If not, nothing changes.
  WEFT_FUNCTION bool give_back(unsigned number) const {
    const unsigned bit = 1U << number % 32;
    if ((weft::atomic_fetch_and(bits_ + number / 32, ~bit) & bit) == 0) return false;
    weft::atomic_sub(state_, 1);
    return true;
  }

 private:
  unsigned long long* state_;
  unsigned* bits_;
  unsigned size_;
};

}  // namespace weft::detail
