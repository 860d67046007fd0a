// Pins the large host blocks that a program keeps copying to or from a GPU.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>

namespace weft::detail {

/// A GPU moves pinned memory by itself, several times as fast as one host thread stages it. But
/// pinning and unpinning cost as much as three pinned copies, so a block's third copy is the first.
class Pins {
 public:
  /// Each tells whether it succeeded. No lock is held over them, since they may wait for a GPU.
  struct Driver {
    bool (*pin)(void* data, std::size_t bytes, int device) noexcept;
    bool (*unpin)(void* data, int device) noexcept;
  };

  explicit Pins(Driver driver) : driver_(driver) {}

  /// Requires: no other memory lies on the block's pages.
  void add(void* block, std::size_t bytes);

  /// Unpins the block, if it is pinned, and forgets it. False if it stays pinned: then its
  /// pages must never be freed, or a GPU would copy the old ones in place of their successors.
  [[nodiscard]] bool remove(void* block) noexcept;

  /// Counts that GPU's copy of these bytes, and tells whether they are pinned for it. It pins none
  /// that lie in no one block, or if all pinned blocks would then exceed `bound`.
  bool pin_for_copy(const void* data, std::size_t bytes, int device, std::size_t bound);

  std::size_t pinned_bytes() const { return pinned_bytes_; }

 private:
  enum class State { Counting, Asked, Pinned };
  struct Entry {
    std::size_t bytes, copied = 0;
    State state = State::Counting;
    int device = 0;  ///< Through which it was pinned.
  };

  Driver driver_;
  std::atomic<std::size_t> pinned_bytes_ = 0;
  std::mutex mutex_;  ///< Guards the blocks.
  std::map<char*, Entry, std::less<>> blocks_;
};

/// Those of the GPUs' driver. Requires: a build for GPUs.
Pins& gpu_pins();

}  // namespace weft::detail
