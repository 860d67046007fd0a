// The Runner of any execution space.
#pragma once

#include <utility>

#include "kernels/gather.hpp"
#include "kernels/stride.hpp"
#include "kernels/sweep.hpp"
#include "runner.hpp"

namespace bench {

template <class Space>
class SpaceRunner final : public Runner {
 public:
  explicit SpaceRunner(Space space) : space_(std::move(space)) {}

  GatherTime run(const Gather& gather, double limit) const override {
    if (gather.scalar == 1) return run_gather<float>(space_, gather, limit);
    if (gather.scalar == 2) return run_gather<double>(space_, gather, limit);
    return run_gather<weft::complex<double>>(space_, gather, limit);
  }

  double run(const Stride& stride) const override { return run_stride(space_, stride); }

  double run(const Sweep& sweep) const override {
    return sweep.layout == Layout::Left ? run_sweep<weft::LayoutLeft>(space_, sweep)
                                        : run_sweep<weft::LayoutRight>(space_, sweep);
  }

 private:
  Space space_;
};

}  // namespace bench
