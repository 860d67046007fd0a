#include <weft/base/macros.hpp>

#ifdef WEFT_ENABLE_GPU
#include <weft/backend/gpu/timestamp.hpp>

#include "kernels/space_runner.hpp"

namespace bench {
namespace {

using Gpu = weft::DefaultExecutionSpace;

/// Keeps one thread busy for some tens of microseconds, with a chain that no compiler can shorten.
struct Stall {
  weft::View<float, Gpu> last;
  WEFT_FUNCTION void operator()(Index) const {
    float x = last();
    for (int step = 0; step < 16'384; ++step) x = x * x - 1.5F;
    last() = x;
  }
};

class GpuRunner final : public SpaceRunner<Gpu> {
 public:
  using SpaceRunner::SpaceRunner;

 private:
  bool has_events() const override { return true; }

  double event_seconds(const Pass& work) override {
    // The host queues the events and the work during the stall, so its own time does not show.
    weft::parallel_for("stall", range(space(), 1), stall_);
    start_.record(executor_of(space()));
    work();
    stop_.record(executor_of(space()));
    fence();
    return stop_.seconds_since(start_);
  }

  Stall stall_{weft::View<float, Gpu>(weft::view_alloc(space(), "stall"))};
  weft::detail::Timestamp start_, stop_;
};

}  // namespace

std::unique_ptr<Runner> make_gpu_runner(int id, Index eviction_elements) {
  return std::make_unique<GpuRunner>(Gpu::on_device(id), eviction_elements);
}

}  // namespace bench
#endif
