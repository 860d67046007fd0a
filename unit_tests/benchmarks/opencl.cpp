// The generated kernels must pass the checks that the others pass.
#include "commands/plan.hpp"
#include "opencl/opencl_runner.hpp"
#include "support/test.hpp"
#include "workloads.hpp"

using namespace bench;
namespace opencl = weft::opencl;

namespace {

/// The first device as it is, and as a GPU without doubles, which gets other layouts, types and
/// a clock of events.
std::vector<opencl::DeviceInfo> guises() {
  std::vector<opencl::DeviceInfo> infos(2, opencl::device());
  infos[1].kind = opencl::DeviceKind::Gpu;
  infos[1].extensions = "";
  return infos;
}

}  // namespace

TEST_CASE("OpenCL kernels pass their check", "[device]") {
  for (const opencl::DeviceInfo& info : guises()) {
    const auto runner = make_opencl_runner(info, 1000);
    // Each pair of S and U is a build, so these are few. U = 8 has every factor.
    check_runs(*runner, {Gather{1, 1501, 3, 64, 2, 8, 3, 1}, Gather{1, 1, 1, 1, 1, 1, 1},
                         Gather{1, 3, 50'000, 3, 1, 1, 1}, Gather{1, 33, 2, 33, 1, 1, 5000}});
    if (info.supports(opencl::DataType::F64)) {
      check_runs(*runner, {Gather{2, 1501, 3, 64, 2, 8, 3}, Gather{4, 1501, 3, 64, 2, 8, 3}});
      check_runs(*runner, small_workloads({8}));
    } else {
      check_runs(*runner, small_workloads({4}));
      // The test of the command line runs every layout in every order, on doubles.
      check_runs(*runner, {Sweep(Layout::Right, Order::Left, 1),
                           Sweep(Layout::Left, Order::Automatic, 50'021)});
      check_runs(*runner, {Stride{Access::Copy, 1000, 1}}, /*cold=*/true);
    }
  }
}

TEST_CASE("an array beyond the largest buffer is refused", "[device]") {
  Device device = find_opencl_devices().front();
  device.max_array_bytes = 1000;
  CHECK_NOTHROW(require_fit(device, {Gather{1, 125, 2, 1, 1, 1, 1}}));
  CHECK_ERROR(require_fit(device, {Gather{1, 126, 2, 1, 1, 1, 1}}), "an array of 1008 bytes");
  CHECK_ERROR(require_fit(device, {Stride{Access::Copy, 126}}), "allows 1000 B");
}
