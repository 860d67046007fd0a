#include <weft/base/macros.hpp>

#ifdef WEFT_ENABLE_GPU
#include <weft/backend/gpu/timestamp.hpp>

#include "kernels/space_runner.hpp"

namespace bench {
namespace {

using Gpu = weft::DefaultExecutionSpace;

class GpuRunner final : public SpaceRunner<Gpu> {
 public:
  using SpaceRunner::SpaceRunner;

 private:
  bool has_events() const override { return true; }

  double event_seconds(const Pass& work) override {
    start_.record(executor_of(space()));
    work();
    stop_.record(executor_of(space()));
    fence();
    return stop_.seconds_since(start_);
  }

  weft::detail::Timestamp start_, stop_;
};

}  // namespace

std::unique_ptr<Runner> make_gpu_runner(int id, Index eviction_elements) {
  return std::make_unique<GpuRunner>(Gpu::on_device(id), eviction_elements);
}

}  // namespace bench
#endif
