// The Runner of any execution space.
#pragma once

#include <utility>

#include "kernels/arithmetic.hpp"
#include "kernels/gather.hpp"
#include "kernels/latency.hpp"
#include "kernels/stream.hpp"
#include "kernels/stride.hpp"
#include "kernels/sweep.hpp"
#include "kernels/transpose.hpp"
#include "runner.hpp"

namespace bench {

/// No input is negative, so it only reads. Unlike a reduction, it does not make the host wait.
template <class Space>
struct EvictKernel {
  Array<double, Space> filler;
  WEFT_FUNCTION void operator()(Index i) const {
    if (filler(i) < 0) filler(0) = 0;
  }
};

template <class Space>
class SpaceRunner : public Runner {
 public:
  SpaceRunner(Space instance, Index eviction_elements)
      : space_(std::move(instance)), eviction_elements_(eviction_elements) {}

  Timing run(const Workload& workload, const StopRule& rule) override {
    return std::visit([&](const auto& one) { return measure(one, rule); }, workload);
  }

  void fence() override { space_.fence(); }

 protected:
  const Space& space() const { return space_; }

 private:
  void evict() override {
    if (filler_.size() == 0) filler_ = make_input<double>(space_, eviction_elements_);
    weft::parallel_for("evict", range(space_, eviction_elements_), EvictKernel<Space>{filler_});
  }

  Timing measure(const Gather& gather, const StopRule& rule) {
    return with_scalar(
        gather, [&](auto t) { return run_gather<decltype(t)>(space_, *this, rule, gather); });
  }
  Timing measure(const Stride& stride, const StopRule& rule) {
    return run_stride(space_, *this, rule, stride);
  }
  Timing measure(const Sweep& sweep, const StopRule& rule) {
    return sweep.layout == Layout::Left ? run_sweep<weft::LayoutLeft>(space_, *this, rule, sweep)
                                        : run_sweep<weft::LayoutRight>(space_, *this, rule, sweep);
  }
  Timing measure(const Stream& stream, const StopRule& rule) {
    return with_real(stream.scalar_bytes,
                     [&](auto t) { return run_stream<decltype(t)>(space_, *this, rule, stream); });
  }
  Timing measure(const Transpose& transpose, const StopRule& rule) {
    return with_real(transpose.scalar_bytes, [&](auto t) {
      return run_transpose<decltype(t)>(space_, *this, rule, transpose);
    });
  }
  Timing measure(const Call& call, const StopRule& rule) {
    return run_call(space_, *this, rule, call);
  }
  Timing measure(const Chase& chase, const StopRule& rule) {
    return run_chase(space_, *this, rule, chase);
  }
  Timing measure(const Arithmetic& arithmetic, const StopRule& rule) {
    return with_real(arithmetic.scalar_bytes, [&](auto t) {
      return run_arithmetic<decltype(t)>(space_, *this, rule, arithmetic);
    });
  }

  Space space_;
  Index eviction_elements_;
  Array<double, Space> filler_;
};

}  // namespace bench
