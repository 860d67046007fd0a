// The work on memory that goes on beside the transposition of a tile. It goes a few lines at a
// time, so that reading, turning and writing overlap.
#pragma once

#include "copy/vectors.hpp"

namespace weft::detail::copy {

/// Prefetches the source of tiles, whose rows are too many and too short for the processor to
/// foresee. It stays only a band of rows ahead, since rows a power of two apart share cache sets.
class Prefetcher {
 public:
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

/// Streams the rows of a tile from its buffer to the destination.
class Drain {
 public:
  /// `next` is the tile that comes after, in another buffer, or null. If its rows continue these,
  /// it is handed the lines that they share, and so these too are streamed whole.
  /// Requires: has_vectors(), a line's room before each row of `next`, and no rows in progress.
  void start(const Plan& rows, const Plan* next);

  /// Streams about so many more bytes.
  [[WEFT_VECTOR_TARGET]] void follow(Index bytes);

  void finish();

 private:
  Plan rows_;
  Cursor row_;
  Index done_ = 0;  ///< The row's bytes that are written, counted from the start of its first line.
  Index heir_ = 0;  ///< From a row to its continuation in the other buffer, or 0.
  bool inherits_ = false, busy_ = false;
};

struct Traffic {
  /// The work between two calls of `follow`: about as many lines as a core has in flight.
  static constexpr Index step_bytes = 16 * line_bytes;

  Prefetcher source;
  Drain drain;

  void follow(Index bytes) {
    source.follow(bytes);
    drain.follow(bytes);
  }
};

}  // namespace weft::detail::copy
