// The arrays and the kernel of a pattern on one device, behind an interface.
#pragma once

#include <memory>
#include <optional>

#include "pattern/pattern.hpp"

namespace bench::pattern {

class Trial {
 public:
  virtual ~Trial() = default;

  /// The number of ways in which the device can deal the elements to its threads.
  virtual int shapes() const = 0;

  /// Sets the way for later launches, at first 0, and erases what earlier ones left.
  virtual void choose(int shape) = 0;

  /// Runs the kernel once, on the device's default instance, and need not wait for it.
  virtual void launch() const = 0;

  /// Throws unless all that the launches left is a result of `expected`. It spoils that result.
  /// Requires: `expected` reaches no further into the arrays than the trial's own pattern.
  virtual void check(const Pattern& expected) const = 0;
};

/// On that GPU, or else on the host, where each of the `workers` takes a share.
std::unique_ptr<Trial> make_trial(const Pattern& pattern, std::optional<int> gpu, Index workers);

/// Defined only in a build with a GPU back end.
std::unique_ptr<Trial> make_gpu_trial(const Pattern& pattern, int id);

}  // namespace bench::pattern
