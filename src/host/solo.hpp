// Starting and joining threads takes microseconds, more than all the work of a small loop. This
// learns which loops those are, so that the calling thread can take every thread's share in turn.
#pragma once

#include <cstdint>

namespace weft::detail {

/// A clock of 1 to 5 GHz that is quick to read.
std::int64_t ticks();

/// What timing has shown of one kernel, at about one size. All times are in ticks, and `overhead`
/// is what a launch on threads costs at least.
class SoloRecord {
 public:
  bool runs_alone() const { return credit_ > 0; }
  /// After this long alone, a launch leaves the remaining shares to their threads.
  static std::int64_t patience(std::int64_t overhead) { return 8 * overhead; }

  /// `work` estimates the time of all shares together.
  void ran_on_threads(std::int64_t work, std::int64_t overhead);
  /// A kernel stays alone for as long as its gains cover its losses, so neither cold caches nor an
  /// interrupt end it. When they do not, it stays on threads until the loss is negligible.
  void ran_alone(std::int64_t time, std::int64_t overhead);

 private:
  std::int64_t credit_ = 0;
  int launches_to_wait_ = 4;  // The first ones meet cold caches and sleeping threads.
};

/// The calling thread's record of a kernel. It may have forgotten one that is rarely launched.
SoloRecord& solo_record(const void* kernel, std::int64_t iterations);

}  // namespace weft::detail
