// Reading ahead of the host's transposition, a few lines at a time.
#pragma once

#include "copy/streaming.hpp"

namespace weft::detail::copy {

/// Prefetches the source of tiles, whose rows are too many and too short for the processor to
/// foresee. It stays only a band of rows ahead, since rows a power of two apart share cache sets.
class Prefetcher {
 public:
  /// The work between two calls of `follow`: about as many lines as a core has in flight.
  static constexpr Index step_bytes = 16 * line_bytes;

  /// For tiles of this shape, or a little smaller.
  explicit Prefetcher(const Plan& tile);

  /// Starts on a tile, after which comes the one at `next`.
  void aim(const Plan& tile, const std::byte* next);

  /// Keeps ahead of a reader that has taken so many more bytes.
  void follow(Index bytes);

 private:
  std::vector<Index> lines_;  ///< Offsets in a tile's source, in about the order of their use.
  const std::byte *from_ = nullptr, *next_ = nullptr;
  Index lead_, fetched_ = 0;  ///< In lines.
  Index due_ = 0, pace_ = 0;  ///< In lines, and lines a byte, with 16 bits of fraction.
};

}  // namespace weft::detail::copy
