// The arrays and the kernel of a pattern on one device, behind an interface.
#pragma once

#include <memory>
#include <optional>

#include "pattern/pattern.hpp"

namespace bench::pattern {

class Trial {
 public:
  virtual ~Trial() = default;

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
