// The names that --device takes, and those that OpenCL drivers report.
#pragma once

#include <set>
#include <weft/opencl/identify.hpp>

#include "framework/device.hpp"
#include "framework/text.hpp"
#include "fuzz/target.hpp"

namespace fuzz {

inline std::vector<std::string> ids_of(const std::string& choices) {
  std::vector<std::string> ids;
  for (const bench::Device& device : bench::select_devices(choices).devices)
    ids.push_back(device.id);
  return ids;
}

inline void run_driver_name(const std::string& text) {
  using namespace weft::opencl;
  const Version version = parse_version(text);
  FUZZ_REQUIRE(version.major >= 0 && version.minor >= 0);
  FUZZ_REQUIRE(parse_version("OpenCL " + to_string(version)) == version);
  FUZZ_REQUIRE(vendor_of(to_string(vendor_of(text))) == vendor_of(text));
  const GpuTarget target = gpu_target_of(text);
  FUZZ_REQUIRE(gpu_target_of("Mali-" + target.model).architecture == target.architecture);
  FUZZ_REQUIRE(target.architecture == Architecture::Unknown || vendor_of(text) != Vendor::Unknown);
  FUZZ_REQUIRE(has_extension(text + " cl_x", "cl_x") && !has_extension(text, ""));
}

inline void run_devices(const std::string& text) {
  const auto ids = accepted([&] { return ids_of(text); });
  if (!ids) return;
  FUZZ_REQUIRE(!ids->empty() && std::set(ids->begin(), ids->end()).size() == ids->size());
  FUZZ_REQUIRE(ids_of(bench::listed(*ids)) == *ids);
}

inline Target devices() {
  return {"devices", run_devices, {"cpu", "CPU, all,cpu", "gpu,gpu0", "opencl", "cl0", ""}};
}

inline Target drivers() {
  return {"drivers",
          run_driver_name,
          {"OpenCL C 1.2 x", "Mali-G78AE r0p1", "Immortalis-G715MC11", "gfx90a:xnack-",
           "Intel(R) Arc"}};
}

}  // namespace fuzz
