// Pins the large host blocks that a program keeps copying to or from a GPU.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>

namespace weft::detail {

/// A GPU moves pinned memory by itself, several times as fast as one host thread stages it. But
/// pinning costs as much as a few copies, so a block must first have been copied that often.
class Pins {
 public:
  /// The bytes that earlier copies must have moved, in sizes of the block.
  static constexpr std::size_t copies_before_pin = 2;

  struct Driver {
    bool (*pin)(void* data, std::size_t bytes) noexcept;
    void (*unpin)(void* data) noexcept;
  };

  explicit Pins(Driver driver) : driver_(driver) {}

  /// Requires: no other memory lies on the block's pages.
  void add(void* block, std::size_t bytes);

  /// Unpins the block, if it is pinned, and forgets it.
  void remove(void* block) noexcept;

  /// Counts a copy of these bytes, and tells whether they are pinned for it. They never are if they
  /// lie in no one block, or if all pinned blocks would then exceed `bound`.
  bool pin_for_copy(const void* data, std::size_t bytes, std::size_t bound);

  std::size_t pinned_bytes() const;

 private:
  enum class State { Counting, Pinned, Refused };
  struct Entry {
    std::size_t bytes, copied = 0;
    State state = State::Counting;
  };

  Driver driver_;
  mutable std::mutex mutex_;  ///< Guards all below.
  std::map<char*, Entry, std::less<>> blocks_;
  std::size_t pinned_bytes_ = 0;
};

/// Those of the GPUs' driver. Requires: a build for GPUs.
Pins& gpu_pins();

}  // namespace weft::detail
