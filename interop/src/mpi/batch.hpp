// Many copies in one launch. They are laid out once, and run often.
#pragma once

#include <weft/base/shared.hpp>
#include <weft/space/executor.hpp>

#include "copy/plan.hpp"

namespace weft::detail::copy {

// For both, the plans are simplified, and none writes what another touches. Each takes the axes of
// its two sides in one order, so none needs the engine's tiles.

class HostBatch {
 public:
  HostBatch() = default;
  /// The plans' sources are the scattered side if it `gathers`, and their destinations if not.
  HostBatch(const std::vector<Plan>& plans, bool gathers);
  void run(Executor threads) const;

 private:
  std::vector<Plan> pieces_;
  std::vector<Index> cost_before_;  ///< Of each piece, and last of all.
};

class GpuBatch {
 public:
  GpuBatch() = default;
  /// Waits for the instance. Requires: its GPU reaches both sides.
  GpuBatch(const std::vector<Plan>& plans, Executor gpu);
  /// Queues the launch, on any instance of that GPU.
  void run(Executor gpu, const char* label) const;

 private:
  Shared tables_;
  unsigned pieces_ = 0, blocks_ = 0;
};

}  // namespace weft::detail::copy
