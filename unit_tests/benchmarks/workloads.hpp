// Small, awkward workloads that every kind of runner must get right.
#pragma once

#include <limits>

#include "runner.hpp"
#include "support/catch.hpp"

namespace bench {

/// Runs each twice after its warm-up. The runner throws if a result is wrong.
inline void check_runs(Runner& runner, const std::vector<Workload>& workloads, bool cold = false) {
  for (const Workload& workload : workloads) {
    INFO(result_of(workload).title());
    CHECK(runner.run(workload, StopRule{.min_seconds = 0, .cold = cold}.exactly(2)).samples == 2);
  }
}

/// All kernels but the gather and the sweep.
inline std::vector<Workload> small_workloads(const std::vector<Index>& scalars) {
  std::vector<Workload> all;
  for (const Index n : {1, 10'007}) {
    for (const Access access : accesses) {
      for (const Index stride : {Index{1}, Index{7}, std::numeric_limits<Index>::max()}) {
        all.emplace_back(Stride{access, n, stride});
      }
    }
    for (const auto call : {Call::Launch, Call::Fence, Call::LaunchAndFence, Call::Reduce}) {
      all.emplace_back(Call{call, call == Call::Fence ? 0 : n});
    }
    all.emplace_back(Chase{n, 1000, 5, true});
    for (const Index scalar : scalars) {
      for (const auto kernel :
           {Stream::Copy, Stream::Mul, Stream::Add, Stream::Triad, Stream::Dot}) {
        all.emplace_back(Stream{kernel, scalar, n});
      }
      for (const auto kernel : {Transpose::Copy, Transpose::Loop, Transpose::DeepCopy}) {
        all.emplace_back(Transpose{kernel, scalar, n, 37});
      }
    }
  }
  for (const Index scalar : scalars) all.emplace_back(Arithmetic{scalar, 48});
  return all;
}

}  // namespace bench
